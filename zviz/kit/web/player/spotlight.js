// What a symbol stands for, drawn over the mosaics. The map and the bar are lit by live_words.css.
import { columnsIn } from "../board/mosaic.js";
import { svgPath, svgRect } from "../common/dom.js";

/** @type {Record<string, string[]>} What is drawn for a part, and on which mosaics. */
const SPOTS = {
  configurations: ["cells", "prior", "posterior"],
  map: ["arrows", "prior", "posterior"],
  fibers: ["columns", "prior", "posterior"],
  behaviors: ["columns", "prior", "posterior"],
  prior: ["whole", "prior"],
  posterior: ["whole", "posterior"],
  symmetrized: ["whole", "symmetrized"],
  total: ["whole", "prior", "posterior"],
  widths: ["widths", "posterior"],
  "prior-widths": ["widths", "prior"],
  selection: ["widths", "prior", "posterior"],
  cuts: ["cuts", "posterior"],
  "prior-cuts": ["cuts", "prior"],
  realization: ["cuts", "prior", "posterior"],
  z: ["cuts", "prior", "posterior"],
};

/** @typedef {import("../board/sketch.js").Box & {isNamedAbove: boolean}} SpotBox */
/** @typedef {import("../board/areas.js").Column} SpotColumn */
/** @typedef {(box: SpotBox, columns: SpotColumn[], em: number) => object[]} Spot */

/**
 * An arrow along one axis, with a head at its end or at both.
 * @param {number[]} start
 * @param {number[]} end
 * @param {number} em
 */
function spotArrow([x, y], [toX, toY], em, hasTwoHeads = true) {
  const length = Math.hypot(toX - x, toY - y);
  if (length < 4) return "";
  const size = Math.min(0.5 * em, length / 3) / length;
  const [a, b] = [size * (toX - x), size * (toY - y)];
  const head = (/** @type {number} */ way) =>
    `m${way * (b - a)},${way * (-a - b)}l${way * (a - b)},${way * (a + b)}l${way * (-a - b)},${way * (a - b)}`;
  return `M${x},${y}L${toX},${toY}${head(1)}${hasTwoHeads ? `M${x},${y}${head(-1)}` : ""}`;
}

const cellsIn = (/** @type {SpotColumn[]} */ columns) =>
  columns.flatMap(({ x, width, cells }) =>
    cells.filter(({ height }) => height > 0).map(({ y, height }, at) => ({ x, y, width, height, at })),
  );

const spotOutline = (/** @type {import("../board/sketch.js").Box} */ { x, y, width, height }) =>
  svgRect("zv-spot", x + 3, y + 3, Math.max(0, width - 6), Math.max(0, height - 6));

/** @type {Record<string, Spot>} */
const SPOTLIGHTS = {
  whole: (box) => [spotOutline(box)],
  cells: (_, columns) => cellsIn(columns).map(spotOutline),
  columns: (box, columns) => columns.map(({ x, width }) => spotOutline({ ...box, x, width })),
  widths: ({ y }, columns, em) =>
    columns.map(({ x, width }) => svgPath("zv-spot-arrow zv-selection", spotArrow([x + 4, y], [x + width - 4, y], em))),
  cuts: (_, columns, em) =>
    cellsIn(columns).map(({ x, y, width, height }) => {
      const across = x + Math.min(0.75 * em, width / 2);
      return svgPath("zv-spot-arrow zv-realization", spotArrow([across, y + 4], [across, y + height - 4], em));
    }),
  // From each cell to the edge of the mosaic at which its behavior is named.
  arrows: (box, columns, em) =>
    cellsIn(columns).map(({ x, y, width, height, at }) => {
      const across = x + width * (at % 2 ? 0.86 : 0.14);
      const edge = box.y + (box.isNamedAbove ? -0.3 * em : box.height + 0.3 * em);
      return svgPath("zv-spot-arrow", spotArrow([across, y + height / 2], [across, edge], em, false));
    }),
};

/**
 * @param {string} part
 * @param {Record<string, any>} scene
 * @param {{boxes: Record<string, any> | null, em: number}} mosaics
 */
export function spotShapes(part, scene, { boxes, em }) {
  const [kind, ...on] = SPOTS[part] ?? [];
  return on.flatMap((which) => {
    const box = boxes?.[which] && { ...boxes[which], isNamedAbove: scene.hasAreas };
    return box && scene[which] ? SPOTLIGHTS[kind](box, columnsIn(box, scene.space.fibers, scene[which]), em) : [];
  });
}
