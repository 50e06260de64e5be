// One distribution as shapes: a column per fiber, as wide as its mass, cut by the conditional.
// Cells of one color share a path, as a frame costs by the number of elements that change.
import { svgPath, svgRect, svgText } from "../common/dom.js";
import { probability } from "../common/format.js";
import { linesWithin } from "../common/ruler.js";
import { massOf } from "./split.js";

const TINTS = 8;
const FILLS = [...Array.from({ length: TINTS }, (_, k) => `zv-tint-${k}`), "zv-lumped", "zv-ruled-out"];

export const tintOf = (fiber, position) => (fiber.lumped ? "zv-lumped" : FILLS[(fiber.tint ?? position) % TINTS]);

export const LINE_HEIGHT = 1.15; // in ems

// In a crowded space only the large cells are labelled, and numbers wait for a drag to end.
const CROWDED = 12;
const LARGE = 0.06;

export const isCrowded = (space) => space.names.length > CROWDED;

/** Where each column and cell of `masses` falls inside `box`. */
export function columnsIn(box, fibers, masses) {
  let x = box.x;
  return fibers.map((fiber) => {
    const mass = massOf(masses, fiber.members);
    let y = box.y;
    const cells = fiber.members.map((index) => {
      const cell = { index, y, height: mass > 0 ? (box.height * masses[index]) / mass : 0 };
      y += cell.height;
      return cell;
    });
    const column = { ...fiber, mass, cells, x, width: box.width * mass };
    x += column.width;
    return column;
  });
}

export const pixels = (value) => Math.round(value * 10) / 10;

/** A cell's whole name, wrapped or else upright, and its mass if there is room. */
function cellLabels({ name, value, x, y, width, height, em, ruler }) {
  const [across, down] = [(width - 4) / em, height / em];
  const lines = linesWithin(name, { room: across, rows: Math.floor(down / LINE_HEIGHT) }, ruler);
  if (!lines.length) {
    const upright = linesWithin(name, { room: down - 1, rows: Math.floor(width / em / LINE_HEIGHT) }, ruler);
    return upright.map((line, row) => ({
      ...svgText("zv-name", x, y + (0.35 + (row - (upright.length - 1) / 2) * LINE_HEIGHT) * em, line),
      transform: `rotate(-90 ${x} ${y})`,
    }));
  }
  // The mass needs room to clear the knobs above and below.
  const numbered = value && down > 2.65 + lines.length * LINE_HEIGHT && ruler(value) <= across;
  const texts = numbered ? [...lines, value] : lines;
  return texts.map((text, row) => svgText(row < lines.length ? "zv-name" : "zv-mass", x, y + (0.35 + (row - (texts.length - 1) / 2) * LINE_HEIGHT) * em, text));
}

export function mosaicShapes({ box, columns, space, masses, prior, em, ruler, picked, numbered }) {
  const crowded = isCrowded(space);
  const areas = new Map(FILLS.flatMap((fill) => [[fill, ""], [`${fill} zv-lighter`, ""]]));
  const labels = [];
  let [walls, cuts] = ["", ""];

  columns.forEach(({ cells, x, width }, k) => {
    const [left, span, middle] = [x, width, x + width / 2].map(pixels);
    if (x > box.x && width > 0) walls += `M${left},${box.y}v${box.height}`;
    cells.forEach(({ index, y, height }, j) => {
      // A cut stays in sight where it lies on an edge.
      if (j > 0 && width > 0) cuts += `M${left},${pixels(y)}h${span}`;
      if (height === 0) return;
      const ruledOut = prior[index] === 0;
      const fill = (ruledOut ? "zv-ruled-out" : tintOf(columns[k], k)) + (j % 2 ? " zv-lighter" : "");
      const top = `M${left},${pixels(y)}h${span}`;
      areas.set(fill, `${areas.get(fill)}${top}v${pixels(height)}H${left}z`);
      if (crowded && masses[index] < LARGE) return;
      const name = `${ruledOut ? "∞ " : ""}${space.names[index]}`;
      const value = numbered ? probability(masses[index]) : "";
      labels.push(...cellLabels({ name, value, x: middle, y: pixels(y + height / 2), width, height, em, ruler }));
    });
  });

  const fine = crowded || columns.length > 5 ? " zv-fine" : "";
  const outline = columns[picked];
  return [
    ...[...areas].map(([fill, d]) => svgPath(`zv-cell ${fill}`, d)),
    svgPath(`zv-cuts${fine}`, cuts),
    svgPath(`zv-walls${fine}`, walls),
    svgRect("zv-frame", box.x, box.y, box.width, box.height),
    svgRect("zv-picked", outline?.x ?? 0, box.y, outline?.width ?? 0, box.height),
    ...labels,
  ];
}
