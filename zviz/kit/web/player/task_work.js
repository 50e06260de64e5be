// A student's work on a lecturer's own exercise, inside a scene. Python judges it: course/task.py.
import { element, setAttribute, setText } from "../common/dom.js";
import { boxNamed, showIn } from "../common/inputs.js";
import { hashOf, stateOf } from "../documents/changes.js";
import { boardIn } from "../worksheet/answers.js";
import { givensTable } from "../worksheet/givens.js";
import { LONGEST_ANSWER } from "../worksheet/student.js";

/**
 * @typedef {import("../worksheet/student.js").TaskBoard} TaskBoard
 * @typedef {{id: number, statement: string, answer: string, start: TaskBoard, usesRisk: boolean}} SceneTask
 * @typedef {{scenario?: TaskBoard, typed?: string}} TaskAnswer
 * @typedef {{attempt: string, solved: boolean, text: string}} TaskVerdict
 * @typedef {object} TaskKeeper
 * @property {(id: number) => TaskAnswer | null | undefined} read
 * @property {(id: number, answer: TaskAnswer | null) => void} write
 * @property {() => void} judge Asks for a verdict on the present `attempt`.
 */

const TYPING_REST_MS = 800;

export class TaskWork {
  node = element("div", { class: "zv-task-work" });
  /** @type {SceneTask | undefined} */
  task;
  /** @type {TaskAnswer} */
  #answer = {};
  /** @type {TaskVerdict | undefined} */
  #verdict;
  #keeper;
  #timer = 0;
  #box = boxNamed("Your answer", {
    maxlength: LONGEST_ANSWER,
    placeholder: "Your answer",
    autocapitalize: "off",
    spellcheck: false,
    oninput: () => this.give({ typed: this.#box.value }, TYPING_REST_MS),
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && this.give(this.#answer),
  });
  #said = element("p", { class: "zv-task-verdict", role: "status", "data-readout": "solved" });

  /** @param {TaskKeeper | undefined} keeper A preview has none, and so keeps and judges nothing. */
  constructor(keeper) {
    this.#keeper = keeper;
  }

  /** What the student has made of the board, as the state of its picture. */
  get state() {
    return this.#answer.scenario ? { scenario: this.#answer.scenario } : {};
  }

  /** The answer with a `number` that names it, or nothing while there is none. */
  get attempt() {
    const { scenario, typed } = this.#answer;
    if (!this.task || !(scenario || typed?.trim())) return undefined;
    return { task: this.task.id, number: String(hashOf(stateOf([this.task, this.#answer]))), ...this.#answer };
  }

  /** @param {SceneTask | undefined} task */
  follow(task) {
    if (stateOf(task) === stateOf(this.task)) return;
    clearTimeout(this.#timer);
    [this.task, this.#answer, this.#verdict] = [task, {}, undefined];
    if (!task) return;
    const typing = task.answer === "number" ? [this.#box] : [];
    this.node.replaceChildren(
      element("p", { class: "zv-asks", dir: "ltr" }, task.statement),
      ...typing,
      this.#said,
      ...typing.map(() => givensTable(task.start, task.usesRisk)),
    );
    this.give({ ...this.#keeper?.read(task.id) });
  }

  /**
   * @param {TaskAnswer} answer
   * @param {number} rest How long to wait for more, before it is judged.
   */
  give({ scenario, typed }, rest = 0) {
    if (!this.task) return;
    const { id, answer, start } = this.task;
    const text = typeof typed === "string" ? typed.slice(0, LONGEST_ANSWER) : "";
    this.#answer = answer === "number" ? { typed: text } : { scenario: boardIn({ id: "", scenario }, start) };
    showIn(this.#box, text);
    this.#keeper?.write(id, this.attempt ? this.#answer : null);
    this.#draw();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#keeper?.judge(), rest);
  }

  /** @param {TaskVerdict | null} verdict */
  hear(verdict) {
    if (!verdict || verdict.attempt !== this.attempt?.number) return;
    this.#verdict = verdict;
    this.#draw();
  }

  dispose() {
    clearTimeout(this.#timer);
  }

  #draw() {
    const [attempt, verdict] = [this.attempt, this.#verdict];
    const isJudged = Boolean(attempt) && verdict?.attempt === attempt?.number;
    const before =
      this.task?.answer === "number"
        ? "Type a number, or a formula such as ln(7)/3."
        : "Each move is checked when you let go.";
    const waiting = this.#keeper ? "Checking…" : "When the lesson is played, the verdict stands here.";
    setText(this.#said, !attempt ? before : isJudged ? verdict?.text : waiting);
    setAttribute(this.#said, "data-value", isJudged ? Number(verdict?.solved) : "");
  }
}
