// The three mosaics P → Q★ → Q, and the arrows that price each step.
import { OVERHANG, captionShapes } from "./captions.js";
import { Layer, element, onResize, setAttribute, svgElement, svgPath, svgRect, svgText } from "../common/dom.js";
import { divergence, probability } from "../common/format.js";
import { Legend, legendEntries } from "./legend.js";
import { LINE_HEIGHT, columnsIn, isCrowded, mosaicShapes } from "./mosaic.js";
import { namingOf } from "./naming.js";
import { rulerFor } from "../common/ruler.js";

const MOSAICS = {
  prior: ["Prior P", "before learning"],
  symmetrized: ["Symmetrized Q★", "Q's widths, P's cuts"],
  posterior: ["Posterior Q", "after learning"],
};

const LEGEND_HEIGHT = 1.6; // of one line, in ems

function across(width, em) {
  const margin = 12;
  const stacked = width < 40 * em;
  const gap = (stacked ? 5.6 : 6.6) * em;
  const count = stacked ? 2 : 3;
  return { margin, stacked, gap, side: (width - 2 * margin - (count - 1) * gap) / count };
}

/** Three boxes in a row, or on a phone two small ones above a large Q. */
function arrange(width, em, tallest, { rows, explained }) {
  const { margin, stacked, gap, side } = across(width, em);
  const wrapping = (rows - 1) * LINE_HEIGHT;
  const [above, below] = [3.1 * em, (3.3 + wrapping) * em];
  // Long names take their room from the mosaics, so that the board still fits its screen.
  const height = stacked ? 0.85 * side : Math.min(1.2 * side, (tallest - wrapping - (explained ? LEGEND_HEIGHT : 0)) * em);
  const inRow = (place) => ({ x: margin + place * (side + gap), y: above, width: side, height });
  const large = { x: margin + gap, y: 2 * above + height + below, width: 2 * side, height: 1.3 * side };
  const posterior = stacked ? large : inRow(2);
  const boxes = { prior: inRow(0), symmetrized: inRow(1), posterior };
  return { boxes, gap, height: posterior.y + posterior.height + below };
}

function arrowShapes(term, box, gap, em, caption, value) {
  const [x, y, reach] = [box.x - gap / 2, box.y + box.height / 2, gap * 0.3];
  return [
    svgText(`zv-step zv-${term}`, x, y - 1.1 * em, caption),
    svgPath(`zv-arrow zv-${term}`, `M${x - reach},${y}h${2 * reach}m-7,-6l7,6l-7,6`),
    svgText(`${value.length > 7 ? "zv-step" : "zv-price"} zv-${term}`, x, y + 2 * em, value),
  ];
}

