// One distribution as shapes: a column per fiber, as wide as its mass, cut by the conditional.
import { svgPath, svgRect, svgText } from "./dom.js";
import { probability } from "./format.js";
import { massOf } from "./split.js";

export const TINTS = 4;
// In ems. Measuring each label would force a layout in mid-drag.
const LETTER_WIDTH = 0.56;
const DIGIT_WIDTH = 0.51;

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

export function mosaicShapes({ box, space, masses, prior, em, picked }) {
  const columns = columnsIn(box, space.fibers, masses);
  const fitted = (text, width) => {
    const room = Math.floor((width - 4) / (em * LETTER_WIDTH));
    const letters = [...text];
    if (letters.length <= room) return text;
    return room >= 4 ? `${letters.slice(0, room - 1).join("")}…` : "";
  };
  const whole = (text, width) => (text.length * em * DIGIT_WIDTH <= width ? text : "");
  const [areas, labels] = [[], []];
  let [walls, cuts] = ["", ""];

  columns.forEach(({ label, mass, cells, x, width, lumped }, k) => {
    const middle = x + width / 2;
    if (x > box.x && width > 0) walls += `M${x},${box.y}v${box.height}`;
    cells.forEach(({ index, y, height }, j) => {
      const ruledOut = masses[index] > 0 && prior[index] === 0;
      const fill = ruledOut ? "zv-ruled-out" : lumped ? "zv-lumped" : `zv-tint-${k % TINTS}`;
      const area = svgRect(`zv-cell ${fill}${j % 2 ? " zv-lighter" : ""}`, x, y, width, height);
      areas.push({ ...area, "data-fiber": k, "data-cell": index });
      if (y > box.y && height > 0) cuts += `M${x},${y}h${width}`;
      const name = fitted(`${ruledOut ? "∞ " : ""}${space.names[index]}`, width);
      const value = whole(probability(masses[index]), width);
      const center = y + height / 2;
      if (height > 2.7 * em && name && value) {
        labels.push(svgText("zv-name", middle, center - 0.25 * em, name));
        labels.push(svgText("zv-mass", middle, center + 0.95 * em, value));
      } else if (height > 1.2 * em && name) {
        labels.push(svgText("zv-name", middle, center + 0.35 * em, name));
      }
    });
    const below = box.y + box.height;
    labels.push(svgText("zv-behavior", middle, below + 1.6 * em, fitted(label, width)));
    labels.push(svgText("zv-behavior-mass", middle, below + 2.75 * em, whole(probability(mass), width)));
  });

  const fine = masses.length > 16 ? " zv-fine" : "";
  const outline = columns[picked];
  return [
    ...areas,
    svgPath(`zv-cuts${fine}`, cuts),
    svgPath(`zv-walls${fine}`, walls),
    svgRect("zv-frame", box.x, box.y, box.width, box.height),
    svgRect("zv-picked", outline?.x ?? 0, box.y, outline?.width ?? 0, box.height),
    ...labels,
  ];
}
