// The behavior map: a disc for each configuration, a bag for each fiber, and arrows to the behaviors.
import { Layer, setAttribute, setText, svgElement, svgPath, svgText } from "../common/dom.js";
import { probability } from "../common/format.js";
import { MOST_ROWS } from "./building.js";
import { mapLayout } from "./map_layout.js";
import { glide } from "./morph.js";
import { pixels, tintOf } from "./mosaic.js";
import { SizedPicture } from "./sized.js";
import { circlePath, examShapes, sketchShapes, sketchSize } from "./sketch.js";
import { massOf } from "./split.js";

/**
 * @typedef {import("./sketch.js").Box} Box
 * @typedef {import("./fibers.js").Fiber} Fiber
 * @typedef {{disc: SVGElement, ring: SVGElement}} Discs
 * @typedef {Record<string, any> & {space: {names: string[], fibers: Fiber[]}, prior: number[], posterior: number[]}} MapScene
 */

const MAP_GUTTER = 7.6; // in ems, for the words beside a wide map
const SMALLEST_DASHED = 6; // the radius of a ring, in pixels
const OVERFLOW = 2; // how many times its room a disc may cover in a drag, before all of them shrink

const drawn = (/** @type {Record<string, any>} */ { tag, text, ...attributes }) =>
  svgElement(tag, attributes, ...(text === undefined ? [] : [text]));

/** The lowest of 1, 0.71, 0.5, 0.35, … that is no less than this mass, so that the scale seldom changes. */
const ceilingOf = (/** @type {number} */ mass) => 2 ** (Math.ceil(2 * Math.log2(mass) - 1e-9) / 2);

/**
 * Say what a disc and a ring are, from this point on.
 * @param {number[]} start
 * @param {number[]} step From the disc's line to the ring's.
 * @param {number} em
 */
export const discKeyShapes = ([x, y], [across, down], em) =>
  ["Q", "P"].flatMap((letter, at) => [
    svgPath(at ? "zv-ring" : "zv-disc", circlePath(x + at * across + 0.45 * em, y + at * down - 0.3 * em, 0.4 * em)),
    svgText("zv-fine-print zv-start", x + at * across + 1.2 * em, y + at * down, `area is ${letter}`),
  ]);

export class MapPicture extends SizedPicture {
  #words = new Layer();
  #things = svgElement("g");
  #laidOut = "";
  #size = "";
  /** @type {Discs[]} */
  #ofConfigurations = [];
  /** @type {(Discs & {mass: SVGElement})[]} */
  #ofBehaviors = [];
  /** @type {Map<string, {x: number, y: number}>} Where each configuration stands, by name. */
  #places = new Map();
  #area = 0; // the square of the radius of a mass of 1
  #radii = [0, 0]; // the room for a configuration, and for a behavior
  /** @type {{whole: Box, bag: Box, foot: Box, node: SVGElement}[]} For each fiber, in pixels. */
  units = [];
  /** @type {MapScene} */
  scene = /** @type {any} */ (null);
  isInUse = false; // while a thing is taken, a change of size waits, as it would pull that thing away
  /** Hears that the things have been made anew. */
  onLayout = () => {};