export class Pictures {
  svg = svgElement("svg", { role: "group", "aria-label": "Mosaics of P, Q★ and Q" });
  #legend = new Legend();
  node = element("div", { class: "zv-pictures" }, this.svg, this.#legend.node);
  #layers = Object.keys(MOSAICS).map(() => new Layer());
  #footings = Object.keys(MOSAICS).map(() => new Layer());
  #captions = new Layer();
  #width = 0;
  #tallest = 0; // in ems
  #scene = null;
  #named = ""; // the fibers that `naming` was made for
  naming = null;
  ruler = null;
  em = 14;
  boxes = null;

  constructor({ redraw, onPick }) {
    this.svg.append(...[...this.#layers, ...this.#footings, this.#captions].map((layer) => layer.node));
    onResize(this.node, (width) => {
      this.resize(width);
      redraw();
    });
    Object.keys(MOSAICS).forEach((which, position) => {
      const { node } = this.#layers[position];
      node.addEventListener("pointermove", (event) => {
        const cell = this.#cellAt(which, event);
        this.node.title = cell ? `${cell.name} in ${cell.fiber.label}: ${probability(cell.mass)}` : "";
      });
      node.addEventListener("pointerleave", () => (this.node.title = ""));
      node.addEventListener("click", (event) => {
        const cell = this.#cellAt(which, event);
        if (cell) onPick(cell.fiber);
      });
    });
  }

  resize(width) {
    this.#width = width;
    const style = getComputedStyle(this.svg);
    this.em = parseFloat(style.fontSize);
    this.#tallest = Number(style.getPropertyValue("--mosaic-height")) || 16.5;
    this.ruler = rulerFor(this.svg);
    this.#named = "";
  }

  /** Take up a new --mosaic-height. */
  remeasure() {
    this.resize(this.#width);
  }

  configurationAt(event) {
    const position = this.#layers.findIndex(({ node }) => node.contains(event.target));
    return position < 0 ? undefined : this.#cellAt(Object.keys(MOSAICS)[position], event)?.index;
  }

  #name(fibers) {
    const named = JSON.stringify(fibers.map(({ label, tint, lumped }) => [label, tint, lumped]));
    if (named === this.#named) return;
    this.#named = named;
    const room = (across(this.#width, this.em).side + 2 * OVERHANG) / this.em;
    const naming = namingOf(fibers.map(({ label }) => label), room, this.ruler);
    const entries = legendEntries(fibers, naming).filter(({ key }) => key || !naming.complete);
    this.#legend.show(entries);
    this.naming = { ...naming, explained: entries.length > 0 };
  }

  /** `scene` holds the space, its three distributions, the terms and the unit. */
  show(scene) {
    this.#scene = scene;
    if (!this.#width) return;
    const { space } = scene;
    this.#name(space.fibers);
    const { em, ruler, naming } = this;
    const numbered = !(scene.moving && isCrowded(space));
    const { boxes, gap, height } = arrange(this.#width, em, this.#tallest, naming);
    this.boxes = boxes;
    setAttribute(this.svg, "viewBox", `0 0 ${this.#width} ${height}`);
    const price = (term) => (scene.veiled?.has(term) ? "?" : divergence(scene.terms[term], scene.unit));
    const captions = [
      ...arrowShapes("selection", boxes.symmetrized, gap, em, "new widths", price("selection")),
      ...arrowShapes("realization", boxes.posterior, gap, em, "new cuts", price("realization")),
    ];
    Object.entries(MOSAICS).forEach(([which, [title, meaning]], position) => {
      const box = boxes[which];
      const middle = box.x + box.width / 2;
      captions.push(svgText("zv-title", middle, box.y - 1.95 * em, which === "symmetrized" && scene.veiled?.has("star") ? "In between" : title));
      const veiled = scene.veiled?.has(which);
      captions.push(svgText("zv-meaning", middle, box.y - 0.8 * em, veiled ? "" : meaning));
      const masses = veiled ? null : scene[which];
      const mosaic = masses && { ...scene, box, masses, columns: columnsIn(box, space.fibers, masses), em, ruler, naming, numbered };
      const shifting = scene.moving && [scene.editing, "symmetrized"].includes(which);
      this.#footings[position].paint(mosaic ? captionShapes({ ...mosaic, shifting }) : []);
      this.#layers[position].paint(
        mosaic
          ? mosaicShapes(mosaic)
          : [
              svgRect("zv-frame zv-absent", box.x, box.y, box.width, box.height),
              svgText("zv-meaning", middle, box.y + box.height / 2, veiled ? "?" : "undefined"),
            ],
      );
    });
    this.#captions.paint(captions);
  }

  #cellAt(which, { clientX, clientY }) {
    const { space, [which]: masses } = this.#scene;
    if (!masses) return null;
    const { left, top } = this.svg.getBoundingClientRect();
    const fiber = columnsIn(this.boxes[which], space.fibers, masses).find(({ x, width }) => clientX - left < x + width);
    const cell = fiber?.cells.find(({ y, height }) => clientY - top < y + height);
    return cell && { fiber, index: cell.index, name: space.names[cell.index], mass: masses[cell.index] };
  }
}
