// “Set as exercise”: turns Build's board into a step of one's own lesson. topics/build/setting.py checks the form.
import { showDialog } from "../common/dialog.js";
import { button, element, setAttribute, setText } from "../common/dom.js";
import { boxNamed, labelled } from "../common/inputs.js";
import { refusalIn } from "../common/refusal.js";
import { stateOf } from "../documents/changes.js";
import { Checking } from "../documents/checking.js";
import { keepUnsent } from "../documents/unsent.js";
import { keepIfPossible, readJson } from "../host/storage.js";
import { Stage } from "../player/stage.js";
import { givensTable } from "../worksheet/givens.js";
import { LessonChoice } from "./lesson_choice.js";
import { TaskBoxes } from "./task_boxes.js";

/**
 * @typedef {import("../worksheet/student.js").TaskBoard} TaskBoard
 * @typedef {{board: TaskBoard, form: import("./task_boxes.js").TaskForm, solution: TaskBoard | null}} TaskDraft
 * @typedef {import("../documents/checking.js").Checked} Checked
 */

const TASK_DRAFT = "tab/lessons/exercise";

export class SetExercise {
  /** @type {import("./stored.js").LessonLimits} */
  #limits = /** @type {any} */ (null);
  /** @type {TaskDraft | null} It outlasts the dialog and a reload, for as long as the board is the same. */
  #draft = readJson(TASK_DRAFT);
  /** @type {TaskDialog | null} */
  #dialog = null;
  #checking;

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   * @param {() => Promise<void>} quiet Resolves once Python has the board as it is on show.
   */
  constructor(root, commit, quiet) {
    this.#checking = new Checking(commit, () => (this.#dialog?.isFilled ? { ...this.#draft } : {}));
    const open = async () => {
      if (this.#dialog) return;
      await quiet();
      this.#dialog ??= new TaskDialog(this.#limits, this.#checking, () => (this.#dialog = null));
      this.#checking.send();
    };
    root.append(
      element("div", { class: "zv" }, button("Set as exercise", open, { class: "zv-button zv-set-exercise" })),
    );
  }

  dispose() {
    this.#checking.dispose();
    this.#dialog?.close();
  }

  /** @param {{limits: import("./stored.js").LessonLimits, answer: Checked | null}} data */
  load({ limits, answer }) {
    this.#limits = limits;
    const found = this.#dialog && this.#checking.current(answer);
    if (!this.#dialog || !found) return;
    if (found.opening && !this.#dialog.isFilled) {
      const isResumed = stateOf(this.#draft?.board) === stateOf(found.opening.sent.board);
      this.#draft = isResumed ? this.#draft : found.opening.sent;
      this.#dialog.fill(/** @type {TaskDraft} */ (this.#draft), found.opening);
      if (isResumed) return this.#checking.send();
    }
    this.#dialog.show(found);
  }
}

class TaskDialog {
  /** @type {TaskDraft | undefined} */
  #draft;
  /** @type {Checked | null} What Python has said of the draft as it is now. */
  #found = null;
  #isAddWanted = false;
  #limits;
  #checking;
  #words;
  #emptyWords;
  #choice = new LessonChoice();
  #boxes = element("div");
  #stage = new Stage((/** @type {any} */ { scenario }) => scenario && this.#edit({ solution: scenario }));
  #statement = element("p", { class: "zv-asks" });
  #givens = element("div");
  #said = element("p", { class: "zv-message", role: "status" }, "The board is on its way…");
  #caveat = element("p", { class: "zv-aside" });
  #outcome = element("p", { class: "zv-message", role: "status" });
  #restart = button("Back to the starting board", () => this.#edit({ solution: null }), { class: "zv-button zv-link" });
  #node;

  /**
   * @param {import("./stored.js").LessonLimits} limits
   * @param {Checking} checking
   * @param {() => void} closed
   */
  constructor(limits, checking, closed) {
    this.#limits = limits;
    this.#checking = checking;
    this.#words = {
      title: boxNamed("Title", { maxlength: limits.title }),
      text: boxNamed("Your words, if any", { maxlength: limits.text, rows: 2 }, "textarea"),
    };
    this.#emptyWords = keepUnsent("exercise", this.#words);
    const add = (/** @type {MouseEvent} */ { detail }) => detail > 1 || this.#add();
    const stack = (/** @type {HTMLElement[]} */ ...nodes) => element("div", { class: "zv-stack" }, ...nodes);
    const buttons = element(
      "div",
      { class: "zv-row-of" },
      button("Add this exercise", add, { class: "zv-button zv-primary" }),
      button("Close", () => this.close()),
    );
    this.#restart.hidden = true;
    this.#node = showDialog(
      "Set as exercise",
      element(
        "div",
        { class: "zv-setter zv-own-task" },
        stack(element("b", {}, "Set as exercise"), ...Object.values(this.#words).map(labelled), this.#boxes),
        stack(this.#statement, this.#stage.node, this.#said, this.#restart, this.#givens),
        stack(this.#choice.node, this.#caveat),
        element("div", { class: "zv-stack zv-adding-it" }, buttons, this.#outcome),
      ),
    );
    this.#node.addEventListener("close", () => {
      this.#stage.finish();
      closed();
    });
  }

  get isFilled() {
    return Boolean(this.#draft);
  }

  close() {
    this.#node.close();
  }

  /**
   * @param {TaskDraft} draft
   * @param {import("./task_boxes.js").TaskChoices & {caveat: string}} choices
   */
  fill(draft, choices) {
    this.#draft = draft;
    const edited = (/** @type {string} */ field, /** @type {boolean} */ isTyping) =>
      this.#edit(field === "change" ? { solution: null } : {}, isTyping);
    this.#boxes.replaceChildren(new TaskBoxes(draft.form, choices, edited).node);
    setText(this.#caveat, choices.caveat);
  }

  /** @param {Partial<TaskDraft>} changes */
  #edit(changes, isTyping = false) {
    Object.assign(this.#draft ?? {}, changes);
    keepIfPossible(TASK_DRAFT, JSON.stringify(this.#draft));
    [this.#found, this.#isAddWanted] = [null, false];
    setText(this.#outcome, "");
    setAttribute(this.#said, "aria-busy", true);
    if (isTyping) this.#checking.sendAfterPause();
    else this.#checking.send();
  }

  /** @param {Checked} found */
  show(found) {
    this.#found = found;
    const { picture, title, say, task, refusal, isFlawed } = found;
    Object.assign(this.#said, { textContent: refusal ?? say, role: refusal || isFlawed ? "alert" : "status" });
    this.#said.classList.toggle("zv-solved", Boolean(task));
    setAttribute(this.#said, "aria-busy", false);
    setText(this.#statement, picture?.task.statement ?? "");
    if (picture && !this.#stage.busy) {
      const { answer, start, usesRisk } = picture.task;
      const scenario = answer === "number" ? null : this.#draft?.solution;
      this.#words.title.placeholder = title;
      this.#givens.replaceChildren(...(answer === "number" ? [givensTable(start, usesRisk)] : []));
      this.#restart.hidden = !scenario;
      const epoch = `setting ${stateOf([start, this.#draft?.form.change])}`;
      this.#stage.show(picture, { state: scenario ? { scenario } : {}, epoch, glides: false, grid: undefined });
    }
    if (this.#isAddWanted) this.#add();
  }

  /** A press that comes before Python's answer waits for it. */
  #add() {
    this.#stage.finish();
    this.#checking.finish();
    this.#isAddWanted = !this.#found;
    const say = (/** @type {string} */ text, role = "status") =>
      Object.assign(this.#outcome, { textContent: text, role });
    if (!this.#found) return void say("The exercise is being checked…");
    const { task, title, refusal, say: obstacle } = this.#found;
    if (!task) return void say(`This exercise cannot be added yet. ${refusal ?? obstacle}`, "alert");
    try {
      const words = { title: this.#words.title.value.trim() || title, text: this.#words.text.value.trim() };
      const alike = this.#choice.steps.findIndex(
        (step) => (task.find || step.task?.find) && stateOf(step.task?.board) === stateOf(task.board),
      );
      const caution = ` Step ${alike + 1} has the same board. If one shows the other's answer, the editor says so.`;
      say(this.#choice.add({ ...words, task }, this.#limits.steps) + (alike < 0 ? "" : caution));
      this.#emptyWords();
    } catch (error) {
      say(refusalIn(error), "alert");
    }
  }
}
