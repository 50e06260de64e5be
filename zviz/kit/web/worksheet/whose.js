// Whose worksheet the app shows: a link's, an earlier student's or a new one. It asks above the page, and explains
// below.
import { askInDialog } from "../common/dialog.js";
import { button, element } from "../common/dom.js";
import { hashOf, setting, stateOf } from "../documents/changes.js";
import { clearingButton, keptSentence } from "../documents/kept_note.js";
import { leftoverDrafts } from "../documents/leftovers.js";
import { countAnswered } from "./answers.js";
import { APP_ROSTER, LINKED_WORK } from "./roster.js";
import { Student } from "./student.js";
import { computerQuestion, continuingButtons, lifeOfWork } from "./student_bar.js";

/**
 * @typedef {object} WhoseHost
 * @property {() => import("./page.js").WorksheetPayload} data
 * @property {() => number} exercise The one on show.
 * @property {(address?: object) => void} changed
 */

const OPENING_SEED = 1;
const SEEDS_NAMED = 8;

export class WhoseWork {
  above = element("div", { class: "zv-who zv-row-of" });
  below = element("div", { class: "zv-stack" });
  #host;
  #isChoosing = false;
  #drawn = "";

  /** @param {WhoseHost} host */
  constructor(host) {
    this.#host = host;
  }

  /** Work from a link is changed in a copy that belongs to this tab, and leaves one's own alone. */
  get student() {
    const { linked, seed } = this.#host.data();
    if (!linked) return APP_ROSTER.student ?? (APP_ROSTER.student = APP_ROSTER.newStudent());
    const copy = new Student(`${LINKED_WORK}/${hashOf(stateOf([seed, linked]))}`);
    if (!copy.about.at) {
      copy.store(seed, linked);
      copy.noteHandIn(seed);
    }
    return copy;
  }

  /** All that “Finish and remove my work” removes. */
  get allWork() {
    return this.#host.data().linked ? [this.student] : APP_ROSTER.allWork;
  }

  remove() {
    if (this.#host.data().linked) return this.#forgetLink();
    for (const each of this.allWork) each.remove();
    this.#leave();
  }

  /** A second student shows that the computer is shared, whatever the first one said. */
  replaceBy(/** @type {string} */ name) {
    const { linked, seed } = this.#host.data();
    if (linked) return this.#forgetLink();
    APP_ROSTER.leave();
    APP_ROSTER.computer = "shared";
    const student = APP_ROSTER.newStudent();
    student.store(seed, { name, answers: [] });
    this.#seat(student);
  }

  /** The link also leaves the tab's history, or Back would show its work to the next person. */
  #forgetLink() {
    const { student } = this;
    history.replaceState(history.state, "", `?seed=${this.#host.data().seed}`);
    this.#host.changed({ leave: true });
    student.remove();
  }

  #leave() {
    APP_ROSTER.leave();
    this.#host.changed();
  }

  /**
   * @param {Student} student
   * @param {object} [address]
   */
  #seat(student, address) {
    [APP_ROSTER.student, this.#isChoosing] = [student, false];
    this.#host.changed(address);
  }

  draw(isStale = false) {
    const [{ linked, seed }, { computer }, { student }] = [this.#host.data(), APP_ROSTER, this];
    const others = student.seeds.filter((each) => each !== seed);
    const state = stateOf([computer, student.key, this.#isChoosing && [student.hasWork], others]);
    if (state === this.#drawn && !isStale) return;
    this.#drawn = state;
    if (linked) this.above.replaceChildren(...this.#aboutLinkedWork(linked.name));
    else this.above.replaceChildren(...(!computer ? this.#question() : this.#isChoosing ? this.#choice() : []));
    const isOwn = computer === "own" && !linked;
    const seeds = `${others.slice(0, SEEDS_NAMED).join(", ")}${others.length > SEEDS_NAMED ? " and more" : ""}`;
    const also = others.length ? `You also have work on the ${others.length > 1 ? "seeds" : "seed"} ${seeds}. ` : "";
    const another = button("Let another student work", () => this.#leave(), { class: "zv-button zv-link" });
    const life = keptSentence(lifeOfWork(linked ? "" : computer));
    this.below.replaceChildren(
      ...(isOwn
        ? leftoverDrafts(
            ["answer", "name"],
            () => this.draw(true),
            (box, text) => this.#usingDraft(box, text),
          )
        : []),
      element("p", { class: "zv-aside" }, also, life, isOwn ? another : "", " ", clearingButton()),
    );
  }

  /**
   * @param {string} box
   * @param {string} text
   * @returns {[string, () => void]}
   */
  #usingDraft(box, text) {
    const use = () => {
      const [{ seed, tasks }, id] = [this.#host.data(), String(this.#host.exercise())];
      if (box === "name") this.student.typedName = text;
      else this.student.editing(seed, tasks).apply(() => setting({ typed: text }, "answers", id));
      this.#host.changed();
    };
    return [box === "name" ? "Use it as my name" : "Use it as this answer", use];
  }

  #question() {
    const say = (/** @type {string} */ computer) => {
      APP_ROSTER.computer = computer;
      this.#isChoosing = APP_ROSTER.kept.some(({ key }) => key !== APP_ROSTER.student?.key);
      this.#host.changed();
    };
    return [
      element("p", {}, "Is this your own computer? If so, it keeps your work for later."),
      ...computerQuestion(say),
    ];
  }

  /** Where the address names no seed, a student goes back to one that they have worked on. */
  #choice() {
    const [{ tasks, seed }, present] = [this.#host.data(), this.student];
    const offer = (/** @type {Student} */ student) => {
      const { name, seeds, about } = student;
      const other = seed === OPENING_SEED && !seeds.includes(seed) ? seeds.at(-1) : undefined;
      const answered =
        other === undefined
          ? countAnswered(tasks, seed, student.worksheet(seed, tasks))
          : student.answerKeys(other).length;
      return { name, answered, at: about.at, open: () => this.#seat(student, { seed: other }) };
    };
    const offers = APP_ROSTER.kept.filter(({ key }) => key !== present.key).map(offer);
    const stay = button(present.hasWork ? "Stay with this worksheet" : "Start afresh", () => this.#seat(present));
    return [element("p", {}, "This browser holds earlier work."), ...continuingButtons(offers), stay];
  }

  /** @param {string} name */
  #aboutLinkedWork(name) {
    const takeOver = () => {
      const { student } = APP_ROSTER;
      if (student?.key.startsWith("tab/")) student.remove();
      APP_ROSTER.student = this.student.copyTo(APP_ROSTER.newStudent());
      this.#forgetLink();
    };
    const askFirst = () => {
      const { student } = APP_ROSTER;
      if (!student?.key.startsWith("tab/") || !student.unsavedSeeds.length) return takeOver();
      const question =
        "It would take the place of your own answers in this tab, which are in no file that you have downloaded.";
      askInDialog(question, { Cancel: () => {}, "Replace my answers": takeOver });
    };
    const whose = name ? ["This is the work of ", element("bdi", {}, `“${name}”`)] : ["This is work"];
    return [
      element("p", {}, ...whose, " from a link. Your own worksheet stays as it is."),
      button("Go to my own worksheet", () => this.#host.changed({ leave: true })),
      button("Carry on with it in this browser", askFirst),
    ];
  }
}
