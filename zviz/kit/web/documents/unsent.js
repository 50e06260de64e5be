// What is typed into a small form before its button is pressed. It outlasts a click outside, and a reload.
import { keysKept, readJson, writeJson } from "../host/storage.js";

/**
 * Fill the boxes with what was typed last, and store each key press.
 * @param {string} form
 * @param {Record<string, HTMLInputElement>} boxes
 * @returns {() => void} Empties them.
 */
export function keepUnsent(form, boxes) {
  const key = keysKept(`draft/${form}/`)[0] ?? `draft/${form}/typed`;
  const store = () => {
    const typed = Object.entries(boxes)
      .filter(([, box]) => box.value)
      .map(([name, box]) => [name, box.value]);
    writeJson(key, typed.length ? { typed: Object.fromEntries(typed) } : null);
  };
  for (const [name, box] of Object.entries(boxes)) {
    box.value = String(readJson(key)?.typed?.[name] ?? "");
    box.addEventListener("input", store);
  }
  return () => {
    for (const box of Object.values(boxes)) box.value = "";
    store();
  };
}
