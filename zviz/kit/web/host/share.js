// The link and the snippet with buttons that copy them, and a QR code that can fill the screen.
import { button, element, setText } from "../common/dom.js";

const COPIED_MS = 2000;

/** @typedef {{about: string, address: string, snippet: string, image: string | null, warnings: string[]}} Shared */

/**
 * A plain-HTTP host has no clipboard API, and a frame may forbid it. The text then stays selected.
 * @param {HTMLElement} code
 */
async function copyText(code) {
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/**
 * @param {string} about
 * @param {string} text
 * @param {string} label
 */
function copyable(about, text, label) {
  const code = element("code", { tabindex: 0 }, text);
  const outcome = element("span", { role: "status" });
  const copy = async () => {
    setText(outcome, (await copyText(code)) ? "Copied." : "Selected. Press Ctrl+C.");
    setTimeout(() => setText(outcome, ""), COPIED_MS);
  };
  return [element("p", {}, about), code, element("p", {}, button(label, copy), " ", outcome)];
}

/**
 * @param {string} image
 * @param {string} address
 */
function scannable(image, address) {
  const large = element("img", { src: image, alt: "The code, enlarged" });
  const dialog = element(
    "dialog",
    { class: "zv-large-code", "aria-label": "QR code", onclick: () => dialog.close() },
    large,
  );
  dialog.append(element("p", {}, address.length < 60 ? address : "Click or press Esc to close."));
  return [
    element("img", { src: image, alt: "QR code of the link" }),
    button("Show the code full screen", () => dialog.showModal()),
    dialog,
  ];
}

export class Share {
  #node = element("div", { class: "zv zv-share" });
  #shown = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    root.append(this.#node);
  }

  /** @param {Shared} shared */
  load({ about, address, snippet, image, warnings }) {
    if (address === this.#shown) return;
    this.#shown = address;
    this.#node.replaceChildren(
      element(
        "div",
        {},
        ...copyable(about, address, "Copy the link"),
        ...copyable("This embeds it in a course site.", snippet, "Copy the snippet"),
      ),
      element("div", {}, ...(image ? scannable(image, address) : [])),
      ...warnings.map((text) => element("p", { class: "zv-message zv-warning", role: "status" }, text)),
    );
  }
}
