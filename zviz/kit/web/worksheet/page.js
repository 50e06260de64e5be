// The app's page of exercises: the homework page's worksheet, with Python's verdicts added.
import { button, element, setAttribute, setText } from "../common/dom.js";
import { boxNamed, offerIn } from "../common/inputs.js";
import { stateOf } from "../documents/changes.js";
import { Checking } from "../documents/checking.js";
import { saveDelivery } from "../host/files.js";
import { singleClick } from "../player/words.js";
import { boardIn, countAnswered, handedIn, isTypedTask } from "./answers.js";
import { StudentBar } from "./student_bar.js";
import { TaskSheet } from "./task.js";
import { WhoseWork } from "./whose.js";

/**
 * @typedef {import("./answers.js").Task & {title: string, lead: [string, string][]}} TitledTask Its lead is in pieces,
 *   each with its meaning if it has one.
 * @typedef {{solved: boolean, verdict: string, reading: string, overtaken: boolean, board:
 *   import("./student.js").TaskBoard | null}} Finding
 * @typedef {object} WorksheetPayload
 * @property {TitledTask[]} tasks
 * @property {number} seed
 * @property {number} exercise
 * @property {boolean} inLesson Then the lesson turns, and the worksheet stays on this exercise.
 * @property {import("./student.js").Worksheet | null} linked The work that the address holds.
 * @property {import("../documents/checking.js").Checked | null} answer
 */

