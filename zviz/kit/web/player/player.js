// A lesson's words and buttons. The same in the app and in the exported page, whose hosts turn it.
import { button, element, setText } from "../common/dom.js";

/**
 * @typedef {{reference: string, title: string, ours: boolean, stops: {title: string, asks: boolean}[]}} Outline
 * @typedef {{text: string, question: string, answer: string, options: string[], right: number, moral: string, lasting: string}} Words
 * @typedef {{lesson?: Outline, number: number, answer: string, words: Record<string, Words>, epoch: string, offer?: Outline, endless?: boolean}} Showing
 * @typedef {{lesson: Outline | null, number: number, answer: string, home?: boolean}} Place No lesson means outside.
 */

const LEFT_THE_EXAMPLE = "The board has left this step's example.";

/** The second click of a double click would land on whatever the first one brought. */
const singleClick = (/** @type {() => void} */ action) => (/** @type {MouseEvent} */ { detail }) => {
  if (detail === 0 || detail % 2) action();
};

/**
 * A step that asks has two places: its question, and its answer.
 * @param {Place & {lesson: Outline}} place
 * @param {number} by
 * @returns {Place}
 */
function placeAfter({ lesson, number, answer }, by) {
  if (by > 0 ? !answer && lesson.stops[number].asks : answer) return { lesson, number, answer: by > 0 ? "shown" : "" };
  const stop = lesson.stops[number + by];
  if (!stop) return { lesson: null, number: 0, answer: "", home: by < 0 };
  return { lesson, number: number + by, answer: by < 0 && stop.asks ? "shown" : "" };
}

/** Counts presses ahead of what is on show, and outlives the players, of which each page has its own. */
export class Turner {
  /** @type {Showing | null} */
  #showing = null;
  /** @type {Place | null} */
  #wanted = null;
  /** @type {Place | null} On its way. One at a time, as the next may belong to another page. */
  #sent = null;
  /** @type {{by: number, place: Place} | null} One press too many leaves, and one the other way returns. */
  #exit = null;
  /** @type {(place: Place) => void} */
  #send = () => {};

