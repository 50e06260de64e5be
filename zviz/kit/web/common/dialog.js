// A small window over the page, which Escape or a click outside closes.
import { button, element } from "./dom.js";

/**
 * @param {string} label
 * @param {HTMLElement} contents
 * @returns {HTMLDialogElement}
 */
export function showDialog(label, contents) {
  const onpointerdown = (/** @type {Event} */ { target }) => target === dialog && dialog.close();
  const dialog = element(
    "dialog",
    { class: "zv zv-dialog", "aria-label": label, onpointerdown, onclose: () => dialog.remove() },
    contents,
  );
  (document.querySelector(".stApp") ?? document.body).append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} question
 * @param {Record<string, () => void>} answers What each button does. The first is the one to suggest.
 */
export function askInDialog(question, answers) {
  const buttons = Object.entries(answers).map(([label, act], at) => {
    const answer = () => {
      dialog.close();
      act();
    };
    return button(label, answer, { class: at ? "zv-button" : "zv-button zv-primary" });
  });
  const dialog = showDialog(
    question,
    element(
      "div",
      { class: "zv-stack" },
      element("p", {}, question),
      element("div", { class: "zv-row-of" }, ...buttons),
    ),
  );
  buttons.find(({ textContent }) => textContent === "Cancel")?.focus(); // so that one Enter too many does no harm
}