export class WorksheetPage {
  /** @type {WorksheetPayload} */
  #data = /** @type {any} */ (null);
  #exercise = 1;
  /** @type {(Finding & {about: string})[]} */
  #findings = [];
  #findingsOf = ""; // whose worksheet
  #wantsFile = false;
  #checking;
  #listeners = new AbortController();
  #heading = "";
  #whose = new WhoseWork({
    data: () => this.#data,
    exercise: () => this.#exercise,
    changed: (address) => {
      this.#checking.send(address);
      if (!address || !("leave" in address)) this.#draw();
    },
  });
  #title = element("h1");
  #lead = element("p", { class: "zv-lead", "aria-live": "polite" });
  #solved = element("b", { "data-readout": "solved" });
  #bar = new StudentBar({
    atWork: () => this.#atWork,
    downloadLabel: "Download my work",
    download: () => this.#askForFile(),
    renamed: () => this.#edited({ isTyping: true }),
    replaced: (name) => this.#whose.replaceBy(name),
    allWork: () => this.#whose.allWork,
    remove: () => this.#whose.remove(),
  });
  #sheet = new TaskSheet({
    numberHint: "A number, or ln(3/2) and the like",
    edited: (how) => this.#edited(how),
    entered: () => this.#check(),
  });
  #menu = boxNamed("Exercise", { onchange: () => this.#turnTo(Number(this.#menu.value)) }, "select");
  #previous = button(
    "Previous",
    singleClick(() => this.#turnTo(this.#exercise - 1)),
  );
  #next = button(
    "Next exercise",
    singleClick(() => this.#turnTo(this.#exercise + 1)),
  );
  #hint = element("p", { class: "zv-message", hidden: "" });
  #hinting = button("Hint", () => this.#showHint(this.#hint.hidden), { "aria-expanded": false });
  #verdict = element("p", { class: "zv-message zv-finding", role: "status" });
  #turning = element("div", { class: "zv-turning zv-row-of" }, this.#menu, this.#previous, this.#next);

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   */
  constructor(root, commit) {
    this.#checking = new Checking(commit, () => this.#describe());
    const check = button("Check", () => this.#check(), { class: "zv-button zv-primary" });
    const heading = element(
      "div",
      { class: "zv-worksheet-head" },
      element("div", { class: "zv-titled" }, this.#title),
      this.#bar.node,
    );
    const { controls, status, node } = this.#sheet;
    const answering = element(
      "div",
      { class: "zv-row-of zv-answering" },
      controls,
      check,
      this.#hinting,
      status,
      this.#turning,
    );
    root.append(
      element(
        "div",
        { class: "zv zv-worksheet zv-stack" },
        this.#whose.above,
        heading,
        this.#lead,
        answering,
        this.#hint,
        element("div", { class: "zv-stack" }, this.#verdict, node),
        this.#whose.below,
      ),
    );
    const { signal } = this.#listeners;
    addEventListener("storage", () => this.#data && this.#edited({ isTyping: true }), { signal });
    for (const part of [this.#whose.above, this.#bar.node])
      part.addEventListener("pointerdown", () => this.#sheet.finish());
    addEventListener("pagehide", () => this.#sheet.finish(), { signal });
  }

  get busy() {
    return this.#sheet.busy || this.#checking.busy;
  }

  finish() {
    this.#sheet.finish();
    this.#checking.finish();
  }

  dispose() {
    this.#sheet.finish();
    this.#checking.dispose();
    this.#listeners.abort();
  }

  get #atWork() {
    const [student, { seed, tasks }] = [this.#whose.student, this.#data];
    return { student, seed, editing: student.editing(seed, tasks), worksheet: student.worksheet(seed, tasks) };
  }

  /** What Python judges of each answer. A released tick goes with its board, which may have overtaken it. */
  #given() {
    const { seed, tasks } = this.#data;
    return this.#atWork.worksheet.answers.map((answer, at) => {
      const beside =
        answer.typed && !isTypedTask(tasks[at]) ? { scenario: boardIn(answer, tasks[at].variants[seed].start) } : {};
      return { ...handedIn(tasks[at], seed, answer), ...beside };
    });
  }

  #describe() {
    const { student, worksheet } = this.#atWork;
    const answers = this.#given().map((given, at) => ({ ...given, checked: worksheet.answers[at].checked === true }));
    return { seed: this.#data.seed, name: student.name, answers, file: this.#wantsFile };
  }

  /** @param {WorksheetPayload} data */
  load(data) {
    const [isFirst, before] = [!this.#data, this.#data && this.#atWork.editing];
    // Work from a link keeps its one address, so that this one entry of the history can be removed.
    if (!data.linked || stateOf(data.linked) !== stateOf(this.#data?.linked)) this.#exercise = data.exercise;
    this.#data = data;
    if (isFirst) this.#bar.count.append(this.#solved, ` of ${data.tasks.length} solved`);
    const answer = before === this.#atWork.editing ? this.#checking.current(data.answer) : this.#checking.send();
    if (answer) this.#take(answer);
    this.#draw();
  }

  /** @param {import("../documents/checking.js").Checked} answer */
  #take({ findings, file, refusal }) {
    const given = this.#given();
    this.#findings = (findings ?? []).map((/** @type {Finding} */ each, /** @type {number} */ at) => ({
      ...each,
      about: stateOf(given[at]),
    }));
    this.#findingsOf = `${this.#whose.student.key}/${this.#data.seed}`;
    if (this.#wantsFile || refusal) this.#bar.complain(refusal ?? "");
    if (this.#wantsFile && file) {
      saveDelivery(file);
      this.#whose.student.noteHandIn(this.#data.seed);
    }
    this.#wantsFile = false;
  }

  /** @param {{isTyping?: boolean, exercise?: number}} how */
  #edited({ isTyping, exercise }) {
    if (exercise && exercise !== this.#exercise) return this.#turnTo(exercise);
    if (isTyping) this.#checking.sendAfterPause();
    else this.#checking.send();
    this.#draw();
  }

  /** @param {number} exercise */
  #turnTo(exercise) {
    this.#sheet.finish();
    this.#exercise = exercise;
    this.#checking.send(this.#data.linked ? {} : { exercise });
    this.#draw();
  }

  /** Asking for the verdict changes no answer, so Undo passes it by. */
  #check() {
    this.#sheet.finish();
    const { student, worksheet } = this.#atWork;
    worksheet.answers[this.#exercise - 1].checked = true;
    student.store(this.#data.seed, worksheet);
    this.#edited({});
  }

  #askForFile() {
    this.#sheet.finish();
    this.#wantsFile = true;
    this.#edited({});
  }

  #showHint(/** @type {boolean} */ shown) {
    this.#hint.hidden = !shown;
    setAttribute(this.#hinting, "aria-expanded", shown);
  }

  #draw() {
    const [{ tasks, seed, inLesson }, at] = [this.#data, this.#exercise - 1];
    const [task, { student, editing, worksheet }, given] = [tasks[at], this.#atWork, this.#given()];
    const findings = this.#findingsOf === `${student.key}/${seed}` ? this.#findings : [];
    const finding = findings.at(at);
    const isCurrent = finding?.about === stateOf(given[at]);
    const isShown = worksheet.answers[at].checked === true;
    this.#drawHeading(task);
    this.#whose.draw();
    this.#bar.draw();
    this.#turning.hidden = inLesson;
    const isKnown = findings.length > 0 || !countAnswered(tasks, seed, worksheet);
    const solved = findings.filter((each) => each.solved).length;
    setText(this.#solved, isKnown ? String(solved) : "…");
    setAttribute(this.#solved, "data-value", isKnown ? solved : "undefined");
    offerIn(
      this.#menu,
      tasks.map(({ exercise, title }, index) => [String(exercise), findings[index]?.solved ? `${title} ✓` : title]),
    );
    this.#menu.value = String(task.exercise);
    [this.#previous.disabled, this.#next.disabled] = [at === 0, at === tasks.length - 1];
    const isSolved = Boolean(isShown && finding?.solved);
    this.#verdict.textContent = isShown ? (finding?.verdict ?? "Your answer is being checked…") : "";
    this.#verdict.classList.toggle("zv-solved", isSolved);
    for (const node of [this.#verdict, this.#sheet.status])
      setAttribute(node, "aria-busy", !isCurrent && (isTypedTask(task) || node === this.#verdict));
    const options = isSolved ? { veiled: [] } : {};
    this.#sheet.show({
      task,
      seed,
      editing,
      options,
      isAlone: inLesson,
      reading: finding?.reading ?? "",
      underFormula: finding?.board,
      isOvertaken: isCurrent && finding.overtaken,
    });
  }

  /** @param {TitledTask} task */
  #drawHeading({ title, lead, hint }) {
    if (stateOf([title, lead]) === this.#heading) return;
    this.#heading = stateOf([title, lead]);
    setText(this.#title, title);
    this.#lead.replaceChildren(
      ...lead.map(([words, meaning]) =>
        meaning ? element("dfn", { role: "button", tabindex: 0, "data-meaning": meaning }, words) : words,
      ),
    );
    this.#hint.textContent = hint;
    this.#showHint(false);
  }
}
