// Boxes to type in.
import { element } from "./dom.js";

/**
 * @param {string} label
 * @param {Record<string, any>} attributes
 * @param {string} tag
 * @returns {HTMLInputElement}
 */
export const boxNamed = (label, attributes = {}, tag = "input") =>
  element(tag, { class: "zv-input", "aria-label": label, autocomplete: "off", dir: "auto", ...attributes });

/** The box, with its name written above it. */
export const labelled = (/** @type {HTMLElement} */ box) =>
  element(
    "label",
    { class: "zv-labelled" },
    element("span", { "aria-hidden": true }, box.getAttribute("aria-label")),
    box,
  );

/**
 * Writing an equal text would still move the caret.
 * @param {{value: string}} box
 * @param {string} text
 */
export function showIn(box, text) {
  if (box.value !== text) box.value = text;
}

/**
 * Give a menu these options, unless it has them. Replacing them would close it under the hand.
 * @param {HTMLElement} menu
 * @param {[string, string][]} options Each a value and its label.
 */
export function offerIn(menu, options) {
  if (menu.dataset.options === JSON.stringify(options)) return;
  menu.dataset.options = JSON.stringify(options);
  menu.replaceChildren(...options.map(([value, label]) => element("option", { value }, label)));
}
