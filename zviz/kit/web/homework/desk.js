// What a downloaded lesson adds for its exercises: the student's name, the task, and the hand-in.
import { button, element, setText } from "../common/dom.js";
import { fileStem, saveContents } from "../common/download.js";
import { unstored } from "../host/storage.js";
import { placeAfter } from "../player/player.js";
import { LONGEST_NAME, Student, tidied } from "./students.js";
import { TaskSheet } from "./task.js";

const NO_NAME = "Type your name first, so that your lecturer knows whose work it is.";

export class Desk {
  #player;
  #tasks;
  #seeds;
  /** @type {Student | undefined} */
  #student;
  /** @type {TaskSheet | null} */
  #sheet = null;
  #name = element("input", { "aria-label": "Your name", placeholder: "Your name", maxlength: LONGEST_NAME, dir: "auto", oninput: () => this.#rename() });
  #count = element("b", { "data-readout": "answered" });
  #outOf = element("span");
  #complaint = element("p", { class: "zv-remark", role: "alert" });
  #bar = element("div", { class: "zv zv-desk" }, this.#name, element("span", {}, this.#count, this.#outOf), button("Download my hand-in", () => this.#handIn()), this.#complaint);
  #below = element("div", { class: "zv zv-below" });
  guesses = null;

  /**
   * @param {import("../player/player.js").Player} player
   * @param {Record<string, import("./students.js").Task>} tasks
   */
  constructor(player, tasks) {
    this.#player = player;
    this.#tasks = tasks;
    this.#seeds = Object.keys(Object.values(tasks)[0].variants);
    this.#student = Student.atThisDesk(this.#seeds);
    player.audience = this;
    player.node.before(this.#bar);
    player.node.after(this.#below);
    document.body.classList.add("zv-homework");
    addEventListener("storage", () => this.placed()); // another tab has answered
    addEventListener("pagehide", () => this.#sheet?.finish());
  }

  /** @param {Student | undefined} student */
  #seat(student) {
    this.#sheet?.finish();
    this.#student = student;
    if (student) student.sitDown();
    else Student.leave();
    this.#player.redraw();
  }

  placed() {
    this.#sheet?.finish();
    if (!this.#student?.seed) this.#student = undefined; // the storage was cleared
    const [student, picture] = [this.#student, this.#player.stepPicture];
    const task = picture?.kind === "page" && this.#tasks[picture.payload];
    this.#sheet = student && task ? new TaskSheet(task, student, () => this.#drawBar()) : null;
    const kept = element("p", { class: "zv-aside" }, "Your answers stay in this browser, so you can come back later. When you are done, download your hand-in and send it to your lecturer. This page does not say whether an answer is right. ", button("Let another student work", () => this.#seat(undefined)));
    this.#below.replaceChildren(...(this.#sheet ? [this.#sheet.node, kept] : task ? [this.#welcome()] : []));
    this.#sheet?.show();
    this.#name.value = student?.name ?? "";
    this.#drawBar();
    scrollTo(0, 0);
  }

  step(/** @type {number} */ by) {
    const isEnd = by > 0 && this.#student && !placeAfter(this.#player.lesson, this.#player.place, by);
    return isEnd ? { label: "Download", take: () => this.#handIn() } : null;
  }

  #answeredBy(/** @type {Student} */ student) {
    return Object.values(this.#tasks).filter((task) => Object.keys(student.answerTo(task)).length).length;
  }

  #drawBar() {
    const student = this.#student;
    const count = student ? this.#answeredBy(student) : 0;
    this.#bar.style.display = student ? "" : "none";
    this.#count.dataset.value = count;
    setText(this.#count, String(count));
    setText(this.#outOf, ` of ${Object.keys(this.#tasks).length} answered`);
    const isUnkept = [...unstored.keys()].some((key) => key.startsWith("homework/"));
    this.#complaint.textContent = isUnkept ? "This browser cannot store your work. Download your hand-in before you leave. You can open it here again to carry on." : "";
  }

  #rename() {
    if (this.#student) this.#student.name = this.#name.value;
    this.#drawBar();
  }

  #handIn() {
    this.#sheet?.finish();
    const { title } = this.#player.lesson;
    if (this.#student?.name) return saveContents(`${fileStem(`${this.#student.name} ${title}`)}.json`, this.#student.handIn(title, Object.values(this.#tasks)));
    this.#complaint.textContent = NO_NAME;
    this.#name.focus();
  }

  #welcome() {
    const complaint = element("p", { class: "zv-remark", role: "alert" });
    const name = element("input", { maxlength: LONGEST_NAME, autocomplete: "name", dir: "auto" });
    const known = Student.all(this.#seeds);
    const begin = (/** @type {Event} */ event) => {
      event.preventDefault();
      const same = known.find((each) => each.name.toLowerCase() === tidied(name.value).toLowerCase());
      if (tidied(name.value)) this.#seat(same ?? Student.begin(name.value, this.#seeds));
      else complaint.textContent = NO_NAME;
    };
    const carryOn = async () => {
      try {
        this.#seat(Student.fromHandIn(await file.files[0].text(), this.#seeds));
      } catch {
        complaint.textContent = "That file is not a hand-in from this page.";
      }
    };
    const file = element("input", { type: "file", onchange: carryOn });
    const continuing = (/** @type {Student} */ student) => {
      const when = known.some((other) => other !== student && other.name === student.name) ? `, changed ${new Date(student.changed).toLocaleString()}` : "";
      const label = element("span", {}, "Continue as ", element("bdi", {}, student.name || "the student without a name"), ` (${this.#answeredBy(student)} answered${when})`);
      return button(label, () => this.#seat(student), { class: "zv-button zv-primary" });
    };
    return element(
      "form",
      { class: "zv-welcome", onsubmit: begin },
      ...known.map(continuing),
      element("p", {}, `${known.length ? "Or type" : "Type"} your full name to begin. It picks your own numbers for the exercises, and goes on your hand-in.`),
      element("label", {}, "Your name", name),
      element("button", { class: `zv-button${known.length ? "" : " zv-primary"}` }, "Begin"),
      complaint,
      element("label", { class: "zv-aside" }, "To carry on from another device, open your hand-in.", file),
    );
  }
}
