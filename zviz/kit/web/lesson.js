// The first page's heading over its board. In the lesson, its words are those of the board on show.
import { Board } from "./board.js";
import { button, element, setText } from "./dom.js";

/**
 * @typedef {{behaviors: string[], prior: number[], posterior: number[]}} Masses
 * @typedef {{title: string, text: string, away: string | null, guesses: string[], onward: string}} Words
 * @typedef {{board: any, slide: number, slides: number, pages: Record<string, string>, words: Record<string, Words>}} Slide
 */

/** @type {(a: Masses, b: Masses) => boolean} */
const sameMasses = (a, b) =>
  String(a.behaviors) === String(b.behaviors) &&
  [...a.prior, ...a.posterior].every((mass, at) => Math.abs(mass - [...b.prior, ...b.posterior][at]) < 1e-9);

/** The second click of a double click would land on whatever the first one brought. */
const singleClick = (/** @type {() => void} */ action) => (/** @type {MouseEvent} */ { detail }) => {
  if (detail === 0 || detail % 2) action();
};

/**
 * A link that acts as the menu's, which switches pages without a reload.
 * @param {string} page
 * @param {string} label
 */
function wayTo(page, label) {
  const inMenu = () => [...document.links].find((link) => link.closest(".st-key-menu") && link.textContent?.trim().toLowerCase() === page);
  const onclick = (/** @type {MouseEvent} */ event) => {
    event.preventDefault();
    if (event.detail < 2) inMenu()?.click();
  };
  return element("a", { class: "zv-button", href: inMenu()?.href, onclick }, `${label} →`);
}

export class Lesson {
  #commit;
  #board;
  /** @type {Slide | null} */
  #data = null;
  /** @type {number | null} The slide that was asked for, until it arrives. */
  #wanted = null;
  #finished = false;
  #title = element("h1");
  #text = element("p", { class: "zv-lead", "aria-live": "polite" });
  #guesses = element("span", { class: "zv-guesses" });
  #return = button("Back to the example", () => this.#board.reset());
  #back = button("Back", singleClick(() => this.#turn(-1)), { "data-clicker": "back" });
  #onward = button("", singleClick(() => this.#turn(1)), { "data-clicker": "forward" });
  #skip = button("Skip the lesson", () => this.#go(0), { class: "zv-button zv-skip" });
  #node = element(
    "div",
    { class: "zv zv-lesson" },
    this.#title,
    this.#text,
    element("div", { class: "zv-turns" }, this.#guesses, this.#return, this.#back, this.#onward, this.#skip),
  );

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   */
  constructor(root, commit) {
    this.#commit = commit;
    root.append(this.#node);
    this.#board = new Board(
      root,
      (/** @type {object} */ changes) => this.#wanted === null && commit(changes),
      (/** @type {Masses} */ masses, /** @type {string} */ unit) => this.#tell(masses, unit),
    );
  }

  get busy() {
    return this.#board.busy;
  }

  finish() {
    this.#board.finish();
  }

  /** @param {Slide} data */
  load(data) {
    const { slide, slides, pages, words } = data;
    const { title, guesses, onward } = words.nats;
    if (slide !== this.#data?.slide) this.#text.style.minHeight = "";
    [this.#data, this.#wanted] = [data, null];
    setText(this.#title, title);
    setText(this.#onward, onward);
    const guessed = (/** @type {number} */ guess) => singleClick(() => this.#go(slide + 1, guess));
    if (this.#guesses.dataset.slide !== String(slide)) {
      this.#guesses.dataset.slide = slide;
      this.#guesses.replaceChildren(
        ...guesses.map((text, at) => button(text, guessed(at), { class: "zv-button zv-primary" })),
        ...Object.entries(pages).map(([page, label]) => wayTo(page, label)),
      );
    }
    this.#node.classList.toggle("zv-outside", slide === 0);
    this.#onward.classList.toggle("zv-primary", guesses.length === 0);
    this.#back.hidden = slide === 0;
    this.#skip.hidden = slide === 0 || slide === slides - 1;
    this.#board.load(data.board);
  }

  /**
   * @param {Masses} masses
   * @param {string} unit
   */
  #tell(masses, unit) {
    if (!this.#data) return;
    const { text, away } = this.#data.words[unit];
    const left = away !== null && !sameMasses(masses, this.#data.board.home.settings.scenario);
    // Fewer lines would move the board from under the hand.
    if (left && this.#return.hidden) this.#text.style.minHeight = `${this.#text.offsetHeight}px`;
    this.#return.toggleAttribute("hidden", !left);
    setText(this.#text, left ? away : text);
  }

  /** Presses are counted here and the slide is sent, so that none is lost or counted twice. */
  #turn(/** @type {number} */ by) {
    if (!this.#data) return;
    const { slide, slides } = this.#data;
    const next = (this.#wanted ?? slide) + by;
    // One press too many leaves the lesson, and one press back returns to its end.
    const target = next < 0 && this.#finished ? slides - 1 : Math.max(0, next) % slides;
    this.#go(target);
    this.#finished = next === slides;
  }

  /**
   * @param {number} slide
   * @param {number | null} guess
   */
  #go(slide, guess = null) {
    this.#board.finish();
    this.#wanted = slide;
    this.#commit({ slide, guess });
  }
}