  /**
   * @param {Showing} showing
   * @param {(place: Place) => void} send
   * @param {boolean} answers Whether this is the answer to what was sent.
   */
  arrive(showing, send, answers) {
    [this.#showing, this.#send] = [showing, send];
    if (!answers) return;
    if (this.#wanted === this.#sent) this.#wanted = null;
    this.#sent = null;
    if (this.#wanted) this.go(this.#wanted);
  }

  get busy() {
    return this.#wanted !== null;
  }

  /** @param {Place} place */
  go(place) {
    this.#wanted = place;
    if (!this.#sent) this.#send((this.#sent = place));
  }

  /** Whether there was anywhere to go. */
  turn(/** @type {number} */ by) {
    const { lesson, number, answer } = this.#wanted ?? this.#showing ?? { lesson: null, number: 0, answer: "" };
    if (!lesson) {
      const offer = by > 0 && !this.#wanted && this.#showing?.offer;
      const entry = this.#exit?.by === -by ? this.#exit.place : offer ? { lesson: offer, number: 0, answer: "" } : null;
      if (entry) this.go(entry);
      return Boolean(entry ?? this.#wanted);
    }
    const next = placeAfter({ lesson, number, answer }, by);
    if (!next.lesson && this.#showing?.endless) return true;
    this.#exit = next.lesson ? null : { by, place: { lesson, number, answer } };
    this.go(next);
    return true;
  }
}

export class Player {
  #turner;
  /** @type {Showing | null} */
  #data = null;
  /** @type {{epoch: string, moved: boolean, unit: string, reset: () => void} | null} */
  static #board = null;
  #title = element("h1");
  #source = element("p", { class: "zv-source" });
  #text = element("p", { class: "zv-lead", "aria-live": "polite" });
  #stops = element("nav", { class: "zv-stops", "aria-label": "Stops of the lesson" });
  #guesses = element("span", { class: "zv-guesses" });
  #return = button("Back to the example", () => Player.#board?.reset());
  #back = button("Back", singleClick(() => this.#turner.turn(-1)));
  #onward = button("", singleClick(() => this.#turner.turn(1)));
  #leave = button("Leave the lesson", () => this.#turner.go({ lesson: null, number: 0, answer: "" }), { class: "zv-button zv-skip" });
  #start = button("New to this? Start the 20-minute course", singleClick(() => this.#turner.go({ lesson: this.#data?.offer ?? null, number: 0, answer: "" })), { class: "zv-button zv-primary zv-start-course" });
  #lesson = element(
    "section",
    { class: "zv-lesson" },
    element("header", {}, this.#title, this.#stops),
    element("div", { class: "zv-words" }, this.#source, this.#text),
    element("div", { class: "zv-turns" }, this.#guesses, this.#return, this.#back, this.#onward, this.#leave),
  );
  #node = element("div", { class: "zv zv-player" }, this.#start);
  #retell = () => this.#tell();

  /** A board says whether it is still the step's example, and in which unit. */
  static hear(/** @type {{epoch: string, moved: boolean, unit: string, reset: () => void}} */ board) {
    Player.#board = board;
    document.dispatchEvent(new Event("zviz-board"));
  }

  /**
   * @param {HTMLElement} root
   * @param {Turner} turner
   */
  constructor(root, turner) {
    this.#turner = turner;
    root.append(this.#node);
    document.addEventListener("zviz-board", this.#retell);
  }

  dispose() {
    document.removeEventListener("zviz-board", this.#retell);
  }

  /** @param {Showing} data */
  load(data) {
    const { lesson, number, answer, offer, endless } = data;
    const turned = JSON.stringify(data) !== JSON.stringify(this.#data);
    this.#data = data;
    if (!turned) return;
    if (!lesson) return this.#node.replaceChildren(...(offer ? [this.#start] : []));
    if (!this.#lesson.isConnected) this.#node.replaceChildren(this.#lesson);
    const { stops, ours } = lesson;
    const [asking, last] = [stops[number].asks && !answer, number === stops.length - 1];
    this.#text.style.minHeight = "";
    const counted = stops.length - Number(ours); // ours close with an ending
    setText(this.#title, `${number < counted ? `${number + 1} of ${counted}: ` : ""}${stops[number].title || "Untitled"}`);
    setText(this.#source, ours ? "" : `From the lesson “${lesson.title}”. These are its author's words, not zviz's.`);
    this.#lesson.classList.toggle("zv-quoted", !ours);
    this.#stops.replaceChildren(
      ...stops.map(({ title }, at) => {
        const name = `${at + 1}: ${title}`;
        const looks = { class: `zv-button${at < number ? " zv-passed" : ""}`, title: name, "aria-label": `Stop ${name}`, "aria-current": at === number, tabindex: at === number ? 0 : -1 };
        return button("", () => this.#turner.go({ lesson, number: at, answer: "" }), looks);
      }),
    );
    const guess = (/** @type {number} */ at) => singleClick(() => this.#turner.go({ lesson, number, answer: String(at) }));
    const options = asking ? data.words.nats.options : [];
    this.#guesses.replaceChildren(...options.map((text, at) => button(text, guess(at), { class: "zv-button zv-primary" })));
    setText(this.#onward, asking ? "Show me" : last ? "Finish" : "Next");
    this.#onward.classList.toggle("zv-primary", options.length === 0);
    this.#onward.hidden = Boolean(endless) && last && !asking;
    this.#back.disabled = Boolean(endless) && number === 0 && !answer;
    this.#leave.hidden = Boolean(endless) || (last && !asking);
    this.#tell();
  }

  #tell() {
    if (!this.#data?.lesson) return;
    const board = Player.#board?.epoch === this.#data.epoch ? Player.#board : null;
    const { text, question, answer, options, right, moral, lasting } = this.#data.words[board?.unit ?? "nats"];
    const moved = Boolean(board?.moved);
    // Fewer lines would move the board from under the hand.
    if (moved && this.#return.hidden) this.#text.style.minHeight = `${this.#text.offsetHeight}px`;
    this.#return.toggleAttribute("hidden", !moved);
    const [given, away] = [this.#data.answer, moved && moral];
    const solution = options[right] ? `The answer is “${options[right]}”.` : "";
    const verdict = given === "shown" || !solution ? solution : Number(given) === right ? "Right." : `Not quite. ${solution}`;
    let parts = [away && lasting !== text ? `${lasting} ${LEFT_THE_EXAMPLE}`.trim() : text, question];
    if (given) parts = away ? [`${LEFT_THE_EXAMPLE} ${moral}`, ""] : options.length ? [`${verdict} ${answer}`, ""] : [question, answer];
    const said = parts.filter(Boolean).join(" ");
    if (said !== this.#text.textContent) this.#text.replaceChildren(parts[0], ...(parts[1] ? [parts[0] && " ", element("b", {}, parts[1])] : []));
  }
}
