// Z as an area. Under each of Q's columns hangs a rectangle, as wide as the column and as deep as the KL inside it.
import { svgPath, svgRect, svgText } from "../common/dom.js";
import { divergence, probability } from "../common/format.js";
import { brokenLines } from "../common/ruler.js";
import { logName } from "./arithmetic.js";
import { LINE_HEIGHT } from "./labels.js";
import { columnsIn, pixels } from "./mosaic.js";
import { massOf } from "./split.js";

/**
 * @typedef {import("./sketch.js").Box} Box
 * @typedef {import("./fibers.js").Fiber} Fiber
 * @typedef {Fiber & {mass: number, x: number, width: number, cells: {index: number, y: number, height: number}[]}} Column
 * @typedef {object} AreaScene
 * @property {{names: string[], fibers: Fiber[]}} space
 * @property {number[]} prior
 * @property {number[]} posterior
 * @property {{realization: number | null, within: number[] | null}} terms `within` is by fiber, as they are shown.
 * @property {number} deepest The KL at the foot of the room.
 * @property {string} unit
 * @property {Set<string>} veiled
 * @property {number} [pointedFiber]
 * @typedef {{em: number, ruler: import("../common/ruler.js").Ruler}} Type
 */

const NO_KL = 1e-24; // what rounding leaves of 0
const SAME_SHARE = 1e-9;

/** The most that the KL inside a fiber can be under this prior, short of ∞, so that no drag of Q changes the scale. */
export const deepestUnder = (/** @type {number[]} */ prior, /** @type {{members: number[]}[]} */ fibers) =>
  Math.max(
    Math.LN2,
    ...fibers.flatMap(({ members }) =>
      members.map((index) => (prior[index] ? Math.log(massOf(prior, members)) - Math.log(prior[index]) : 0)),
    ),
  );

/**
 * The teeth in which an infinite shape breaks off, as a path.
 * @param {{x: number, y: number, width: number}} edge
 * @param {number} em
 * @param {number} inward 1 if the shape lies below the edge, and −1 if above.
 */
export function tornEdge({ x, y, width }, em, inward) {
  const teeth = Math.max(1, Math.round(width / em));
  const tooth = `l${width / teeth / 2},${0.6 * inward * em}l${width / teeth / 2},${-0.6 * inward * em}`;
  return `M${x},${y - 2 * inward}v${2 * inward}${tooth.repeat(teeth)}v${-2 * inward}z`;
}

/**
 * What one rectangle means.
 * @param {AreaScene} scene
 * @param {number} k
 */
function explainArea({ space, prior, posterior, terms, unit }, k) {
  const { label, members } = space.fibers[k];
  const [width, depth] = [massOf(posterior, members), terms.within?.[k] ?? 0];
  if (!width) return `Q leaves ${label} empty, so its rectangle has no width, and adds nothing.`;
  if (depth === Infinity)
    return `Q believes in a member of ${label} that P rules out, so this rectangle has no bottom.`;
  if (depth < NO_KL)
    return members.length > 1
      ? `Q cuts ${label} just as P does, so nothing hangs here.`
      : `${label} has only one member, so nothing hangs here.`;
  const kept = members.filter((index) => posterior[index] > 0);
  const isEven = (/** @type {number[]} */ masses, /** @type {number[]} */ among) =>
    among.every((index) => Math.abs(masses[index] - masses[among[0]]) <= SAME_SHARE * masses[index]);
  const ratio =
    members.length % kept.length ? `(${members.length}/${kept.length})` : ` ${members.length / kept.length}`;
  const cause =
    isEven(prior, members) && isEven(posterior, kept)
      ? `Q keeps ${kept.length} of ${members.length} copies here: ${logName(unit)}${ratio} deep`
      : `Inside ${label}, the KL of Q's cuts from P's is ${divergence(depth, unit)}`;
  return `${cause}. Times the width, ${probability(width)}, that adds ${divergence(width * depth, unit)}.`;
}

/** @param {AreaScene} scene */
export function explainAreas(scene) {
  const { terms, veiled, pointedFiber = -1 } = scene;
  if (terms.realization === null)
    return "P rules out a whole behavior that Q uses. So it has no cuts there to compare, and Z is undefined.";
  if (pointedFiber >= 0) return explainArea(scene, pointedFiber);
  const name = veiled.has("z") ? "realization" : "−Z";
  if (terms.realization < NO_KL) return `Q's cuts lie on P's, so no orange hangs under it, and ${name} is 0.`;
  return `The orange area under Q is ${name}. Each rectangle is as wide as its column, and as deep as the KL inside that fiber.`;
}

/**
 * @param {AreaScene} scene
 * @param {Column[]} columns
 * @param {Box} room Below the mosaic.
 * @param {Type & {hatch: string, isNumbered: boolean}} look
 */
