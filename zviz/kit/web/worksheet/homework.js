// What a downloaded lesson adds for its exercises: the student's name, the task, and the hand-in.
import { askInDialog } from "../common/dialog.js";
import { button, element, setText } from "../common/dom.js";
import { fileStem, saveContents } from "../common/download.js";
import { parseNumber } from "../common/format.js";
import { boxNamed, labelled } from "../common/inputs.js";
import { keptSentence } from "../documents/kept_note.js";
import { storageWarning } from "../host/storage.js";
import { placeAfter } from "../player/player.js";
import { countAnswered } from "./answers.js";
import { givensTable } from "./givens.js";
import { begunBy, handInText, readHandIn, releasedWork, removeReleasedWork } from "./hand_in.js";
import { Roster } from "./roster.js";
import { LONGEST_NAME, tidied } from "./student.js";
import { computerQuestion, continuingButtons, lifeOfWork, NO_NAME, StudentBar } from "./student_bar.js";
import { TaskSheet } from "./task.js";

/** The value of a typed answer, or null if it takes more than this page to read it. */
function plainNumberIn(/** @type {string} */ typed) {
  try {
    return /,.*\/|\/.*,/.test(typed) ? null : parseNumber(typed);
  } catch {
    return null;
  }
}

function plainReading(/** @type {string} */ typed) {
  const number = plainNumberIn(typed);
  if (number !== null) return `This is a plain number, ${String(Number(number.toPrecision(12))).replace("-", "−")}.`;
  return typed.trim() ? "This is not a plain number. Please work it out, and type only the final number." : "";
}

/** A lecturer's own task is the same on every seed that a name can pick. */
function withVariants(/** @type {import("./answers.js").Task} */ task) {
  const { forAll } = task;
  return forAll
    ? { ...task, variants: Object.fromEntries(Object.keys(task.variants).map((seed) => [seed, forAll])) }
    : task;
}

