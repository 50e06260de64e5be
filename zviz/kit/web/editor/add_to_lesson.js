// The menu's way to add what is on show to one of the visitor's own lessons. Python gives only the view's link.
import { showDialog } from "../common/dialog.js";
import { button, element } from "../common/dom.js";
import { boxNamed, labelled } from "../common/inputs.js";
import { refusalIn } from "../common/refusal.js";
import { newId } from "../documents/changes.js";
import { keepUnsent } from "../documents/unsent.js";
import { LessonChoice } from "./lesson_choice.js";
import { FEW_PARTS } from "./stored.js";

/**
 * @typedef {{limits: import("./stored.js").LessonLimits, caveat: string, view: {asked: string, link?: string, refusal?:
 * string} | null}} CollectPayload
 */

export class AddToLesson {
  #commit;
  #quiet;
  /** @type {CollectPayload} */
  #data = /** @type {any} */ (null);
  /** @type {{asked: string, take: (view: {link?: string, refusal?: string}) => void} | null} */
  #request = null;
  /** @type {HTMLDialogElement | undefined} */
  #dialog;

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   * @param {() => Promise<void>} quiet Resolves once Python has all that the person did.
   */
  constructor(root, commit, quiet) {
    this.#commit = commit;
    this.#quiet = quiet;
    root.append(
      element(
        "div",
        { class: "zv" },
        button("Add to my lesson", () => this.#open(), { class: "zv-button zv-in-menu" }),
      ),
    );
  }

  dispose() {
    this.#dialog?.close();
  }

  /** @param {CollectPayload} data */
  load(data) {
    const request = this.#request;
    this.#data = data;
    if (!request) return;
    if (data.view?.asked !== request.asked) return this.#commit({ asked: request.asked }); // another run overtook the answer
    this.#request = null;
    request.take(data.view);
  }

  /** @returns {Promise<{link?: string, refusal?: string}>} */
  async #viewOnShow() {
    await this.#quiet();
    return new Promise((take) => {
      this.#request = { asked: newId(), take };
      this.#commit({ asked: this.#request.asked });
    });
  }

  #open() {
    const { limits, caveat } = this.#data;
    const boxes = {
      title: boxNamed("Title", { maxlength: limits.title, autofocus: "" }),
      text: boxNamed("Text", { maxlength: limits.text, rows: 3 }, "textarea"),
      question: boxNamed("Question, if any", { maxlength: limits.text }),
      answer: boxNamed("Its answer", { maxlength: limits.text }),
    };
    const [empty, choice] = [keepUnsent("collect", boxes), new LessonChoice()];
    const outcome = element("p", { class: "zv-message", role: "status" });
    const say = (/** @type {string} */ text, role = "status") => Object.assign(outcome, { textContent: text, role });
    const typedWords = () => {
      const words = Object.fromEntries(Object.entries(boxes).map(([name, box]) => [name, box.value.trim()]));
      if (!words.title) throw new RangeError("Give the step a title.");
      if (words.answer && !words.question) throw new RangeError("The step has an answer, but no question.");
      return words;
    };
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      adding.disabled = true;
      try {
        typedWords();
        say("The step is on its way…");
        const { link, refusal } = await this.#viewOnShow();
        if (refusal) throw new RangeError(refusal);
        say(choice.add({ ...typedWords(), link, ...FEW_PARTS }, limits.steps)); // with what was typed meanwhile
        empty();
      } catch (error) {
        say(refusalIn(error), "alert");
      }
      adding.disabled = false;
    };
    const onclick = (/** @type {MouseEvent} */ event) => event.detail > 1 && event.preventDefault();
    const adding = element("button", { class: "zv-button zv-primary", onclick }, "Add this view to my lesson");
    const buttons = element(
      "div",
      { class: "zv-row-of" },
      adding,
      button("Close", () => this.#dialog?.close()),
    );
    const aside = element("p", { class: "zv-aside" }, ...[caveat].filter(Boolean));
    this.#dialog = showDialog(
      "Add to my lesson",
      element(
        "form",
        { class: "zv-stack", onsubmit },
        element("b", {}, "Add to my lesson"),
        choice.node,
        ...Object.values(boxes).map(labelled),
        aside,
        buttons,
        outcome,
      ),
    );
  }
}
