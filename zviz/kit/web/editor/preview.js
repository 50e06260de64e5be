// One step as its author types it, on a phone or a projector, with a word on where it will not fit.
import { element, setAttribute, setText, switcher } from "../common/dom.js";
import { framesHeld } from "../player/guide.js";
import { Player, placeAfter } from "../player/player.js";

/**
 * @typedef {{stop: {title: string, parts: number, asks: boolean}, scene: import("../player/player.js").Scene, plotly:
 * string}} Previewed
 */

const SCREENS = { "a phone": [390, 844], "a phone on its side": [844, 390], "a projector": [1280, 720] };
const MARGIN_BELOW = 16;

export class StepPreview {
  #player;
  #verdict = element("p", { class: "zv-message", role: "status" });
  #screen = element("div", { class: "zv-screen" });
  /** @type {keyof SCREENS} */
  #device = "a phone";
  #devices = switcher(
    "Preview on",
    { "a phone": "Phone", "a projector": "Projector" },
    (/** @type {keyof SCREENS} */ device) => {
      this.#device = device;
      this.#fit();
    },
  );
  tools = element("div", { class: "zv-row-of" }, this.#devices.node);
  node = element(
    "section",
    { class: "zv-rehearsal zv-stack", "aria-label": "Preview" },
    this.tools,
    this.#verdict,
    this.#screen,
  );
  /** @type {Previewed | undefined} */
  #data;
  #stepId = "";
  #timer = 0;
  #watcher = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));

  /** @param {URL} appRoot */
  constructor(appRoot) {
    this.#player = new Player(this.#screen, {
      scene: () => this.#data?.scene,
      frames: (key) => framesHeld.get(key),
      plotly: () => new URL(this.#data?.plotly ?? "", appRoot).href,
      heading: "h3",
      moved: () => {},
      isOwn: () => true,
    });
    this.#watcher.observe(this.tools);
  }

  dispose() {
    clearTimeout(this.#timer);
    this.#watcher.disconnect();
    this.#player.dispose();
  }

  /** The screen keeps its own size, and is shrunk to the room that there is for it. */
  #fit() {
    const [width, height] = SCREENS[this.#device];
    this.#devices.show(this.#device);
    setAttribute(this.node, "data-device", this.#device);
    const isBeside = getComputedStyle(this.node).position === "sticky";
    const above =
      this.#screen.getBoundingClientRect().top + (this.node.closest("[data-testid=stMain]")?.scrollTop ?? 0);
    const tallest = isBeside ? Math.max(0.6 * height, innerHeight - above - MARGIN_BELOW) : height;
    const scale = Math.min(1, this.tools.clientWidth / width, tallest / height);
    this.#screen.style.cssText = `--width:${width}px;--height:${height}px;--scale:${scale}`;
    this.#screen.classList.toggle("zv-shrunk", scale < 1);
  }

  /**
   * Drawing a scene takes longer than a frame, so the boxes are painted first.
   * @param {string} stepId
   * @param {Previewed | undefined} data None while Python has said nothing of this step.
   * @param {boolean} isCurrent
   */
  show(stepId, data, isCurrent) {
    setAttribute(this.#screen, "aria-busy", !isCurrent);
    const isThere = Boolean(data) && stepId === this.#stepId;
    this.node.classList.toggle("zv-unready", !isThere);
    clearTimeout(this.#timer);
    if (data && !(isThere && JSON.stringify(data) === JSON.stringify(this.#data)))
      this.#timer = setTimeout(() => this.#draw(stepId, data), 30);
  }

  /**
   * @param {string} stepId
   * @param {Previewed} data
   */
  #draw(stepId, data) {
    const [before, isSameStep] = [this.#data?.scene.words, stepId === this.#stepId];
    [this.#data, this.#stepId] = [data, stepId];
    this.node.classList.remove("zv-unready");
    const lesson = { reference: stepId, id: "", title: "", ours: false, stops: [data.stop] };
    const { words } = data.scene;
    const places = [{ number: 0, part: 0, answer: "" }];
    for (let next; (next = placeAfter(lesson, places[places.length - 1], 1)); ) places.push(next);
    const last = places[places.length - 1];
    if (last.answer) places.push(...words.options.map((_, option) => ({ ...last, answer: String(option) })));

    // It turns to the words that were just typed.
    const wordsAt = (/** @type {typeof words} */ all, /** @type {typeof last} */ { part, answer }) =>
      JSON.stringify(
        answer
          ? [all.answer, all.replies[Number(answer)]]
          : [all.parts[part], part === all.parts.length - 1 && [all.question, all.options]],
      );
    const kept = places.find((place) => JSON.stringify(place) === JSON.stringify(this.#player.place));
    const typed = places.find((place) => before && wordsAt(words, place) !== wordsAt(before, place));
    this.#judge(lesson, places);
    this.#fit();
    this.#player.show(lesson, (isSameStep && (typed ?? kept)) || places[0], null);
  }

  /**
   * @param {import("../player/player.js").Outline} lesson
   * @param {import("../player/player.js").Place[]} places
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
    const screens = new Intl.ListFormat("en", { type: "disjunction" }).format(
      Object.keys(SCREENS).filter((name) => tooSmall.has(name)),
    );
    const advice =
      "Show fewer things, shorten the words, or put a line of --- into the text to spread it over two presses.";
    setText(
      this.#verdict,
      screens
        ? `This step will not fit ${screens} without scrolling. ${advice}`
        : "This step fits a phone and a projector.",
    );
    this.#verdict.classList.toggle("zv-solved", !screens);
  }
}
