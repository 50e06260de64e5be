// One step as its author types it: at a phone's size, with a word on where it will not fit.
import { element, setText } from "../common/dom.js";
import { framesHeld, holdFrames } from "./guide.js";
import { Player, placeAfter } from "./player.js";

const SCREENS = { "a phone": [390, 844], "a phone on its side": [844, 390], "a projector": [1280, 720] };

export class Rehearsal {
  #player;
  #commit;
  #verdict = element("p", { class: "zv-message", role: "status" });
  /** @type {import("./guide.js").PlayerPayload} */
  #data = /** @type {any} */ (null);
  #shown = "";

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   * @param {{appRoot: URL}} page
   */
  constructor(root, commit, { appRoot }) {
    const frame = element("div", { class: "zv zv-rehearsal" }, this.#verdict);
    root.append(frame);
    this.#commit = commit;
    this.#player = new Player(frame, {
      scene: () => Object.values(this.#data.scenes)[0],
      frames: (key) => framesHeld.get(key),
      plotly: () => new URL(this.#data.plotly, appRoot).href,
      heading: "h3",
      moved: () => {},
    });
  }

  dispose() {
    this.#player.dispose();
  }

  /** @param {import("./guide.js").PlayerPayload} data */
  load(data) {
    const before = Object.values(this.#data?.scenes ?? {})[0]?.words;
    const isSameStep = data.place.number === this.#data?.place.number;
    this.#data = data;
    holdFrames(data.frames);
    const shown = JSON.stringify([data.lesson, data.scenes, this.#player.has(0)]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    if (Object.keys(data.frames).length || !this.#player.has(0)) this.#commit({ has: [...framesHeld.keys()] });
    const lesson = { ...data.lesson, stops: [data.lesson.stops[data.place.number]] };
    const { words } = Object.values(data.scenes)[0];
    const places = [{ number: 0, part: 0, answer: "" }];
    for (let next; (next = placeAfter(lesson, places[places.length - 1], 1)); ) places.push(next);
    const last = places[places.length - 1];
    if (last.answer) places.push(...words.options.map((_, option) => ({ ...last, answer: String(option) })));

    // It turns to the words that were just typed.
    const wordsAt = (/** @type {typeof words} */ all, /** @type {typeof last} */ { part, answer }) =>
      JSON.stringify(answer ? [all.answer, all.replies[Number(answer)]] : [all.parts[part], part === all.parts.length - 1 && [all.question, all.options]]);
    const kept = places.find((place) => JSON.stringify(place) === JSON.stringify(this.#player.place));
    const typed = places.find((place) => before && wordsAt(words, place) !== wordsAt(before, place));
    this.#judge(lesson, places);
    this.#player.show(lesson, (isSameStep && (typed ?? kept)) || places[0], null);
  }

  /**
   * @param {import("./player.js").Outline} lesson
   * @param {import("./player.js").Place[]} places
   */
  #judge(lesson, places) {
    const { style } = this.#player.node;
    const tooSmall = new Set();
    for (const place of places) {
      this.#player.show(lesson, place, null);
      for (const [name, [width, height]] of Object.entries(SCREENS)) {
        style.cssText = `width:${width}px;height:${height}px`;
        if (!this.#player.fit()) tooSmall.add(name);
      }
    }
    style.cssText = "";
    const screens = new Intl.ListFormat("en", { type: "disjunction" }).format(Object.keys(SCREENS).filter((name) => tooSmall.has(name)));
    const advice = "Show fewer things, shorten the words, or put a line of --- into the text to spread it over two presses.";
    setText(this.#verdict, screens ? `This step will not fit ${screens} without scrolling. ${advice}` : "This step fits a phone and a projector. On a phone it looks like this.");
    this.#verdict.classList.toggle("zv-solved", !screens);
  }
}
