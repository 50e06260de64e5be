// The menu of one's own lessons in a dialog that adds a step to one of them.
import { boxNamed, labelled, offerIn } from "../common/inputs.js";
import {
  addingStep,
  beginLesson,
  checkLessonLimit,
  lessonAt,
  lessonEditing,
  noteOpenLesson,
  openLessonKey,
  ownLessons,
} from "./stored.js";

export class LessonChoice {
  #menu = boxNamed("Lesson", {}, "select");
  node = labelled(this.#menu);

  constructor() {
    this.#offer();
  }

  /** Those that the chosen lesson has so far. */
  get steps() {
    return lessonAt(this.#menu.value)?.steps ?? [];
  }

  #offer() {
    const lessons = ownLessons().filter(({ lesson }) => lesson);
    offerIn(this.#menu, [
      ...lessons.map(({ key, title }) => /** @type {[string, string]} */ ([key, title])),
      ["", "A new lesson"],
    ]);
    this.#menu.value = lessons.find(({ key }) => key === openLessonKey())?.key ?? "";
    this.node.hidden = !lessons.length;
  }

  /**
   * Put a step at the end of the chosen lesson, and say where it is. A RangeError says why that cannot be.
   * @param {Record<string, any>} step
   * @param {number} most The steps that a lesson may have.
   */
  add(step, most) {
    const chosen = this.#menu.value;
    if (!lessonAt(chosen)) checkLessonLimit();
    const key = lessonAt(chosen) ? chosen : beginLesson();
    const editing = lessonEditing(key);
    editing.apply((doc) => addingStep(/** @type {any} */ (doc), step, Infinity, most));
    noteOpenLesson(key);
    this.#offer();
    return `This is now step ${editing.doc.steps.length} of “${editing.doc.title}”, on the Lessons page.`;
  }
}
