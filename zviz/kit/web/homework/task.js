// One exercise of a homework page. It takes the answer, and cannot tell whether it is right.
import { Board } from "../board/board.js";
import { element } from "../common/dom.js";
import { LONGEST_ANSWER } from "./students.js";

const ANSWER_HINTS = { number: "A number, or ln(3/2) and the like", formula: "Your formula" };

export class TaskSheet {
  node = element("section", { class: "zv-task" });
  #task;
  #student;
  #answered;
  #board;
  /** @type {HTMLSelectElement[]} */
  #pickers = [];
  #tick = element("input", { type: "checkbox", onchange: () => this.#keep({ typed: this.#tick.checked ? "impossible" : "" }) });
  #ways = {}; // of looking at the board, such as its unit

  /**
   * @param {import("./students.js").Task} task
   * @param {import("./students.js").Student} student
   * @param {() => void} answered
   */
  constructor(task, student, answered) {
    this.#task = task;
    this.#student = student;
    this.#answered = answered;
    const hint = element("details", {}, element("summary", {}, "Hint"), task.hint);
    this.node.append(element("p", {}, task.variants[student.seed].words), element("div", { class: "zv-answer" }, ...this.#controls(), hint));
    this.#board = new Board(this.node, (/** @type {any} */ { scenario, ...ways }) => {
      Object.assign(this.#ways, ways);
      if (!scenario || task.answer in ANSWER_HINTS) return;
      this.#tick.checked = false;
      this.#keep({ scenario, typed: "" });
    });
  }

  finish() {
    this.#board.finish();
  }

  /** @param {import("./students.js").Answer} changes */
  #keep(changes) {
    this.#student.answer(this.#task, changes);
    this.#answered();
    if (this.#pickers.length) this.show();
  }

  #controls() {
    const { answer, variants } = this.#task;
    const { typed = "" } = this.#student.answerTo(this.#task);
    if (answer in ANSWER_HINTS) {
      const looks = { placeholder: ANSWER_HINTS[/** @type {keyof ANSWER_HINTS} */ (answer)], autocomplete: "off", autocapitalize: "off", spellcheck: false };
      const box = element("input", { ...looks, value: typed, maxlength: LONGEST_ANSWER, oninput: () => this.#keep({ typed: box.value }) });
      return [element("label", {}, "Your answer", box)];
    }
    const { start } = variants[this.#student.seed];
    const regroup = () => this.#keep({ scenario: { ...start, behaviors: this.#pickers.map(({ value }) => value) } });
    const picker = () => element("select", { onchange: regroup }, ...[...new Set(start.behaviors)].map((label) => element("option", {}, label)));
    this.#pickers = answer === "behaviors" ? start.names.map(picker) : [];
    this.#tick.checked = Boolean(typed);
    return [
      element("p", {}, "The board as you leave it is your answer, unless you tick the box."),
      ...this.#pickers.map((each, at) => element("label", {}, `Behavior of ${start.names[at]}`, each)),
      element("label", {}, this.#tick, "It is impossible"),
    ];
  }

  show() {
    const { board, variants, exercise } = this.#task;
    const { start } = variants[this.#student.seed];
    const { scenario = start } = this.#student.answerTo(this.#task);
    const snapshotOf = (/** @type {typeof start} */ shown) => ({ settings: { ...board.settings, ...this.#ways, scenario: shown }, view: { behaviors: shown.behaviors, risks: shown.risks } });
    this.#pickers.forEach((each, at) => (each.value = scenario.behaviors[at]));
    this.#board.load({ ...snapshotOf(scenario), home: snapshotOf(start), options: { ...board.options, conceals: true, epoch: `${this.#student.key}/${exercise}` } });
  }
}
