// Saving pictures for slides: always light, with nothing left to a style sheet.
import { button, element } from "./dom.js";

export function saveFile(name, address) {
  element("a", { href: address, download: name }).click();
}

/** Run `read` while `node` wears the light theme. */
export function inLightTheme(node, read) {
  node.style.colorScheme = "light";
  try {
    return read();
  } finally {
    node.style.colorScheme = "";
  }
}

export const saveButtons = (what, save) =>
  element(
    "span",
    { class: "zv-actions zv-quiet zv-save" },
    ...["svg", "png"].map((format) =>
      button(format.toUpperCase(), () => save(format), { "aria-label": `Download ${what} as ${format.toUpperCase()}` }),
    ),
  );
