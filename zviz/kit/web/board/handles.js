// Handles on a mosaic: a wall trades mass between two fibers, a cut between two members of one.
import { Layer, setAttribute, svgPath } from "../common/dom.js";
import { clamp } from "./edits.js";
import { probability } from "../common/format.js";
import { columnsIn } from "./mosaic.js";

const POINTER_STOPS = 200;
const KEY_STEPS = { ArrowRight: 0.01, ArrowUp: 0.01, ArrowLeft: -0.01, ArrowDown: -0.01, PageUp: 0.1, PageDown: -0.1, Home: -1, End: 1 };

/** So that a pointer can land on a round number. */
export const snapped = (value) => Math.round(value * POINTER_STOPS) / POINTER_STOPS;

// Handles are staggered along their lines, so that lines that coincide can be told apart.
function handlesOf({ box, space, masses, locked, ...offered }) {
  const columns = columnsIn(box, space.fibers, masses);
  const walls = columns.slice(1).map((right, k) => ({
    wall: true,
    fibers: [columns[k].label, right.label],
    label: `Wall between ${columns[k].label} and ${right.label}`,
    first: columns[k].members,
    second: right.members,
    x: right.x,
    y: box.y + (box.height * (k + 1)) / columns.length,
    line: `M${right.x},${box.y}v${box.height}`,
    extent: box.width,
    value: columns[k].mass,
    limit: columns[k].mass + right.mass,
    scale: 1,
    usable: !locked && columns[k].mass + right.mass > 0,
  }));
  const cuts = columns.flatMap(({ label, cells, x, width, mass }) =>
    cells.slice(1).map((lower, j) => ({
      fibers: [label],
      label: `Cut between ${space.names[cells[j].index]} and ${space.names[lower.index]}`,
      first: [cells[j].index],
      second: [lower.index],
      x: x + (width * (j + 1)) / cells.length,
      y: lower.y,
      line: `M${x},${lower.y}h${width}`,
      extent: box.height,
      value: cells[j].height / box.height,
      limit: (cells[j].height + lower.height) / box.height,
      scale: mass,
      usable: cells[j].height + lower.height > 0,
    })),
  );
  return [...(offered.walls ? walls : []), ...(offered.cuts ? cuts : [])];
}

const knobRadius = ({ em, handlesOnDemand, box }) => em * (handlesOnDemand || box?.width < 9 * em ? 0.42 : 0.58);
const knobSize = ({ wall }, radius) => (wall ? { width: 1.6 * radius, height: 3.6 * radius } : { width: 2 * radius, height: 2 * radius });

/** Where they lie, so that labels can keep clear of them. */
export const knobsOf = (scene) => handlesOf(scene).filter(({ usable }) => usable).map((handle) => ({ x: handle.x, y: handle.y, ...knobSize(handle, knobRadius(scene) + 1.5) }));

function knobShape(handle, number, radius, offered) {
  const { wall, x, y } = handle;
  const { width, height } = knobSize(handle, radius);
  return {
    tag: "rect",
    class: `zv-knob ${wall ? "zv-wall" : "zv-cut"}${offered ? "" : " zv-idle"}`,
    x: x - width / 2,
    y: y - height / 2,
    width,
    height,
    rx: width / 2,
    display: handle.usable ? "inline" : "none",
    tabindex: 0,
    role: "slider",
    "data-handle": number,
    "aria-label": handle.label,
    "aria-orientation": wall ? "horizontal" : "vertical",
    "aria-valuemin": 0,
    "aria-valuemax": 1,
    "aria-valuenow": handle.value,
    "aria-valuetext": probability(handle.value),
  };
}

export class Handles {
  #lines = new Layer();
  #knobs = new Layer();
  #handles = [];
  #drag = null;
  #scene = null;
  // The labels of the fiber under the mouse, and of the one last tapped, focused or picked.
  #hovered = null;
  #used = null;

