// The student's name and the ways to end their work, and the question about the computer that comes before.
import { askInDialog } from "../common/dialog.js";
import { button, element } from "../common/dom.js";
import { boxNamed, showIn } from "../common/inputs.js";
import { MAY_BE_CLEARED } from "../documents/kept_note.js";
import { LONGEST_NAME, tidied } from "./student.js";

/**
 * @typedef {import("./student.js").Student} Student
 * @typedef {object} BarHost
 * @property {() => {student: Student, seed: number}} atWork
 * @property {() => Student[]} allWork All that finishing removes.
 * @property {string} downloadLabel
 * @property {() => void} download
 * @property {() => void} renamed
 * @property {(name: string) => void} replaced Another student has typed this name.
 * @property {() => void} remove
 */

export const NO_NAME = "Type your name first, so that your lecturer knows whose work it is.";

/** @param {(computer: string) => void} answer */
export const computerQuestion = (answer) => [
  button("This is my own computer", () => answer("own")),
  button("Others use this computer too", () => answer("shared")),
];

/** How long the work lasts on this computer. */
export const lifeOfWork = (/** @type {string} */ computer) =>
  computer === "own"
    ? `Your name and your answers are kept in this browser, so you can come back later. ${MAY_BE_CLEARED} So the file that you download is your backup.`
    : "Your name and your answers are kept only in this tab. Before you leave, download your work, so that you can " +
      "carry on from that file. Then press “Finish and remove my work”, or someone could reopen the tab and see it.";

/**
 * A button for each worksheet that can be continued.
 * @param {{name: string, answered: number, at?: number, open: () => void}[]} offers
 */
export const continuingButtons = (offers) =>
  offers.map(({ name, answered, at, open }) => {
    const isAmbiguous = at && offers.filter((other) => other.name === name).length > 1;
    const when = isAmbiguous ? `, changed ${new Date(at).toLocaleString()}` : "";
    const label = element(
      "span",
      {},
      "Continue as ",
      element("bdi", {}, name || "the student without a name"),
      ` (${answered} answered${when})`,
    );
    return button(label, open, { class: "zv-button zv-primary" });
  });

export class StudentBar {
  count = element("span", { class: "zv-count" });
  #name = boxNamed("Your name", {
    placeholder: "Your name",
    maxlength: LONGEST_NAME,
    onfocus: () => (this.#owner = this.#host.atWork().student.seeds.length ? this.#host.atWork().student.name : ""),
    oninput: () => this.#owner || this.#rename(),
    onchange: () => this.#askWhose(),
  });
  /** The name under which there were answers when the box was entered. Another name does not take those unasked. */
  #owner = "";
  #complaint = element("p", { class: "zv-message", role: "alert" });
  node;
  #host;

  /** @param {BarHost} host */
  constructor(host) {
    this.#host = host;
    const download = button(host.downloadLabel, () => this.download());
    this.node = element(
      "div",
      { class: "zv-student" },
      this.#name,
      this.count,
      download,
      button("Finish and remove my work", () => this.#finish()),
      this.#complaint,
    );
  }

  draw() {
    if (!this.#owner || this.#name !== document.activeElement)
      showIn(this.#name, this.#host.atWork().student.typedName);
  }

  complain(/** @type {string} */ text) {
    this.#complaint.textContent = text;
  }

  download() {
    const isNamed = Boolean(this.#host.atWork().student.name);
    this.complain(isNamed ? "" : NO_NAME);
    if (isNamed) this.#host.download();
    else this.#name.focus();
  }

  #rename(name = this.#name.value) {
    this.complain("");
    this.#host.atWork().student.typedName = name;
    this.#host.renamed();
  }

  #askWhose() {
    const [owner, name] = [this.#owner, tidied(this.#name.value)];
    if (!owner) return;
    if (name.toLowerCase() === owner.toLowerCase()) return this.#rename();
    const { student } = this.#host.atWork();
    showIn(this.#name, student.typedName);
    if (!name) return;
    const fate = student.key.startsWith("tab/") ? "removed" : "put away";
    // Later, as the key or the click that left the box would otherwise land on an answer.
    setTimeout(() =>
      askInDialog(
        `These answers belong to “${owner}”. Are you correcting that name to “${name}”? ` +
          `If you are another student, the answers will be ${fate}, and you will start afresh.`,
        {
          "Correct my name": () => {
            [this.#owner, this.#name.value] = [name, name];
            this.#rename(name);
          },
          "I am another student": () => {
            this.#owner = "";
            this.#host.replaced(name);
          },
          Cancel: () => {},
        },
      ),
    );
  }

  #finish() {
    const { student, seed } = this.#host.atWork();
    const otherSeeds = student.unsavedSeeds.filter((each) => each !== seed);
    const isHere = student.unsavedSeeds.includes(seed);
    const unsaved = [
      isHere && "these answers",
      otherSeeds.length > 0 &&
        `your answers on the ${otherSeeds.length > 1 ? "seeds" : "seed"} ${otherSeeds.join(", ")}`,
      this.#host.allWork().some((each) => each.key !== student.key && each.unsavedSeeds.length) &&
        "those of another worksheet of yours in this browser",
    ].filter((each) => each !== false);
    if (!unsaved.length) return this.#host.remove();
    askInDialog(
      `You have not downloaded ${new Intl.ListFormat("en", { type: "disjunction" }).format(unsaved)}. If you remove them, they are gone.`,
      {
        ...(isHere && { "Download these first": () => this.download() }),
        Cancel: () => {},
        "Remove them anyway": () => this.#host.remove(),
      },
    );
  }
}
