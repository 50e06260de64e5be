// The posteriors of a small space as a plane, with the KL as its height. Points are [x, y], from 0 to 1, with y up.
import { clamp, tidy } from "./edits.js";
import { kl, massOf } from "./split.js";

/**
 * @typedef {number[]} Point
 * @typedef {object} Terrain
 * @property {"square" | "triangle"} kind
 * @property {Point[]} corners
 * @property {number[][]} pairs The members of each fiber of two.
 * @property {number} single In a triangle, the configuration at the top.
 * @property {Point} lowest Where the KL is least.
 * @property {(masses: number[]) => Point} pointOf
 * @property {(point: Point, holdsWidths: boolean) => number[]} massesAt Outside the plane, at the nearest point in it.
 */

const RAYS_A_SIDE = 36;
const STEPS_A_RAY = 24;

/**
 * @param {number[][]} pairs
 * @param {number[]} prior
 * @param {number[]} posterior
 * @returns {Terrain} All posteriors with Q's widths, by the share that each fiber's first member has.
 */
function squareOf(pairs, prior, posterior) {
  /** @type {(masses: number[], otherwise: Point) => Point} */
  const sharesIn = (masses, otherwise) =>
    pairs.map((pair, axis) => (massOf(masses, pair) ? masses[pair[0]] / massOf(masses, pair) : otherwise[axis]));
  const [lowest, widths] = [sharesIn(prior, [0.5, 0.5]), pairs.map((pair) => massOf(posterior, pair))];
  return {
    kind: "square",
    corners: [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ],
    pairs,
    single: -1,
    lowest,
    pointOf: (masses) => sharesIn(masses, lowest),
    massesAt(point) {
      const masses = [...posterior];
      pairs.forEach(([first, second], axis) => {
        const share = clamp(point[axis], 0, 1);
        [masses[first], masses[second]] = [widths[axis] * share, widths[axis] * (1 - share)];
      });
      return masses;
    },
  };
}

/**
 * @param {number[]} pair At the bottom corners.
 * @param {number} single
 * @param {number[]} prior
 * @param {number[]} posterior
 * @returns {Terrain} All posteriors.
 */
function triangleOf([left, right], single, prior, posterior) {
  const pointOf = (/** @type {number[]} */ masses) => [masses[right] + masses[single] / 2, masses[single]];
  return {
    kind: "triangle",
    corners: [
      [0, 0],
      [1, 0],
      [0.5, 1],
    ],
    pairs: [[left, right]],
    single,
    lowest: pointOf(prior),
    pointOf,
    massesAt([x, y], holdsWidths) {
      const masses = [0, 0, 0];
      masses[single] = holdsWidths ? posterior[single] : clamp(y, 0, 1);
      masses[right] = clamp(x - masses[single] / 2, 0, 1 - masses[single]);
      masses[left] = 1 - masses[single] - masses[right];
      return masses.map((mass) => (mass < 1e-15 ? 0 : mass));
    },
  };
}

/**
 * @param {{space: {fibers: {members: number[]}[]}, prior: number[], posterior: number[]}} scene
 * @returns {Terrain | null} None where the posteriors that behave alike need more than two directions, or fewer.
 */
export function terrainOf({ space: { fibers }, prior, posterior }) {
  const [singles, pairs] = [1, 2].map((size) =>
    fibers.map(({ members }) => members).filter(({ length }) => length === size),
  );
  if (pairs.length === 2 && singles.length + 2 === fibers.length) return squareOf(pairs, prior, posterior);
  return prior.length === 3 && pairs.length === 1 ? triangleOf(pairs[0], singles[0][0], prior, posterior) : null;
}

/** The posterior at a point, without the noise of rounding, as it goes into a link. */
export const posteriorAt = (
  /** @type {Terrain} */ terrain,
  /** @type {Point} */ point,
  /** @type {boolean} */ holdsWidths,
) => terrain.massesAt(point, holdsWidths).map(tidy);

/**
 * For each level, the outline of the region in which the KL is no higher. The KL is convex, so it only rises along a
 * ray from the lowest point, and the root of its rise is nearly straight there.
 * @param {Terrain} terrain
 * @param {number[]} prior
 * @param {number[]} levels
 * @returns {Point[][]}
 */
export function contoursOf({ corners, lowest, massesAt }, prior, levels) {
  const floor = kl(massesAt(lowest, false), prior);
  const rootOf = (/** @type {number} */ nats) => Math.sqrt(Math.max(0, nats - floor));
  /** @type {(from: Point, to: Point, share: number) => Point} */
  const between = (from, to, share) => [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
  const shares = Array.from({ length: STEPS_A_RAY + 1 }, (_, step) => Math.sin((Math.PI * step) / (2 * STEPS_A_RAY)));
  // Rays at equal angles, as the lowest point may lie close to an edge.
  const ends = corners.flatMap((corner, side) => {
    const next = corners[(side + 1) % corners.length];
    const length = Math.hypot(next[0] - corner[0], next[1] - corner[1]);
    const [along, across] = [(next[0] - corner[0]) / length, (next[1] - corner[1]) / length];
    const foot = (lowest[0] - corner[0]) * along + (lowest[1] - corner[1]) * across;
    const away = Math.max(0.15, (lowest[1] - corner[1]) * along - (lowest[0] - corner[0]) * across);
    const [first, last] = [Math.atan(-foot / away), Math.atan((length - foot) / away)];
    return Array.from({ length: RAYS_A_SIDE }, (_, ray) =>
      between(corner, next, ray && (foot + away * Math.tan(first + ((last - first) * ray) / RAYS_A_SIDE)) / length),
    );
  });
  const rays = ends.map((end) =>
    shares.map((share) => rootOf(kl(massesAt(between(lowest, end, share), false), prior))),
  );
  return levels.map(rootOf).map((level) =>
    rays.map((heights, ray) => {
      const above = heights.findIndex((height) => height > level);
      if (above < 1) return above ? ends[ray] : lowest;
      const part = (level - heights[above - 1]) / (heights[above] - heights[above - 1]);
      return between(lowest, ends[ray], shares[above - 1] + part * (shares[above] - shares[above - 1]));
    }),
  );
}
