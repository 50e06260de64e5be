// The three mosaics P → Q★ → Q, and the arrows that price each step.
import { Layer, element, onResize, setAttribute, svgElement, svgPath, svgRect, svgText } from "./dom.js";
import { divergence, probability } from "./format.js";
import { columnsIn, mosaicShapes } from "./mosaic.js";

const MOSAICS = {
  prior: ["Prior P", "before learning"],
  symmetrized: ["Symmetrized Q★", "Q's widths, P's cuts"],
  posterior: ["Posterior Q", "after learning"],
};

/** Three boxes in a row, or on a phone two small ones above a large Q. */
function arrange(width, em, tallest) {
  const [margin, above, below] = [12, 3.1 * em, 3.3 * em];
  const stacked = width < 40 * em;
  const gap = (stacked ? 5.6 : 6.6) * em;
  const across = stacked ? 2 : 3;
  const side = (width - 2 * margin - (across - 1) * gap) / across;
  const height = stacked ? 0.85 * side : Math.min(1.2 * side, tallest * em);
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
  node = element("div", { class: "zv-pictures" }, this.svg);
  #layers = Object.keys(MOSAICS).map(() => new Layer());
  #captions = new Layer();
  #width = 0;
  #tallest = 0; // in ems
  #scene = null;
  em = 14;
  boxes = null;

  constructor({ redraw, onPick }) {
    this.svg.append(...this.#layers.map((layer) => layer.node), this.#captions.node);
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
  }

  /** `scene` holds the space, its three distributions, the terms and the unit. */
  show(scene) {
    this.#scene = scene;
    if (!this.#width) return;
    const { em } = this;
    const { boxes, gap, height } = arrange(this.#width, em, this.#tallest);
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
      captions.push(svgText("zv-title", middle, box.y - 1.95 * em, title));
      const veiled = scene.veiled?.has(which);
      captions.push(svgText("zv-meaning", middle, box.y - 0.8 * em, veiled ? "" : meaning));
      this.#layers[position].paint(
        scene[which] && !veiled
          ? mosaicShapes({ ...scene, box, em, masses: scene[which] })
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
    return cell && { fiber, name: space.names[cell.index], mass: masses[cell.index] };
  }
}