  /** @param {() => void} [redraw] */
  constructor(redraw) {
    super("zv-map", "The behavior map", redraw);
    this.svg.append(this.#words.node, this.#things);
  }

  /** @param {MapScene} scene */
  show(scene) {
    this.scene = scene;
    if (!this.width) return;
    const { space, prior, posterior, moving, trial, sweeping } = scene;
    const { names, fibers } = space;
    if (!moving || sweeping || !this.#laidOut) this.#layOut(scene);
    const sums = [prior, posterior].map((masses) => fibers.map(({ members }) => massOf(masses, members)));
    const heaviest = [[...prior, ...posterior], sums.flat()].map((masses) => Math.max(...masses));
    const fitting = (/** @type {(mass: number) => number} */ room) =>
      Math.min(...heaviest.map((mass, at) => this.#radii[at] ** 2 / room(mass)));
    this.#area =
      moving && !sweeping && this.#area ? Math.min(this.#area, OVERFLOW * fitting(Number)) : fitting(ceilingOf);
    /** @type {(discs: Discs, p: number, q: number) => void} */
    const size = ({ disc, ring }, p, q) => {
      setAttribute(disc, "r", Math.sqrt(this.#area * q).toFixed(2));
      setAttribute(ring, "r", Math.sqrt(this.#area * p).toFixed(2));
      ring.classList.toggle("zv-thin", this.#area * p < SMALLEST_DASHED ** 2);
      disc.classList.toggle("zv-forbidden", q > 0 && p === 0);
    };
    this.#ofConfigurations.forEach((discs, index) => size(discs, prior[index], posterior[index]));
    fibers.forEach(({ behavior }, k) => {
      const members = trial && [...names.keys()].filter((index) => scene.behaviors[index] === behavior);
      const [p, q] = members ? [massOf(prior, members), massOf(posterior, members)] : [sums[0][k], sums[1][k]];
      size(this.#ofBehaviors[k], p, q);
      setText(this.#ofBehaviors[k].mass, probability(q));
      this.units[k].node.classList.toggle("zv-looked-at", k === scene.picked);
    });
  }

  /** Each configuration's disc and ring on the screen, by the distribution that they show. */
  get shapes() {
    const boxesOf = (/** @type {"disc" | "ring"} */ part) =>
      this.#ofConfigurations.map((each) => each[part].getBoundingClientRect());
    return { prior: boxesOf("ring"), posterior: boxesOf("disc") };
  }

  /** @param {MapScene} scene */
  #contents({ space, risks, exam, sketching, isSlide, prior, posterior, regroups }) {
    const riskOf = new Map(risks);
    const rules = exam?.behaviors.flatMap((/** @type {any} */ { rules }) => rules);
    const noteOn = (/** @type {Fiber} */ { behavior, size }, /** @type {number} */ k) => {
      if (exam) return `${exam.behaviors[k].mistakes.length} of ${exam.labels.length} students wrong`;
      if (size) return `${size.toLocaleString("en")} member${size > 1 ? "s" : ""}`;
      return riskOf.has(behavior) ? `risk ${probability(riskOf.get(behavior))}` : "";
    };
    const sketch = space.fibers.find((fiber) => fiber.sketch)?.sketch;
    const examWidth = Math.min(17, (this.#room / this.em - (regroups ? 5 : 0)) / space.fibers.length - 0.8);
    return {
      names: space.names,
      notes: space.names.map((_, index) =>
        isSlide && space.names.length <= 12
          ? `Q ${probability(posterior[index])}, P ${probability(prior[index])}`
          : (rules?.[index].text ?? ""),
      ),
      fibers: space.fibers.map((fiber, k) => ({ ...fiber, note: noteOn(fiber, k) })),
      sketch: exam ? [examWidth, 2.3] : sketch ? sketchSize(sketching, sketch) : [0, 0],
      hasGround: Boolean(regroups),
    };
  }

  get #gutter() {
    return this.width > 48 * this.em ? MAP_GUTTER * this.em : 0;
  }

  get #room() {
    return this.width - this.#gutter - this.em;
  }

  /** @param {MapScene} scene */
  #layOut(scene) {
    const { em, ruler, width, height } = this;
    const contents = this.#contents(scene);
    const wanted = JSON.stringify([{ ...contents, sketch: null }, scene.builds]);
    const isRegrouped = wanted !== this.#laidOut;
    const isResized = String([width, height, em]) !== this.#size;
    if (wanted === this.#laidOut && (!isResized || this.isInUse)) return;
    [this.#laidOut, this.#size] = [wanted, String([width, height, em])];
    const heading = this.#gutter ? 0 : 1.1;
    const layout = mapLayout(contents, { width: this.#room / em, height: height / em - heading, ruler });
    const [left, top] = [
      this.#gutter + em / 2,
      em * heading + Math.max(0, height - em * (heading + layout.height)) / 2,
    ];
    const point = (/** @type {number} */ x, /** @type {number} */ y) => ({
      x: pixels(left + em * x),
      y: pixels(top + em * y),
    });
    const box = (/** @type {Box} */ { x, y, width, height }) => ({
      ...point(x, y),
      width: pixels(em * width),
      height: pixels(em * height),
    });
    const before = this.#places;
    [this.#places, this.#ofConfigurations, this.#ofBehaviors] = [new Map(), [], []];
    this.#radii = [(em * layout.disc) / 2, (em * layout.node) / 2];
    this.units = layout.units.map((unit, k) => {
      const fiber = contents.fibers[k];
      const spots = unit.spots.map((spot) => this.#configuration(scene, spot, point(spot.cx, spot.cy), box(spot)));
      const [bag, center] = [box(unit.bag), point(unit.foot.cx, unit.foot.cy)];
      const node = svgElement(
        "g",
        { class: tintOf(fiber, k), "data-fiber": k },
        drawn({ tag: "rect", class: "zv-bag", ...bag, rx: Math.min(em, bag.width / 3) }),
        ...this.#arrows(
          unit.spots.map(({ cx }) => point(cx, 0).x),
          bag,
          center,
          k === 0 || layout.units.length <= 6,
        ).map(drawn),
        ...spots,
        this.#behavior(
          scene,
          k,
          { ...unit.foot, ...box(unit.foot), cx: center.x, cy: center.y },
          contents,
          layout.isBrief,
        ),
        ...(scene.builds && scene.space.names.length < MOST_ROWS ? [this.#adder(fiber, bag)] : []),
      );
      return { whole: box(unit.whole), bag, foot: box(unit.foot), node };
    });
    const ground = layout.ground ? [this.#ground(scene, box(layout.ground))] : [];
    this.#things.replaceChildren(...this.units.map(({ node }) => node), ...ground);
    this.#words.paint(this.#keyShapes(layout.bands === 1 ? point(0, layout.units[0].foot.cy).y : 0));
    this.frame(Math.max(height, em * (heading + layout.height)));
    if (!scene.moving && isRegrouped)
      this.#ofConfigurations.forEach(({ disc }, index) => {
        const [from, to] = [before, this.#places].map((places) => places.get(scene.space.names[index]));
        if (from && to) glide(/** @type {Element} */ (disc.parentNode), from.x - to.x, from.y - to.y);
      });
    this.onLayout();
  }

  /** @param {number} behaviorsAt How far down the behaviors stand, if they have one row. */
  #keyShapes(behaviorsAt) {
    const { em, width } = this;
    if (!this.#gutter) return discKeyShapes([width / 2 - 5.3 * em, 0.95 * em], [5.8 * em, 0], em);
    const top = this.units[0].bag.y + 1.3 * em;
    const ofBehaviors = ["Behaviors", "the same masses,", "added up"].map((text, row) =>
      svgText(`zv-start ${row ? "zv-fine-print" : "zv-behavior"}`, 0, behaviorsAt + (1.2 * row - 0.6) * em, text),
    );
    return [
      svgText("zv-name zv-start", 0, top, "Configurations"),
      ...discKeyShapes([0, top + 1.3 * em], [0, 1.2 * em], em),
      ...(behaviorsAt ? ofBehaviors : []),
    ];
  }

  /**
   * @param {number[]} starts Where the members stand, across.
   * @param {Box} bag
   * @param {{x: number, y: number}} center The behavior's.
   * @param {boolean} isNamed
   */
  #arrows(starts, bag, center, isNamed) {
    const [from, reach] = [bag.y + bag.height + 2, this.#radii[1] + 1];
    const arrows = [...new Set(starts)].map((x) => {
      const tip = {
        x: center.x + Math.max(-0.8, Math.min(0.8, (x - center.x) / bag.width)) * reach,
        y: center.y - reach,
      };
      const angle = Math.atan2(tip.y - from, tip.x - x);
      const barb = (/** @type {number} */ turn) =>
        `${pixels(tip.x - 6 * Math.cos(angle + turn))},${pixels(tip.y - 6 * Math.sin(angle + turn))}`;
      return `M${x},${from}L${pixels(tip.x)},${pixels(tip.y)}M${barb(0.45)}L${pixels(tip.x)},${pixels(tip.y)}L${barb(-0.45)}`;
    });
    const outermost = (Math.max(...starts) + center.x + (starts.length > 1 ? reach / 2 : 0)) / 2;
    const name = svgText("zv-beta", outermost + this.em, (from + center.y - reach) / 2 + 0.55 * this.em, "β");
    return [svgPath("zv-map-arrows", arrows.join("")), ...(isNamed ? [name] : [])];
  }

  /**
   * @param {{x: number, y: number}} center
   * @returns {Discs}
   */
  #discs({ x, y }) {
    const circle = (/** @type {string} */ kind) => svgElement("circle", { class: kind, cx: x, cy: y });
    return { disc: circle("zv-disc"), ring: circle("zv-ring") };
  }

  /**
   * @param {MapScene} scene
   * @param {import("./map_layout.js").Spot} spot
   * @param {{x: number, y: number}} center
   * @param {Box} box
   */
  #configuration({ space, regroups }, { index, lines }, center, box) {
    const [name, discs] = [space.names[index], this.#discs(center)];
    const written =
      this.ruler(name) &&
      lines.map((text, row) => {
        const isNote = row > 0 && row === lines.length - 1 && !name.endsWith(text.replace("…", ""));
        return svgText(
          isNote ? "zv-fine-print" : "zv-name",
          center.x,
          center.y + this.#radii[0] + (0.95 + 1.1 * row) * this.em,
          text,
        );
      });
    this.#ofConfigurations[index] = discs;
    this.#places.set(name, center);
    return svgElement(
      "g",
      {
        class: "zv-thing",
        "data-configuration": name,
        "data-index": index,
        ...(regroups && { role: "button", tabindex: 0, "aria-label": `Configuration ${name}` }),
      },
      drawn({ tag: "rect", class: "zv-reach", ...box, rx: 0.5 * this.em }),
      drawn(svgPath("zv-pin", circlePath(center.x, center.y, 1.3))),
      discs.disc,
      discs.ring,
      ...(written || []).map(drawn),
    );
  }

  /**
   * @param {MapScene} scene
   * @param {number} k
   * @param {import("./map_layout.js").Unit["foot"]} foot In pixels.
   * @param {{fibers: (Fiber & {note: string})[], sketch: number[]}} contents
   * @param {boolean} isBrief
   */
  #behavior(
    { regroups, exam, sketching },
    k,
    { cx, cy, lines, note: noted, ...box },
    { fibers, sketch: size },
    isBrief,
  ) {
    const [{ em }, fiber, discs] = [this, fibers[k], this.#discs({ x: cx, y: cy })];
    const baseline = (/** @type {number} */ row) => cy + this.#radii[1] + (1 + 1.1 * row) * em;
    const mass = drawn(svgText("zv-behavior-mass", cx, baseline(lines.length), ""));
    const rows = lines.length + Number(!isBrief);
    const area = {
      x: cx - (em * size[0]) / 2,
      y: baseline(rows - 1) + 0.45 * em,
      width: em * size[0],
      height: em * size[1],
    };
    const sketch = exam
      ? examShapes(exam, exam.behaviors[k], area, tintOf(fiber, k))
      : fiber.sketch
        ? sketchShapes(fiber.sketch, sketching, area)
        : [];
    const note = svgText("zv-fine-print", cx, baseline(rows) + (size[1] && size[1] + 0.3) * em, noted);
    this.#ofBehaviors[k] = { ...discs, mass };
    return svgElement(
      "g",
      {
        class: "zv-thing zv-sum",
        "data-behavior": fiber.behavior,
        ...(regroups && { role: "button", tabindex: 0, "aria-label": `Behavior ${fiber.label}` }),
      },
      drawn({ tag: "rect", class: "zv-reach", ...box, rx: 0.5 * em }),
      discs.disc,
      discs.ring,
      ...[...lines.map((text, row) => svgText("zv-behavior", cx, baseline(row), text)), ...sketch].map(drawn),
      ...(isBrief ? [] : [mass]),
      drawn(note),
    );
  }

  /**
   * @param {Fiber} fiber
   * @param {Box} bag
   */
  #adder({ label }, bag) {
    const [x, y, r] = [bag.x + bag.width - 0.3 * this.em, bag.y + 0.1 * this.em, 0.75 * this.em];
    return svgElement(
      "g",
      { class: "zv-adder", role: "button", tabindex: 0, "aria-label": `Add a configuration to ${label}` },
      drawn(svgPath("zv-reach", circlePath(x, y, 1.6 * r))),
      drawn(svgPath("zv-badge", `${circlePath(x, y, r)}M${x - r / 2},${y}h${r}M${x},${y - r / 2}v${r}`)),
    );
  }

  /**
   * @param {MapScene} scene
   * @param {Box} box
   */
  #ground({ builds }, box) {
    const lines = [...(builds ? ["+"] : []), "new", "behavior"];
    const middle = box.y + box.height / 2 + (0.35 - 0.5 * (lines.length - 1)) * this.em;
    return svgElement(
      "g",
      { class: "zv-ground", role: "button", tabindex: 0, "aria-label": "A new behavior" },
      drawn({ tag: "rect", class: "zv-bag", ...box, rx: this.em }),
      ...lines.map((text, row) =>
        drawn(
          svgText(text === "+" ? "zv-title" : "zv-fine-print", box.x + box.width / 2, middle + row * this.em, text),
        ),
      ),
    );
  }
}
