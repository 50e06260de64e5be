// The player in the app. It turns by itself, and tells Python, which sends the next scene ahead.
import { element } from "../common/dom.js";
import { hashOf } from "../documents/changes.js";
import { isOwnLesson } from "../editor/stored.js";
import { keepIfPossible, readJson, writeJson } from "../host/storage.js";
import { Lead } from "../room/lead.js";
import { followClicker } from "./clicker.js";
import { framesKeyOf, Player } from "./player.js";
import { singleClick } from "./words.js";

/**
 * @typedef {object} PlayerPayload
 * @property {import("./player.js").Outline} lesson
 * @property {{number: number, answer: string}} place
 * @property {Record<string, import("./player.js").Scene>} scenes
 * @property {import("./player.js").Picture | null} own
 * @property {Record<string, string>} frames
 * @property {import("./task_work.js").TaskVerdict | null} verdict
 * @property {string} plotly
 * @property {{presenting: boolean, parcels: string[]}} room
 */

const PART_ON_SHOW = "tab/lessons/part";
const TASK_ANSWERS = "tab/lessons/answers/";
const GRIDS_HELD = 40;

/** @type {Map<string, string>} They outlast a player, as Python remembers which it has sent. */
export const framesHeld = new Map();

/** @param {Record<string, string>} frames */
export function holdFrames(frames) {
  for (const [key, packed] of Object.entries(frames)) framesHeld.set(key, packed);
  for (const key of [...framesHeld.keys()].slice(0, -GRIDS_HELD)) framesHeld.delete(key);
}

export class Guide {
  #player;
  #lead;
  #commit;
  #quiet;
  /** @type {Map<number, import("./player.js").Scene>} */
  #scenes = new Map();
  #plotly = "";
  #asked = "";
  #told = "";
  #untold = 0;
  #listeners = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   * @param {{appRoot: URL, quiet: () => Promise<void>}} page `quiet` resolves once Python has all gestures.
   */
  constructor(root, commit, { appRoot, quiet }) {
    this.#commit = commit;
    this.#quiet = quiet;
    this.#player = new Player(root, {
      scene: (number) => this.#scenes.get(number),
      frames: (key) => framesHeld.get(key),
      plotly: () => new URL(this.#plotly, appRoot).href,
      moved: () => this.#tell(""),
      isOwn: isOwnLesson,
      answers: {
        read: (id) => readJson(TASK_ANSWERS + id),
        write: (id, answer) => writeJson(TASK_ANSWERS + id, answer),
        judge: () => this.#judge(),
      },
      leave: () => this.#tell("leave"),
      open: () => this.#tell("open"),
    });
    this.#lead = new Lead(this.#player, appRoot);
    addEventListener("keydown", (event) => followClicker(event, this.#lead, this.#lead.isProjected), {
      capture: true,
      signal: this.#listeners.signal,
    });
  }

  get busy() {
    return this.#player.busy;
  }

  get isAhead() {
    return this.#untold > 0;
  }

  finish() {
    this.#player.finish();
  }

  dispose() {
    this.#listeners.abort();
    this.#lead.dispose();
    this.#player.dispose();
  }

  /** @param {PlayerPayload} data */
  load({ lesson, place, scenes, own, frames, verdict, plotly, room }) {
    if (lesson.reference !== this.#player.lesson?.reference) this.#scenes.clear();
    for (const [number, scene] of Object.entries(scenes))
      if (!scene.pending || !this.#scenes.has(Number(number))) this.#scenes.set(Number(number), scene);
    holdFrames(frames);
    this.#plotly = plotly;
    if (this.isAhead) return;
    // Which part of a text is on show is not worth a run of Python's, so the tab keeps it, and no address does.
    const left = this.#player.lesson ? null : readJson(PART_ON_SHOW);
    const isReloaded = left?.lesson === hashOf(lesson.reference) && left.part < lesson.stops[left.number]?.parts;
    const before =
      this.#lead.offer(lesson, room) ??
      (lesson.reference === this.#player.lesson?.reference ? this.#player.place : isReloaded ? left : null);
    const part = place.answer
      ? lesson.stops[place.number].parts - 1
      : before?.number === place.number
        ? before.part
        : 0;
    this.#player.show(lesson, { ...place, part }, own);
    this.#player.work.hear(verdict);
    this.#told = this.#placeAndState;
    const lacks = [place.number, place.number + 1].some((number) => lesson.stops[number] && !this.#player.has(number));
    const ownKey = framesKeyOf(own);
    const request = { ahead: true, ...this.#holdings };
    const asking = JSON.stringify([place, request]);
    if ((lacks || (ownKey && !framesHeld.has(ownKey))) && asking !== this.#asked) this.#commit(request);
    this.#asked = asking;
    this.#lead.arrived();
  }

  #judge() {
    const { attempt } = this.#player.work;
    if (attempt) this.#commit({ attempt, ...this.#holdings });
  }

  get #holdings() {
    return {
      held: [...this.#scenes].flatMap(([number, { pending }]) => (pending ? [] : [number])),
      has: [...framesHeld.keys()],
    };
  }

  get #placeAndState() {
    const { place, state } = this.#player;
    return JSON.stringify([place.number, place.answer, state]);
  }

  /** @param {string} then */
  async #tell(then) {
    document.querySelector(".zv-menu-toggle")?.removeAttribute("open");
    const { number, part } = this.#player.place;
    keepIfPossible(
      PART_ON_SHOW,
      JSON.stringify(then ? null : { lesson: hashOf(this.#player.lesson.reference), number, part }),
    );
    if (!then && this.#placeAndState === this.#told && !document.querySelector(".zv-share")) return;
    this.#told = this.#placeAndState;
    // Below the words there may be a page, whose last change must arrive before it goes.
    if (document.querySelector(".st-key-own-page")) {
      this.#untold++;
      await this.#quiet();
      this.#untold--;
    } else if (then) this.finish();
    const { lesson, place, state } = this.#player;
    this.#asked = ""; // this commit replaces a request for the next scene that is still on its way
    this.#commit({
      lesson: lesson.reference,
      stop: place.number + 1,
      answer: place.answer,
      state,
      then,
      ahead: false,
      ...this.#holdings,
    });
  }
}

/** The ways into our lessons, by their buttons. In presenter mode, the clicker starts the first. */
export class Invitation {
  isDoneOnceGone = true; // so that coming back to it does not send its commit again
  #node = element("div", { class: "zv zv-invitation" });
  #start;
  #listeners = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   * @param {{isPresenting: () => boolean, quiet: () => Promise<void>}} page
   */
  constructor(root, commit, { isPresenting, quiet }) {
    this.#start = (/** @type {string} */ lesson) => quiet().then(() => commit({ lesson }));
    root.append(this.#node);
    const turn = (/** @type {number} */ by) => by > 0 && this.#start(this.#node.firstChild.value);
    addEventListener("keydown", (event) => isPresenting() && followClicker(event, { turn }), {
      capture: true,
      signal: this.#listeners.signal,
    });
  }

  load(/** @type {{offers: Record<string, [string, string]>}} */ { offers }) {
    if (this.#node.firstChild) return;
    for (const [value, [asked, words]] of Object.entries(offers)) {
      const onclick = singleClick(() => this.#start(value));
      const attributes = { type: "button", class: `zv-button${asked && " zv-primary"}`, value, onclick };
      this.#node.append(element("button", attributes, element("span", {}, asked), ` ${words}`));
    }
  }

  dispose() {
    this.#listeners.abort();
  }
}