  /** `gesture` has move(control, {first, second, amount}), finish() and finishSoon(). */
  constructor(svg, gesture) {
    svg.append(this.#lines.node, this.#knobs.node);
    const move = (handle, value) => {
      const { label, first, second, limit, scale } = handle;
      gesture.move(label, { first, second, amount: value >= limit ? 1 : clamp(value, 0, 1) * scale });
    };
    const along = (handle, event) => (handle.wall ? event.clientX : event.clientY) / handle.extent;
    const release = () => {
      if (this.#drag) gesture.finish();
      this.#drag = null;
    };
    svg.addEventListener("pointerdown", (event) => {
      const number = event.target.dataset.handle;
      if (!number || event.button !== 0) return;
      event.preventDefault();
      gesture.hold();
      const handle = this.#handles[number];
      this.#drag = { handle, start: along(handle, event) };
      this.use(handle.fibers.find((label) => label === this.#fiberAt(svg, event)) ?? handle.fibers[0]);
      svg.setPointerCapture(event.pointerId);
      this.#knobs.node.children[number].focus({ preventScroll: true, focusVisible: false });
    });
    svg.addEventListener("pointermove", (event) => {
      if (!this.#drag) return this.#hover(event.pointerType === "touch" ? null : this.#fiberAt(svg, event));
      const { handle, start } = this.#drag;
      move(handle, snapped(handle.value + along(handle, event) - start));
    });
    svg.addEventListener("lostpointercapture", release);
    svg.addEventListener("pointerleave", () => this.#hover(null));
    svg.addEventListener("click", (event) => this.use(this.#fiberAt(svg, event) ?? this.#used));
    // On the parent, as a focus listener would put the SVG itself in the tab order.
    svg.parentNode.addEventListener("focusin", ({ target }) => {
      const fibers = this.#handles[target.dataset.handle]?.fibers;
      if (fibers) this.use(fibers.includes(this.#inUse) ? this.#inUse : fibers[0]);
    });
    // touch-action does not reach inside an SVG, and a scroll would cancel the drag.
    svg.addEventListener("touchstart", (event) => event.target.dataset.handle && event.preventDefault(), { passive: false });
    svg.addEventListener("keydown", (event) => {
      const handle = this.#handles[event.target.dataset.handle];
      const step = KEY_STEPS[event.key];
      if (event.key === "Tab") gesture.finish(); // which brings back the handles that it may go to
      if (!handle || !step) return;
      event.preventDefault();
      // A cut follows the arrow, and down gives the upper cell more.
      const flipped = !handle.wall && ["ArrowUp", "ArrowDown"].includes(event.key);
      move(handle, Number((handle.value + (flipped ? -step : step)).toFixed(12)));
      gesture.finishSoon();
    });
  }

  get #inUse() {
    return this.#hovered ?? this.#used;
  }

  /** On a crowded board, offer the handles of the fiber with this label. */
  use(label) {
    [this.#hovered, this.#used] = [null, label];
    this.#refresh();
  }

  #hover(label) {
    if (label === this.#hovered) return;
    this.#hovered = label;
    this.#refresh();
  }

  #refresh() {
    if (this.#scene?.handlesOnDemand) this.show(this.#scene);
  }

  #fiberAt(svg, { target, clientX, clientY }) {
    if (!this.#scene?.handlesOnDemand || !this.#scene.box) return null;
    // A knob can be wider than its column.
    if (target.matches(".zv-knob")) return this.#inUse;
    const { box, space, masses } = this.#scene;
    const { left, top } = svg.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    if (x < box.x || y < box.y || y > box.y + box.height) return null;
    return columnsIn(box, space.fibers, masses).find((column) => x < column.x + column.width)?.label ?? null;
  }

  show(scene) {
    const { space, picked, handlesOnDemand } = scene;
    if (picked >= 0 && picked !== this.#scene?.picked) this.#used = space.fibers[picked].label;
    this.#scene = scene;
    // While something moves, a crowd of knobs would cost the frame rate and hide the picture.
    const resting = scene.moving && handlesOnDemand;
    const focused = Number(document.activeElement.dataset.handle ?? -1);
    for (const { node } of [this.#knobs, this.#lines]) setAttribute(node, "display", resting && focused < 0 ? "none" : "inline");
    if (resting && focused < 0) return;
    this.#handles = scene.frozen ? [] : handlesOf(scene);
    const radius = knobRadius(scene);
    const offered = ({ fibers }) => !handlesOnDemand || fibers.includes(this.#inUse);
    const knob = (handle, number) =>
      resting && number !== focused ? { tag: "rect", display: "none" } : knobShape(handle, number, radius, resting || offered(handle));
    this.#knobs.paint(this.#handles.map(knob));
    if (scene.moving) return;
    this.#lines.paint(
      this.#handles.map((handle, number) => ({
        ...svgPath(`zv-grip ${handle.wall ? "zv-wall" : "zv-cut"}`, handle.usable && offered(handle) ? handle.line : ""),
        "data-handle": number,
      })),
    );
  }
}
