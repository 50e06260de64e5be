// What a slider or handle does to a distribution. Each function returns a new array.
import { massOf } from "./split.js";

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

// 1 − 0.7 should be 0.3, on screen and in the link.
export const tidy = (value) => Number(value.toPrecision(15));

/**
 * Give `first` the mass `amount` out of what it holds together with `second`, each group keeping
 * its proportions. A group that is empty takes them from the first of `memory` that used it, so
 * that a trip to 0 or 1 and back loses nothing.
 */
export function trade(masses, { first, second, amount, memory = [] }) {
  if (second.length === 0 || amount === massOf(masses, first)) return masses;
  const everything = first.length + second.length === masses.length;
  const pool = everything ? 1 : tidy(massOf(masses, [...first, ...second]));
  const kept = clamp(amount, 0, pool);
  const left = pool - kept < 1e-15 * pool ? 0 : pool - kept;
  const traded = [...masses];
  for (const [members, total] of [[first, kept], [second, left]]) {
    const shape = [masses, ...memory].find((each) => massOf(each, members) > 0);
    const whole = shape && massOf(shape, members);
    for (const index of members) {
      traded[index] = tidy(total * (shape ? shape[index] / whole : 1 / members.length));
    }
  }
  if (first.length === 1) traded[first[0]] = kept; // a typed value stays exact
  return traded;
}

export const mix = (from, to, t) => from.map((mass, index) => (1 - t) * mass + t * to[index]);
