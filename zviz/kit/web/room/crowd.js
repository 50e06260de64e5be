// The class on the projector: each student's Q as a dot, by its selection and its realization.
import { freeLetter } from "../board/building.js";
import { fibersOf, massOf, splitOf } from "../board/split.js";
import { element, Layer, setAttribute, setText, svgElement, svgPath, svgText } from "../common/dom.js";
import { probability, UNITS } from "../common/format.js";
import { TERM_NAMES, tickStep } from "../common/ledger.js";
import { Stage } from "../player/stage.js";

/**
 * @typedef {import("../player/stage.js").Picture} Picture
 * @typedef {Record<string, number[][]>} Boards The Q and P that each phone has reported, and the numbers of its fibers if it regroups.
 */

const WIDTH_MOVERS = ["sliders", "first-slider", "widths", "prior", "regroup"];

/** Whether a student can move its Q, or change its map. */
export const isMovable = (/** @type {Picture | undefined} */ picture) =>
  picture?.kind === "board" &&
  !picture.payload.options.frozen &&
  picture.shows.controls.some((name) => [...WIDTH_MOVERS, "cuts", "symmetrize"].includes(name));

export class Crowd {
  #axes = new Layer();
  #dots = svgElement("g");
  #star = new Layer();
  #svg = svgElement(
    "svg",
    { role: "group", "aria-label": "The class's boards" },
    this.#axes.node,
    this.#star.node,
    this.#dots,
  );
  #caption = element("p", { class: "zv-stage-caption" });
  #box = element("div", {}, this.#svg);
  plot = element("div", { class: "zv-crowd" }, this.#caption, this.#box);
  #stage = new Stage(() => {});
  picked = element("div", { class: "zv-picked-board", hidden: "" }, this.#stage.node);
  /** @type {Map<string, SVGElement>} */
  #drawn = new Map();
  /** @type {Boards} */
  #boards = {};
  /** @type {string[]} Those that have reached an exercise's goal. */
  #solved = [];
  #picture;
  #pick = "";
  #height = 0;
  #watcher = new ResizeObserver(() => this.show(this.#boards));

  /** @param {Picture} picture The scene's own, from which every phone starts. */
  constructor(picture) {
    this.#picture = picture;
    this.#watcher.observe(this.#box);
  }

  dispose() {
    this.#watcher.disconnect();
    this.#stage.dispose();
    for (const node of [this.plot, this.picked]) node.remove();
  }

  /** @param {string} tag */
  #scenarioOf(tag) {
    const { settings, view } = this.#picture.payload;
    const [posterior, prior, fibers] = this.#boards[tag] ?? [settings.scenario.posterior, settings.scenario.prior];
    const labels = [...new Set(/** @type {string[]} */ (view.behaviors))];
    while (fibers && labels.length <= Math.max(...fibers)) labels.push(freeLetter(labels));
    const behaviors = fibers?.map((/** @type {number} */ number) => labels[number]) ?? view.behaviors;
    return { ...settings.scenario, posterior, prior, behaviors, risks: [] };
  }

  /** The most that this scene's controls can reach, so that the axes hold still. */
  #reach(/** @type {{members: number[]}[]} */ fibers, /** @type {number} */ selection) {
    const { prior, posterior } = this.#scenarioOf("");
    const { total } = splitOf({ prior, posterior, fibers });
    if (String(this.#picture.shows.controls) === "regroup" && total > 0 && total < Infinity) return [total, total];
    const widthsMove = this.#picture.shows.controls.some((name) => WIDTH_MOVERS.includes(name));
    const possible = fibers
      .map(({ members }) => members.filter((at) => prior[at] > 0))
      .filter((members) => members.length);
    const inside = possible.map((members) =>
      Math.max(...members.map((at) => Math.log(massOf(prior, members) / prior[at]))),
    );
    if (widthsMove)
      return [Math.max(...possible.map((members) => -Math.log(massOf(prior, members)))), Math.max(...inside)];
    return [3 * selection, possible.reduce((most, members, at) => most + massOf(posterior, members) * inside[at], 0)];
  }

  /** @param {Boards} boards */
  show(boards, solved = this.#solved) {
    [this.#boards, this.#solved] = [boards, solved];
    const { view, settings, options } = this.#picture.payload;
    const fibers = fibersOf(view.behaviors);
    const termsOf = (/** @type {string} */ tag) => {
      const scenario = this.#scenarioOf(tag);
      return splitOf({ ...scenario, fibers: fibersOf(scenario.behaviors) });
    };
    const all = Object.keys(boards).map((tag) => ({ tag, ...termsOf(tag) }));
    const dots = all
      .filter(({ total }) => Number.isFinite(total))
      .map(({ tag, selection, realization }) => ({ tag, at: [selection, realization ?? 0] }));
    const { selection } = termsOf("");
    const hasStar = Number.isFinite(selection);
    const [across, up] = this.#reach(fibers, hasStar ? selection : 0);
    const [widest, highest] = [0, 1].map((axis) => Math.max(0.05, ...dots.map(({ at }) => at[axis])));
    // The upright axis grows in a few steps, and never shrinks.
    this.#height = Math.max(this.#height, [up / 4, up / 2, up].find((end) => end >= highest) ?? highest);
    const ends = [1.04 * Math.max(across, widest), 1.04 * this.#height];
    const infinite = all.length - dots.length;
    const drawn = dots.length
      ? `Each dot is one student's board, and there ${dots.length === 1 ? "is" : "are"} ${dots.length}.${this.#picture.task ? " The large green ones have reached the goal." : ""} Click a dot to see it.`
      : "There is no dot to draw yet.";
    setText(
      this.#caption,
      infinite
        ? `${drawn} An infinite KL cannot be drawn, and ${infinite} ${infinite === 1 ? "student has" : "students have"} one.`
        : drawn,
    );
    const { x, y, em } = this.#drawAxes(ends, settings.unit);
    const isNamed =
      hasStar &&
      !this.#picture.shows.controls.includes("regroup") &&
      ![...options.veiled, ...(settings.veiled ?? [])].some((each) => ["star", "symmetrized"].includes(each));
    this.#star.paint(
      isNamed
        ? [
            svgText("zv-star", x(selection), y(0) + 0.75 * em, "★"),
            svgText("zv-star-name", x(selection) + 1.2 * em, y(0) - 0.5 * em, "Q★"),
          ]
        : [],
    );
    for (const [tag, node] of this.#drawn)
      if (!dots.some((dot) => dot.tag === tag) && this.#drawn.delete(tag)) node.remove();
    for (const { tag, at } of dots) {
      const node = this.#drawn.get(tag) ?? this.#addDot(tag);
      node.style.transform = `translate(${x(at[0])}px, ${y(at[1])}px)`;
      Object.assign(node.dataset, { selection: at[0], realization: at[1] });
      setAttribute(node, "aria-pressed", tag === this.#pick);
      setAttribute(node, "class", solved.includes(tag) ? "zv-has-solved" : "");
    }
    this.#drawPicked();
  }

  /** @param {string} tag */
  #addDot(tag) {
    const onclick = () => {
      this.#pick = this.#pick === tag ? "" : tag;
      this.show(this.#boards);
    };
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) => ["Enter", " "].includes(key) && onclick();
    const node = svgElement("circle", {
      r: "0.36em",
      role: "button",
      tabindex: 0,
      "aria-label": "A student's board",
      onclick,
      onkeydown,
    });
    this.#drawn.set(tag, node);
    this.#dots.append(node);
    return node;
  }

  /**
   * @param {number[]} ends In nats.
   * @param {keyof UNITS} unit
   */
  #drawAxes(ends, unit) {
    const em = parseFloat(getComputedStyle(this.#svg).fontSize) || 16;
    const [left, top, right, bottom] = [
      2.8 * em,
      2 * em,
      Math.max(9 * em, this.#box.clientWidth - em),
      Math.max(6 * em, this.#box.clientHeight - 3.4 * em),
    ];
    const x = (/** @type {number} */ nats) => left + ((right - left) * nats) / ends[0];
    const y = (/** @type {number} */ nats) => bottom - ((bottom - top) * nats) / ends[1];
    const [across, up] = [right - left, 2 * (bottom - top)].map((length, axis) => {
      const step = tickStep(ends[axis] / UNITS[unit], length, em) ?? 1;
      return Array.from({ length: 1 + Math.floor(ends[axis] / UNITS[unit] / step) }, (_, count) => count * step);
    });
    const [xOf, yOf] = [x, y].map((place) => (/** @type {number} */ tick) => place(tick * UNITS[unit]));
    this.#axes.paint([
      svgPath(
        "zv-crowd-grid",
        [
          ...across.map((tick) => `M${xOf(tick)},${top}V${bottom}`),
          ...up.map((tick) => `M${left},${yOf(tick)}H${right}`),
        ].join(""),
      ),
      svgText("zv-selection zv-name", (left + right) / 2, bottom + 3 * em, `behavior selection, in ${unit}`),
      svgText("zv-realization zv-name zv-start", 0, em, `realization, in ${unit}`),
      ...across.map((tick) => svgText("zv-tick", xOf(tick), bottom + 1.5 * em, probability(tick))),
      ...up.map((tick) => svgText("zv-tick zv-end", left - 0.6 * em, yOf(tick) + 0.35 * em, probability(tick))),
    ]);
    return { x, y, em };
  }

  #drawPicked() {
    this.picked.hidden = !(this.#pick in this.#boards);
    this.picked.parentElement?.classList.toggle("zv-has-pick", !this.picked.hidden);
    if (this.picked.hidden) return;
    const pictures = this.#picture.shows.controls.includes("regroup") ? ["map"] : ["prior", "posterior"];
    const shows = { controls: [], pictures, numbers: Object.keys(TERM_NAMES) };
    const state = { scenario: this.#scenarioOf(this.#pick), rule: "hand", recipe: null, veiled: ["z"] };
    this.#stage.show(
      { ...this.#picture, shows, caption: "This is the board of the ringed dot." },
      { state, epoch: "picked", glides: false, grid: undefined },
    );
  }
}
