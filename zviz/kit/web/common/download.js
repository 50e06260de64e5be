// Saving pictures for slides: always light, with nothing left to a style sheet.
import { button, element } from "./dom.js";

export function saveFile(name, address) {
  element("a", { href: address, download: name }).click();
}

/** As in zviz/text.py. */
export const fileStem = (words) => (words.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-").match(/^(.{30,60}(?=-|$)|.{0,60})/u)[0];

const KEEP_ADDRESS_MS = 60_000;

export function saveContents(name, contents) {
  const address = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  saveFile(name, address);
  setTimeout(() => URL.revokeObjectURL(address), KEEP_ADDRESS_MS);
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
