// One distribution as shapes: a column per fiber, as wide as its mass, cut by the conditional.
// Cells of one color share a path, as a frame costs by the number of elements that change.
import { svgPath, svgRect, svgText } from "./dom.js";
import { probability, shortened } from "./format.js";
import { massOf } from "./split.js";

const TINTS = 8;
const FILLS = [...Array.from({ length: TINTS }, (_, k) => `zv-tint-${k}`), "zv-lumped", "zv-ruled-out"];

export const tintOf = ({ tint, lumped }, position) => (lumped ? "zv-lumped" : FILLS[(tint ?? position) % TINTS]);

// In ems. Measuring each label would force a layout in mid-drag.
const LETTER_WIDTH = 0.56;
const DIGIT_WIDTH = 0.51;

// In a crowded space only the large cells are labelled, and numbers wait for a drag to end.
const CROWDED = 12;
const LARGE = 0.06;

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

export function mosaicShapes({ box, space, masses, prior, em, picked, moving }) {
  const columns = columnsIn(box, space.fibers, masses);
  const crowded = masses.length > CROWDED;
  const fitted = (text, width) => {
    const room = Math.floor((width - 4) / (em * LETTER_WIDTH));
    if (text.length <= room) return text;
    return room >= 4 && !text.startsWith("×") ? shortened(text, room) : "";
  };
  const number = (mass, width) => {
    const text = crowded && moving ? "" : probability(mass);
    return text.length * em * DIGIT_WIDTH <= width ? text : "";
  };
  const areas = new Map(FILLS.flatMap((fill) => [[fill, ""], [`${fill} zv-lighter`, ""]]));
  const [footings, labels] = [[], []];
  let [walls, cuts] = ["", ""];

  columns.forEach(({ label, mass, cells, x, width, lumped }, k) => {
    const [left, span, middle] = [x, width, x + width / 2].map(pixels);
    if (x > box.x && width > 0) walls += `M${left},${box.y}v${box.height}`;
    cells.forEach(({ index, y, height }, j) => {
      if (height === 0) return;
      const ruledOut = prior[index] === 0;
      const fill = (ruledOut ? "zv-ruled-out" : tintOf(columns[k], k)) + (j % 2 ? " zv-lighter" : "");
      const top = `M${left},${pixels(y)}h${span}`;
      areas.set(fill, `${areas.get(fill)}${top}v${pixels(height)}H${left}z`);
      if (y > box.y) cuts += top;
      if (crowded && masses[index] < LARGE) return;
      const name = fitted(`${ruledOut ? "∞ " : ""}${space.names[index]}`, width);
      if (!name || height < 1.2 * em) return;
      // Two lines need room to clear the knobs above and below them.
      const value = height > 3.8 * em ? number(masses[index], width) : "";
      const center = pixels(y + height / 2);
      labels.push(svgText("zv-name", middle, center + (value ? -0.25 : 0.35) * em, name));
      if (value) labels.push(svgText("zv-mass", middle, center + 0.95 * em, value));
    });
    const name = fitted(lumped && fitted(label, width) !== label ? "rest" : label, width);
    if (!name) return;
    const below = box.y + box.height;
    footings.push(svgText("zv-behavior", middle, below + 1.6 * em, name));
    const value = number(mass, width);
    if (value) labels.push(svgText("zv-behavior-mass", middle, below + 2.75 * em, value));
  });

  const fine = crowded || columns.length > 5 ? " zv-fine" : "";
  const outline = columns[picked];
  return [
    ...[...areas].map(([fill, d]) => svgPath(`zv-cell ${fill}`, d)),
    svgPath(`zv-cuts${fine}`, cuts),
    svgPath(`zv-walls${fine}`, walls),
    svgRect("zv-frame", box.x, box.y, box.width, box.height),
    svgRect("zv-picked", outline?.x ?? 0, box.y, outline?.width ?? 0, box.height),
    ...footings,
    ...labels,
  ];
}
