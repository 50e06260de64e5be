// The app's page of exercises: the homework page's worksheet, with Python's verdicts added.
import { askInDialog } from "../common/dialog.js";
import { button, element, setAttribute, setText } from "../common/dom.js";
import { boxNamed, offerIn } from "../common/inputs.js";
import { hashOf, setting, stateOf } from "../documents/changes.js";
import { Checking } from "../documents/checking.js";
import { clearingButton, keptSentence } from "../documents/kept_note.js";
import { leftoverDrafts } from "../documents/leftovers.js";
import { saveDelivery } from "../host/files.js";
import { singleClick } from "../player/words.js";
import { boardIn, countAnswered, handedIn, isTypedTask } from "./answers.js";
import { APP_ROSTER } from "./roster.js";
import { Student } from "./student.js";
import { computerQuestion, continuingButtons, lifeOfWork, StudentBar } from "./student_bar.js";
import { TaskSheet } from "./task.js";

/**
 * @typedef {import("./answers.js").Task & {title: string, lead: [string, string][]}} TitledTask Its lead is in pieces, each with its meaning if it has one.
 * @typedef {{solved: boolean, verdict: string, reading: string, overtaken: boolean, board: import("./student.js").TaskBoard | null}} Finding
 * @typedef {object} WorksheetPayload
 * @property {TitledTask[]} tasks
 * @property {number} seed
 * @property {number} exercise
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
  #isChoosing = false;
  #wantsFile = false;
  #checking;
  #listeners = new AbortController();
  #drawn = { who: "", heading: "" };
  #who = element("div", { class: "zv-who zv-row-of" });
  #title = element("h1");
  #lead = element("p", { class: "zv-lead", "aria-live": "polite" });
  #solved = element("b", { "data-readout": "solved" });
  #bar = new StudentBar({
    atWork: () => this.#atWork,
    downloadLabel: "Download my work",
    download: () => this.#askForFile(),
    renamed: () => this.#edited({ isTyping: true }),
    replaced: (name) => this.#replaceStudent(name),
    remove: () => this.#remove(),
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
  #foot = element("div", { class: "zv-stack" });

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
    const turning = element("div", { class: "zv-turning zv-row-of" }, this.#menu, this.#previous, this.#next);
    const { controls, status, node } = this.#sheet;
    const answering = element(
      "div",
      { class: "zv-row-of zv-answering" },
      controls,
      check,
      this.#hinting,
      status,
      turning,
    );
    root.append(
      element(
        "div",
        { class: "zv zv-worksheet zv-stack" },
        this.#who,
        heading,
        this.#lead,
        answering,
        this.#hint,
        element("div", { class: "zv-stack" }, this.#verdict, node),
        this.#foot,
      ),
    );
    const { signal } = this.#listeners;
    addEventListener("storage", () => this.#data && this.#edited({ isTyping: true }), { signal });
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

  /** Work from a link is changed in a copy that belongs to this tab, and leaves one's own alone. */
  get #student() {
    const { linked, seed } = this.#data;
    if (!linked) return APP_ROSTER.student ?? (APP_ROSTER.student = APP_ROSTER.newStudent());
    const copy = new Student(`tab/linked/${hashOf(stateOf([seed, linked]))}`);
    if (!copy.about.at) {
      copy.store(seed, linked);
      copy.noteHandIn(seed);
    }
    return copy;
  }

  get #atWork() {
    const [student, { seed, tasks }] = [this.#student, this.#data];
    return { student, editing: student.editing(seed, tasks), worksheet: student.worksheet(seed, tasks) };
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
    [this.#data, this.#exercise] = [data, data.exercise];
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
    this.#findingsOf = `${this.#student.key}/${this.#data.seed}`;
    if (this.#wantsFile || refusal) this.#bar.complain(refusal ?? "");
    if (this.#wantsFile && file) {
      saveDelivery(file);
      this.#student.noteHandIn(this.#data.seed);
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
    this.#checking.send({ exercise });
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

  /** @param {Student | null} student */
  #seat(student) {
    [APP_ROSTER.student, this.#isChoosing] = [student, false];
    this.#edited({});
  }

  /** A second student shows that the computer is shared, whatever the first one said. */
  #replaceStudent(/** @type {string} */ name) {
    if (this.#data.linked) return this.#checking.send({ leave: true });
    APP_ROSTER.leave();
    APP_ROSTER.computer = "shared";
    const student = APP_ROSTER.newStudent();
    student.store(this.#data.seed, { name, answers: [] });
    this.#seat(student);
  }

  #leave() {
    this.#sheet.finish();
    APP_ROSTER.leave();
    this.#edited({});
  }

  #remove() {
    this.#sheet.finish();
    this.#student.remove();
    this.#leave();
  }

  #showHint(/** @type {boolean} */ shown) {
    this.#hint.hidden = !shown;
    setAttribute(this.#hinting, "aria-expanded", shown);
  }

  #draw() {
    const [{ tasks, seed, linked }, at] = [this.#data, this.#exercise - 1];
    const [task, { student, editing, worksheet }, given] = [tasks[at], this.#atWork, this.#given()];
    const findings = this.#findingsOf === `${student.key}/${seed}` ? this.#findings : [];
    const finding = findings.at(at);
    const isCurrent = finding?.about === stateOf(given[at]);
    const isShown = worksheet.answers[at].checked === true;
    this.#drawHeading(task);
    this.#drawWho();
    this.#bar.draw();
    this.#bar.finishing.hidden = Boolean(linked);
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
      reading: finding?.reading ?? "",
      underFormula: finding?.board,
      isOvertaken: isCurrent && finding.overtaken,
    });
  }

  /** @param {TitledTask} task */
  #drawHeading({ title, lead, hint }) {
    if (stateOf([title, lead]) === this.#drawn.heading) return;
    this.#drawn.heading = stateOf([title, lead]);
    setText(this.#title, title);
    this.#lead.replaceChildren(
      ...lead.map(([words, meaning]) =>
        meaning ? element("dfn", { role: "button", tabindex: 0, "data-meaning": meaning }, words) : words,
      ),
    );
    this.#hint.textContent = hint;
    this.#showHint(false);
  }

  #drawWho(isStale = false) {
    const [{ linked, seed }, { computer }, student] = [this.#data, APP_ROSTER, this.#student];
    const others = student.seeds.filter((each) => each !== seed);
    const state = stateOf([
      linked?.name,
      computer,
      student.key,
      this.#isChoosing && student.hasWork,
      this.#isChoosing,
      others,
    ]);
    if (state === this.#drawn.who && !isStale) return;
    this.#drawn.who = state;
    this.#who.replaceChildren(
      ...(linked
        ? this.#aboutLinkedWork(linked.name)
        : !computer
          ? this.#question()
          : this.#isChoosing
            ? this.#choice()
            : []),
    );
    if (linked) return this.#foot.replaceChildren();
    const also = others.length
      ? `You also have work on the ${others.length > 1 ? "seeds" : "seed"} ${others.slice(0, 8).join(", ")}${others.length > 8 ? " and more" : ""}. `
      : "";
    const another =
      computer === "own"
        ? [button("Let another student work", () => this.#leave(), { class: "zv-button zv-link" })]
        : [];
    const use = (/** @type {string} */ box, /** @type {string} */ text) =>
      /** @type {[string, () => void]} */ ([
        box === "name" ? "Use it as my name" : "Use it as this answer",
        () => this.#useDraft(box, text),
      ]);
    this.#foot.replaceChildren(
      ...(computer === "own" ? leftoverDrafts(["answer", "name"], () => this.#drawWho(true), use) : []),
      element("p", { class: "zv-aside" }, also, keptSentence(lifeOfWork(computer)), ...another, " ", clearingButton()),
    );
  }

  /**
   * @param {string} box
   * @param {string} text
   */
  #useDraft(box, text) {
    this.#atWork.editing.apply(() =>
      box === "name" ? setting({ name: text }) : setting({ typed: text }, "answers", String(this.#exercise)),
    );
    this.#edited({});
  }

  #question() {
    const say = (/** @type {string} */ computer) => {
      this.#sheet.finish();
      APP_ROSTER.computer = computer;
      this.#isChoosing = APP_ROSTER.kept.some(({ key }) => key !== APP_ROSTER.student?.key);
      this.#edited({});
    };
    return [element("p", {}, "Only on your own computer does your work outlast this tab."), ...computerQuestion(say)];
  }

  #choice() {
    const [{ tasks }, present] = [this.#data, this.#student];
    const offers = APP_ROSTER.kept
      .filter(({ key }) => key !== present.key)
      .map((student) => ({
        name: student.name,
        answered: student.seeds.reduce((count, seed) => count + this.#countOn(student, seed, tasks), 0),
        at: student.about.at,
        open: () => this.#seat(student),
      }));
    const stay = button(present.hasWork ? "Stay with this worksheet" : "Start afresh", () => this.#seat(present));
    return [element("p", {}, "This browser holds earlier work."), ...continuingButtons(offers), stay];
  }

  /**
   * Only the seed on show has its starting boards here, so on another seed any stored board counts.
   * @param {Student} student
   * @param {number} seed
   * @param {TitledTask[]} tasks
   */
  #countOn(student, seed, tasks) {
    const worksheet = student.worksheet(seed, tasks);
    return seed === this.#data.seed
      ? countAnswered(tasks, seed, worksheet)
      : worksheet.answers.filter(({ typed, scenario, impossible }) => typed || scenario || impossible).length;
  }

  /** @param {string} name */
  #aboutLinkedWork(name) {
    const leave = () => this.#checking.send({ leave: true });
    const takeOver = () => {
      const [linked, { student }] = [this.#student, APP_ROSTER];
      if (student?.key.startsWith("tab/")) student.remove();
      APP_ROSTER.student = linked.copyTo(APP_ROSTER.newStudent());
      linked.remove();
      leave();
    };
    const askFirst = () => {
      this.#sheet.finish();
      const { student } = APP_ROSTER;
      if (!student?.key.startsWith("tab/") || student.isHandedIn) return takeOver();
      askInDialog(
        "It would take the place of your own answers in this tab, which are in no file that you have downloaded.",
        { Cancel: () => {}, "Replace my answers": takeOver },
      );
    };
    const words = element(
      "p",
      {},
      ...(name ? ["This is the work of ", element("bdi", {}, `“${name}”`)] : ["This is work"]),
      " from a link. Your own worksheet stays as it is.",
    );
    return [words, button("Go to my own worksheet", leave), button("Carry on with it in this browser", askFirst)];
  }
}