export function areaShapes({ terms, deepest, unit, pointedFiber }, columns, room, { em, ruler, hatch, isNumbered }) {
  const { within } = terms;
  if (!within) return [];
  const scale = room.height / Math.max(deepest, ...within.filter(Number.isFinite));
  const depths = within.map((nats) => Math.min(room.height, nats * scale));
  const rectangles = columns.map(({ x, width, behavior, label }, k) => ({
    ...svgRect(`zv-area${k === pointedFiber ? " zv-lit" : ""}`, x, room.y, width, depths[k]),
    fill: `url(#${hatch})`,
    "data-fiber-area": behavior,
    "data-place": k,
    ...(columns.length <= 12 && {
      tabindex: 0,
      role: "img",
      "aria-label": `The KL inside ${label} is ${divergence(within[k], unit)}`,
    }),
  }));
  const openings = columns.map(({ x, width }, k) =>
    within[k] === Infinity ? tornEdge({ x, y: room.y + room.height, width }, em, -1) : "",
  );
  const labels = columns.flatMap(({ x, width, mass }, k) => {
    const depth = divergence(within[k], unit);
    const ways = [
      [`${probability(mass)} × ${depth}`],
      [probability(mass), `× ${depth}`],
      within[k] === Infinity ? [depth] : [],
    ];
    const widthOf = (/** @type {string[]} */ lines) => (Math.max(...lines.map(ruler)) + 0.5) * em;
    const lines = ways.find((each) => widthOf(each) < width);
    if (!lines?.length || (!isNumbered && within[k] < Infinity) || within[k] < NO_KL) return [];
    const [middle, wide, tall] = [pixels(x + width / 2), widthOf(lines), (0.1 + LINE_HEIGHT * lines.length) * em];
    const top = pixels(
      room.y +
        (depths[k] > tall + 0.8 * em
          ? (depths[k] - tall) / 2
          : Math.min(Math.max(depths[k], 0.5 * em) + 2, room.height - tall)),
    );
    const written = lines.map((line, row) =>
      svgText("zv-of-area", middle, top + (0.95 + LINE_HEIGHT * row) * em, line),
    );
    return [{ ...svgRect("zv-backing", middle - wide / 2, top, wide, tall), rx: 0.3 * em }, ...written];
  });
  return [...rectangles, svgPath("zv-overflow", openings.join("")), ...labels];
}

/**
 * Where P's cuts lie inside Q's columns, each as its middle and its size.
 * @param {AreaScene} scene
 * @param {Column[]} columns
 * @param {Box} box
 * @returns {Box[]}
 */
export function priorCuts({ space, prior }, columns, box) {
  /** @type {{cells: {y: number}[], mass: number}[]} */
  const ofPrior = columnsIn(box, space.fibers, prior);
  return columns.flatMap(({ x, width }, k) =>
    width && ofPrior[k].mass
      ? ofPrior[k].cells.slice(1).map(({ y }) => ({ x: x + width / 2, y, width, height: 1 }))
      : [],
  );
}

/**
 * P's cuts, and a stub for the members to which Q gives nothing.
 * @param {AreaScene} scene
 * @param {Column[]} columns
 * @param {Box} box
 * @param {Type & {knobs: Box[], hasStubs: boolean}} look
 */
export function priorShapes(scene, columns, box, { em, ruler, knobs, hasStubs }) {
  const { space } = scene;
  const cuts = priorCuts(scene, columns, box).map(
    ({ x, y, width }) => `M${pixels(x - width / 2)},${pixels(y)}h${pixels(width)}`,
  );
  const stubs = (hasStubs ? columns : []).flatMap(({ x, width, cells }) => {
    const empty = cells.filter(({ height }) => !height);
    return [...new Set(empty.map(({ y }) => y))].flatMap((y) => {
      const names = empty.filter((cell) => cell.y === y).map(({ index }) => space.names[index]);
      const beside = knobs.filter((knob) => Math.abs(knob.y - y) < em && knob.x > x && knob.x < x + width);
      const room = Math.min(x + width, ...beside.map((knob) => knob.x - knob.width / 2)) - x - 3;
      const listed = names.join(", ");
      const text = [`${listed} has none`, `${listed}: 0`, listed, `${names.length} with none`].find(
        (each) => (0.87 * ruler(each) + 0.4) * em < room,
      );
      if (!text) return [];
      const top = Math.max(box.y, Math.min(y - 0.55 * em, box.y + box.height - 1.1 * em - 2));
      const wide = (0.87 * ruler(text) + 0.4) * em;
      return [
        { ...svgRect("zv-stub", pixels(x + 2), pixels(top), pixels(wide), 1.1 * em), rx: 0.25 * em },
        svgText("zv-fine-print", pixels(x + 2 + wide / 2), pixels(top + 0.85 * em), text),
      ];
    });
  });
  return [svgPath("zv-prior-cuts", cuts.join("")), ...stubs];
}

/**
 * A text that ends at the right side of its box, wrapped at spaces.
 * @param {string} text
 * @param {Box} box
 * @param {Type} type
 */
export const asideShapes = (text, { x, y, width }, { em, ruler }, size = width < 20 * em ? 0.8 : 0.95) =>
  brokenLines(text, width / em / size, ruler).map((line, row) => ({
    ...svgText("zv-of-area zv-end", x + width, y + (0.9 + row * LINE_HEIGHT) * size * em, `${line} `),
    "font-size": size * em,
  }));

/**
 * Tell a first visitor what to do with this knob.
 * @param {{x: number, y: number}} knob
 * @param {Type} type
 */
export function cueShapes({ x, y }, { em, ruler }) {
  const text = "Drag me up";
  const [wide, top] = [(ruler(text) + 0.9) * em, y - 2.75 * em];
  return [
    { ...svgRect("zv-cue", x - wide / 2, top, wide, 1.55 * em), rx: 0.4 * em },
    svgPath("zv-cue", `M${x - 0.4 * em},${top + 1.5 * em}h${0.8 * em}l${-0.4 * em},${0.5 * em}z`),
    svgText("zv-cue-words", x, top + 1.1 * em, text),
  ];
}
