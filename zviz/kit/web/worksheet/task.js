// The controls and the board of one exercise. It takes the answer, and cannot tell whether it is right.
import { Board } from "../board/board.js";
import { element, setText } from "../common/dom.js";
import { boxNamed, showIn } from "../common/inputs.js";
import { setting } from "../documents/changes.js";
import { NOT_UNDONE } from "../documents/editing.js";
import { boardIn, isTicked, isTypedTask } from "./answers.js";
import { LONGEST_ANSWER } from "./student.js";

/**
 * @typedef {object} TaskShown
 * @property {import("./answers.js").Task} task
 * @property {number} seed
 * @property {import("../documents/editing.js").Editing} editing The worksheet.
 * @property {string} reading How a typed answer is read.
 * @property {Record<string, any>} options For the board, beside the task's own.
 * @property {import("./student.js").TaskBoard | null} [underFormula]
 * @property {boolean} [isAlone] Whether no other exercise can be shown, so that Undo stops at the edits of this one.
 * @property {boolean} [isOvertaken] Whether a right board stands beside a released tick, and counts in its place.
 * @typedef {object} TaskHost
 * @property {string} numberHint
 * @property {(how: {isTyping?: boolean, exercise?: number}) => void} edited Undo names the exercise that it changed.
 * @property {() => void} [entered]
 */

export class TaskSheet {
  controls = element("div", { class: "zv-answer" });
  status = element("p", { class: "zv-aside zv-handed", role: "status" });
  node = element("div", { class: "zv-task-board" });
  #host;
  #board;
  /** @type {TaskShown} */
  #shown = /** @type {any} */ (null);
  #layout = "";
  #ways = {}; // of looking at the board, such as its unit
  #box = boxNamed("Your answer", {
    maxlength: LONGEST_ANSWER,
    autocapitalize: "off",
    spellcheck: false,
    oninput: () => this.#answer({ typed: this.#box.value || undefined }, true),
    onblur: () => this.#shown.editing.endTyping(),
    onkeydown: (/** @type {KeyboardEvent} */ { key, isComposing }) =>
      key === "Enter" && !isComposing && this.#host.entered?.(),
  });
  #tick = element("input", { type: "checkbox", onchange: () => this.#ticked() });

  /** @param {TaskHost} host */
  constructor(host) {
    this.#host = host;
    const undo = {
      edits: () => this.#reachableEdits,
      travel: (/** @type {string} */ direction) => this.#travel(direction),
    };
    this.#board = new Board(this.node, (/** @type {any} */ changes) => this.#hearBoard(changes), undo);
    for (const type of ["pointerdown", "focusin"]) this.controls.addEventListener(type, () => this.finish());
    this.controls.addEventListener("keydown", this.#board.undo.onkeydown);
  }

  get busy() {
    return this.#board.busy;
  }

  finish() {
    this.#board.finish();
  }

  /** @returns {import("./student.js").Answer} */
  get #stored() {
    return this.#shown.editing.doc.answers.find(
      (/** @type {any} */ { id }) => id === String(this.#shown.task.exercise),
    );
  }

  /** @param {Partial<import("./student.js").Answer>} fields */
  #answer(fields, isTyping = false) {
    const id = String(this.#shown.task.exercise);
    this.#shown.editing.apply(() => setting(fields, "answers", id), isTyping ? id : "");
    this.#host.edited({ isTyping });
  }

  #ticked() {
    this.#answer({ impossible: this.#tick.checked || undefined, typed: undefined });
    if (this.#tick.checked) this.#host.entered?.();
  }

  /** @param {Record<string, any>} changes */
  #hearBoard({ scenario, ...ways }) {
    Object.assign(this.#ways, ways);
    const { task, seed } = this.#shown;
    if (!scenario || isTypedTask(task)) return;
    this.#answer({
      scenario: boardIn({ id: "", scenario }, task.variants[seed].start),
      impossible: undefined,
      typed: undefined,
    });
  }

  get #reachableEdits() {
    const { editing, task, isAlone } = this.#shown;
    const reachable = (/** @type {any[][]} */ edits) =>
      isAlone && edits.at(-1)?.[0].id !== String(task.exercise) ? [] : edits;
    return { past: reachable(editing.past), future: reachable(editing.future) };
  }

  /** @param {string} direction */
  #travel(direction) {
    if (!this.#reachableEdits[direction === "undo" ? "past" : "future"].length) return;
    const changes = this.#shown.editing.travel(direction);
    this.#host.edited({ exercise: Number(changes?.map((each) => "id" in each && each.id).find(Boolean)) || undefined });
    if (!changes) setText(this.status, NOT_UNDONE);
  }

  /** @param {TaskShown} shown */
  show(shown) {
    this.#shown = shown;
    const { task, seed, reading, options, underFormula, isOvertaken } = shown;
    const [{ start }, answer, isTyped] = [task.variants[seed], this.#stored, isTypedTask(task)];
    const layout = `${seed}/${task.exercise}`;
    if (layout !== this.#layout) this.#build(task);
    this.#layout = layout;
    const made = isTyped ? undefined : boardIn(answer, start);
    const [scenario, ticked] = [underFormula ?? made ?? start, !isTyped && isTicked(answer) && !isOvertaken];
    showIn(this.#box, isTyped ? (answer.typed ?? "") : "");
    this.#tick.checked = ticked;
    const ofBoard = made
      ? "Your answer is this board."
      : `Answer with the ${task.answer === "behaviors" ? "map" : "board"}${task.own ? "" : ", or tick the box"}.`;
    setText(
      this.status,
      isTyped
        ? reading
        : ticked
          ? "Your answer is that it is impossible. Untick the box to answer with the board."
          : ofBoard,
    );
    this.node.classList.toggle("zv-set-aside", ticked);
    if (this.#board.busy) return;
    const editing = task.answer === "prior" ? "prior" : "posterior";
    const snapshotOf = (/** @type {typeof start} */ board) => ({
      settings: { unit: task.unit, locked: false, ...this.#ways, editing, scenario: board },
      view: { behaviors: board.behaviors, risks: board.risks },
    });
    const home = snapshotOf(isTyped ? scenario : start);
    this.#board.load({
      ...snapshotOf(scenario),
      home,
      options: {
        ...task.options,
        ...options,
        frozen: task.options.frozen || ticked,
        regroups: task.options.regroups && !ticked,
        epoch: layout,
      },
    });
  }

  /** @param {import("./answers.js").Task} task */
  #build(task) {
    this.#ways = {};
    this.#box.placeholder = task.answer === "number" ? this.#host.numberHint : "Your formula";
    // A lecturer has solved her own task, so it is never impossible.
    const claim = task.own ? "" : element("label", {}, this.#tick, "It is impossible");
    this.controls.replaceChildren(isTypedTask(task) ? this.#box : claim);
  }
}
