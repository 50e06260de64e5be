// The layer above a Plotly chart, on which its moving marks are drawn and its handle is dragged.
import { Layer, element, svgElement } from "../common/dom.js";
import { isCrowd } from "./figure.js";
import { STRIPE_SPACING, shapesOf } from "./marks.js";

const DRAG_PIXELS = 3;
const FINGER_PIXELS = 44;

/** @typedef {import("./figure.js").Chart} Chart */
/** @typedef {import("./marks.js").Scale} Scale */

let overlayCount = 0;

/** One cut for all shapes, as each cut has its cost in every frame. */
const cropped = (/** @type {Layer} */ { node }) => svgElement("g", { class: "zv-cropped" }, node);
/** Dots and labels lie on top, and may reach past the axes. */
const staysWhole = (/** @type {import("./marks.js").Mark} */ { kind }) => kind === "dots" || kind === "label";

export class Overlay {
  #id = `zv-overlay-${++overlayCount}`;
  #crop = svgElement("rect");
  #definitions = svgElement("defs");
  #marks = new Layer();
  #whole = new Layer();
  #carried = new Layer();
  #svg = svgElement(
    "svg",
    { class: "zv-moving", "aria-hidden": true },
    this.#definitions,
    cropped(this.#marks),
    this.#whole.node,
    cropped(this.#carried),
  );
  #crowds = new Layer();
  #knob = element("div", { class: "zv-handle", hidden: "" });
  node = element(
    "div",
    { class: "zv-overlay", style: `--crop:url(#${this.#id})` },
    svgElement("svg", { "aria-hidden": true }, this.#crowds.node),
    this.#svg,
    this.#knob,
  );
  /** @type {Scale | null} */
  #scale = null;
  /** @type {Chart | null} */
  #chart = null;
  /** @type {WeakMap<object, import("./marks.js").Shape[]>} */
  #shapes = new WeakMap();
  /** @type {{x: number, y: number, onKnob: boolean, moved: boolean} | null} */
  #press = null;

  /** @param {(point: number[]) => void} onPlace */
  constructor(onPlace) {
    const { node } = this;
    node.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
      if (event.button || !this.#pointAt(event).every(Number.isFinite)) return;
      this.#press = { x: event.clientX, y: event.clientY, onKnob: event.target === this.#knob, moved: false };
      node.setPointerCapture(event.pointerId);
    });
    node.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => {
      const press = this.#press;
      // Away from the handle, a finger that moves is scrolling.
      if (!press || (event.pointerType === "touch" && !press.onKnob)) return;
      press.moved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PIXELS;
      if (press.moved) this.#carry(event);
    });
    node.addEventListener("pointerup", (/** @type {PointerEvent} */ event) => {
      if (this.#press) onPlace(this.#carry(event));
      this.#press = null;
    });
    node.addEventListener("pointercancel", () => {
      this.#press = null;
      this.#putDown();
    });
  }

  /**
   * @param {Chart} chart
   * @param {Scale["box"]} box Where Plotly has put the axes.
   * @param {number} zoom
   */
  rescale({ layout: { axes }, still }, box, zoom) {
    const [x, y] = axes.map(({ range, log }, axis) => {
      const [low, high] = (range ?? [0, 1]).map((end) => (log ? Math.log(end) : end));
      const [start, length] = axis ? [box.y + box.height, -box.height] : [box.x, box.width];
      return (/** @type {number} */ value) => start + (length * ((log ? Math.log(value) : value) - low)) / (high - low);
    });
    for (const [name, value] of Object.entries(box)) this.#crop.setAttribute(name, value);
    this.#definitions.replaceChildren(svgElement("clipPath", { id: this.#id }, this.#crop));
    const scale = { x, y, box, zoom, stripes: (/** @type {string} */ color) => this.#stripes(color, zoom) };
    [this.#scale, this.#shapes] = [scale, new WeakMap()];
    this.#crowds.paint(still.filter(isCrowd).flatMap((mark) => shapesOf(mark, scale)));
  }

  /** @param {Chart} chart */
  show(chart) {
    const scale = this.#scale;
    if (!scale) return;
    if (chart !== this.#chart && !this.#press) this.#putDown();
    this.#chart = chart;
    this.#marks.paint(chart.moving.flatMap((mark) => (staysWhole(mark) ? [] : this.#shapesOf(mark, scale))));
    this.#whole.paint(chart.moving.filter(staysWhole).flatMap((mark) => this.#shapesOf(mark, scale)));
    this.node.classList.toggle("zv-placing", chart.handle !== null);
    this.#knob.toggleAttribute("hidden", !chart.handle);
    if (!chart.handle) return;
    const { center, marks } = chart.handle;
    const wide = 2 * Math.max(...marks.flatMap(({ x, y }) => [...x, ...y])) * (scale.x(1) - scale.x(0));
    const size = `${Math.max(FINGER_PIXELS, Math.min(wide, scale.box.width / 2))}px`;
    Object.assign(this.#knob.style, {
      translate: `calc(${scale.x(center[0])}px - 50%) calc(${scale.y(center[1])}px - 50%)`,
      width: size,
      height: size,
    });
  }

  /**
   * @param {import("./marks.js").Mark} mark
   * @param {Scale} scale
   */
  #shapesOf(mark, scale) {
    const shapes = this.#shapes.get(mark) ?? shapesOf(mark, scale);
    this.#shapes.set(mark, shapes);
    return shapes;
  }

  /** @type {(color: string, zoom: number) => string} */
  #stripes(color, zoom) {
    const id = `${this.#id}-${color.replace(/\W/g, "")}`;
    if (!document.getElementById(id)) {
      const size = STRIPE_SPACING * zoom;
      const stripe = svgElement("rect", { width: 0.15 * size, height: size, style: `fill:${color}` });
      this.#definitions.append(
        svgElement(
          "pattern",
          { id, width: size, height: size, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
          stripe,
        ),
      );
    }
    return `url(#${id})`;
  }

  /** In the chart's own units, which are linear where there is a handle. NaN outside the axes. */
  #pointAt(/** @type {{clientX: number, clientY: number}} */ { clientX, clientY }) {
    if (!this.#scale || !this.#chart?.handle) return [NaN];
    const { left, top } = this.node.getBoundingClientRect();
    const { axes } = this.#chart.layout;
    return [this.#scale.x, this.#scale.y].map((toPixels, axis) => {
      const value = ((axis ? clientY - top : clientX - left) - toPixels(0)) / (toPixels(1) - toPixels(0));
      return this.#press || Math.abs(value) <= (axes[axis].range?.[1] ?? 0) ? value : NaN;
    });
  }

  /** Draw the handle's marks where the pointer has taken them, and return that place. */
  #carry(/** @type {PointerEvent} */ event) {
    const [scale, handle, press] = [this.#scale, this.#chart?.handle, this.#press];
    if (!scale || !handle || !press) return [];
    const start = this.#pointAt({ clientX: press.x, clientY: press.y });
    const point = this.#pointAt(event).map((value, axis) => {
      const held = press.onKnob && press.moved ? value + handle.center[axis] - start[axis] : value;
      return Math.round(100 * Math.max(-handle.reach, Math.min(handle.reach, held))) / 100;
    });
    this.#carried.paint(handle.marks.flatMap((mark) => this.#shapesOf(mark, scale)));
    this.#carried.node.setAttribute(
      "transform",
      `translate(${scale.x(point[0]) - scale.x(0)},${scale.y(point[1]) - scale.y(0)})`,
    );
    this.node.classList.add("zv-carrying");
    return point;
  }

  #putDown() {
    this.#carried.paint([]);
    this.node.classList.remove("zv-carrying");
  }
}