export class HomeworkPage {
  #player;
  #lesson;
  #tasks;
  #exerciseAt;
  #roster;
  #answered = element("b", { "data-readout": "answered" });
  #bar = new StudentBar({
    atWork: () => this.#atWork,
    downloadLabel: "Download my hand-in",
    download: () => this.#askForPlainNumbers(),
    renamed: () => this.#draw(),
    replaced: (name) => this.#replaceStudent(name),
    allWork: () => this.#roster.allWork,
    remove: () => this.#remove(),
  });
  #sheet = new TaskSheet({
    numberHint: "The final number, such as 0.125",
    edited: ({ exercise }) => this.#turnTo(exercise),
  });
  #top = element("div", { class: "zv zv-homework-bar" }, this.#bar.node, storageWarning());
  #below = element("div", { class: "zv zv-below" });
  guesses = null;

  /**
   * @param {import("../player/player.js").Player} player
   * @param {import("./hand_in.js").Homework} lesson
   * @param {import("./answers.js").Task[]} tasks
   * @param {number[]} exerciseAt For each step, the number of its exercise, or 0.
   */
  constructor(player, lesson, tasks, exerciseAt) {
    this.#player = player;
    this.#lesson = lesson;
    // Ours stand in the order of their numbers, and hers follow in the lesson's order.
    const placeOf = (/** @type {import("./answers.js").Task} */ { own, exercise }) =>
      own ? exerciseAt.indexOf(exercise) : -1;
    this.#tasks = tasks.map(withVariants).sort((a, b) => placeOf(a) - placeOf(b));
    this.#exerciseAt = exerciseAt;
    this.#roster = new Roster(`worksheets/${lesson.id}`);
    this.#roster.warnBeforeWorkIsLost();
    this.#bar.count.append(this.#answered, ` of ${tasks.length} answered`);
    player.audience = this;
    player.node.before(this.#top);
    player.node.after(this.#below);
    document.body.classList.add("zv-homework");
    addEventListener("storage", () => (this.#student ? this.#draw() : this.#bar.node.hidden || player.redraw()));
    addEventListener("pagehide", () => this.#sheet.finish());
  }

  /** None until someone has begun, and none again once another tab has removed their work. */
  get #student() {
    const { student } = this.#roster;
    return student && String(student.about.seed) in this.#tasks[0].variants ? student : null;
  }

  get #atWork() {
    const student = /** @type {import("./student.js").Student} */ (this.#student);
    const seed = Number(student.about.seed);
    return {
      student,
      seed,
      editing: student.editing(seed, this.#tasks),
      worksheet: student.worksheet(seed, this.#tasks),
    };
  }

  get #task() {
    const picture = this.#player.stepPicture;
    return this.#tasks.find(({ exercise }) => picture?.kind === "page" && picture.payload === String(exercise));
  }

  placed() {
    this.#sheet.finish();
    const task = this.#task;
    this.#below.replaceChildren(...(!task ? [] : this.#student ? this.#taskNodes(task) : [this.#welcome()]));
    this.#draw();
    scrollTo(0, 0);
  }

  step(/** @type {number} */ by) {
    const isEnd = by > 0 && this.#student && !placeAfter(this.#player.lesson, this.#player.place, by);
    return isEnd ? { label: "Download", take: () => this.#bar.download() } : null;
  }

  /** @param {import("./answers.js").Task} task */
  #taskNodes(task) {
    const { controls, status, node } = this.#sheet;
    const hint = task.hint && element("details", {}, element("summary", {}, "Hint"), task.hint);
    const { words, start } = task.variants[this.#atWork.seed];
    const givens = task.own?.task.find ? givensTable(start, task.own.task.find === "risk") : "";
    const handingIn =
      "When you are done, send your hand-in to your lecturer. This page does not say whether an answer is right. ";
    const another =
      this.#roster.computer === "own"
        ? [button("Let another student work", () => this.#leave(), { class: "zv-button zv-link" })]
        : [];
    const aside = element(
      "p",
      { class: "zv-aside" },
      keptSentence(lifeOfWork(this.#roster.computer)),
      handingIn,
      ...another,
    );
    return [
      element(
        "section",
        { class: `zv-task zv-stack${task.own ? " zv-own-task" : ""}` },
        element("p", {}, words),
        element("div", { class: "zv-row-of" }, controls, hint),
        status,
        givens,
        node,
        aside,
      ),
    ];
  }

  #draw() {
    this.#bar.node.hidden = !this.#student;
    if (!this.#student) return;
    const [{ seed, editing, worksheet }, task] = [this.#atWork, this.#task];
    this.#answered.dataset.value = countAnswered(this.#tasks, seed, worksheet);
    setText(this.#answered, this.#answered.dataset.value);
    this.#bar.draw();
    if (!task) return;
    const reading =
      task.answer === "number" ? plainReading(worksheet.answers[this.#tasks.indexOf(task)].typed ?? "") : "";
    this.#sheet.show({ task, seed, editing, reading, options: { conceals: true } });
  }

  /** @param {number | undefined} exercise */
  #turnTo(exercise) {
    if (!exercise || exercise === this.#task?.exercise) return this.#draw();
    this.#player.go({ number: this.#exerciseAt.indexOf(exercise), part: 0, answer: "" });
  }

  #askForPlainNumbers() {
    this.#sheet.finish();
    const { answers } = this.#atWork.worksheet;
    const unread = this.#tasks.filter(
      ({ answer }, at) => answer === "number" && answers[at].typed?.trim() && plainNumberIn(answers[at].typed) === null,
    );
    if (!unread.length) return this.#download();
    const steps = unread.map(({ exercise }) => this.#exerciseAt.indexOf(exercise) + 1);
    const which =
      steps.length > 1
        ? `answers at steps ${new Intl.ListFormat("en").format(steps.map(String))} are not plain numbers`
        : `answer at step ${steps[0]} is not a plain number`;
    askInDialog(`Your ${which}. Type just the number, such as 0.125, so that it cannot be misread.`, {
      [`Go to step ${steps[0]}`]: () => this.#turnTo(unread[0].exercise),
      "Download anyway": () => this.#download(),
    });
  }

  #download() {
    const work = this.#atWork;
    saveContents(
      `${fileStem(`${work.student.name} ${this.#lesson.title}`)}.json`,
      handInText(this.#lesson, this.#tasks, work),
    );
    work.student.noteHandIn(work.seed);
  }

  /** @param {import("./student.js").Student} student */
  #seat(student) {
    this.#roster.student = student;
    this.#player.redraw();
  }

  /** @param {import("./hand_in.js").Begun} work */
  #begin({ seed, worksheet, copiedFrom }) {
    const student = this.#roster.newStudent();
    student.note({ seed, copiedFrom });
    student.store(seed, worksheet);
    this.#seat(student);
    return student;
  }

  #leave() {
    this.#sheet.finish();
    this.#roster.leave();
    this.#player.redraw();
  }

  /** A second student shows that the computer is shared, whatever the first one said. */
  #replaceStudent(/** @type {string} */ name) {
    this.#roster.leave();
    this.#roster.computer = "shared";
    this.#begin(begunBy(name, this.#tasks));
  }

  #remove() {
    this.#sheet.finish();
    for (const student of this.#roster.allWork) {
      const { copiedFrom } = student.about;
      if (copiedFrom) removeReleasedWork(copiedFrom, this.#tasks);
      student.remove();
    }
    this.#leave();
  }

  /** The work that this browser keeps for this page, and released work of which it has no copy yet. */
  #offers() {
    const { kept, computer } = this.#roster;
    const own = kept
      .filter(({ about }) => String(about.seed) in this.#tasks[0].variants)
      .map((student) => {
        const seed = Number(student.about.seed);
        return {
          seed,
          at: student.about.at,
          worksheet: student.worksheet(seed, this.#tasks),
          open: () => this.#seat(student),
        };
      });
    const released =
      computer === "own"
        ? releasedWork(this.#tasks).filter(
            ({ copiedFrom }) => !kept.some(({ about }) => about.copiedFrom === copiedFrom),
          )
        : [];
    return [...own, ...released.map((work) => ({ ...work, open: () => this.#begin(work) }))].map(
      ({ seed, worksheet, at, open }) => ({
        name: tidied(worksheet.name),
        answered: countAnswered(this.#tasks, seed, worksheet),
        at,
        open,
      }),
    );
  }

  #welcome() {
    const say = (/** @type {string} */ computer) => {
      this.#roster.computer = computer;
      this.#player.redraw();
      this.#below.querySelector("button.zv-primary[type], input")?.focus();
    };
    if (!this.#roster.computer) {
      const question =
        "Do others use this computer too? If they do, your work is kept only in this tab, and is not offered to the next student.";
      return element("div", { class: "zv-welcome zv-stack" }, element("p", {}, question), ...computerQuestion(say));
    }
    const [offers, complaint] = [this.#offers(), element("p", { class: "zv-message", role: "alert" })];
    const name = boxNamed("Your name", { maxlength: LONGEST_NAME });
    const begin = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (!tidied(name.value)) return void (complaint.textContent = NO_NAME);
      const same = offers.find((each) => each.name.toLowerCase() === tidied(name.value).toLowerCase());
      if (same) same.open();
      else this.#begin(begunBy(name.value, this.#tasks));
    };
    const carryOn = async () => {
      try {
        const work = readHandIn(await file.files[0].text(), this.#lesson, this.#tasks);
        this.#begin(work).noteHandIn(work.seed);
      } catch (error) {
        [complaint.textContent, file.value] = [
          error instanceof RangeError ? error.message : "The browser could not read that file.",
          "",
        ];
      }
    };
    const picks = this.#tasks.every(({ own }) => own) ? "" : "picks your own numbers for the exercises, and ";
    const file = element("input", { type: "file", onchange: carryOn });
    return element(
      "form",
      { class: "zv-welcome zv-stack", onsubmit: begin },
      ...continuingButtons(offers),
      element(
        "p",
        {},
        `${offers.length ? "Or type" : "Type"} your full name to begin. It ${picks}goes on your hand-in.`,
      ),
      labelled(name),
      element("button", { class: offers.length ? "zv-button" : "zv-button zv-primary" }, "Begin"),
      complaint,
      element(
        "label",
        { class: "zv-aside zv-labelled" },
        "To carry on from a hand-in that you have downloaded, open it here.",
        file,
      ),
      button("Back to the question about this computer", () => this.#leave(), { class: "zv-button zv-link zv-aside" }),
    );
  }
}
