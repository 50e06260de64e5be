// Numbers that are typed one after another stay as typed. The untyped ones give way, then the oldest.
import { trade } from "./edits.js";
import { massOf } from "./split.js";

const TYPED_ROUNDING = 1e-12;

/**
 * @param {number[]} masses
 * @param {object} entry
 * @param {number} entry.index The configuration whose mass was typed.
 * @param {number} entry.amount
 * @param {number[]} entry.partners The others that it may trade with.
 * @param {number[]} entry.typed Those that were typed before it, the oldest first.
 * @param {number[][]} entry.memory As for `trade`.
 * @returns {{masses: number[], typed: number[], yielded: number[]}} `yielded` were typed, and changed.
 */
export function typedInto(masses, { index, amount, partners, typed, memory }) {
  const earlier = typed.filter((each) => partners.includes(each));
  const untyped = partners.filter((each) => !earlier.includes(each));
  const free = massOf(masses, [index, ...untyped]);
  let next = [...masses];
  if (untyped.length)
    next = [...trade(masses, { first: [index], second: untyped, amount, memory: /** @type {never[]} */ (memory) })];
  next[index] = amount;
  let excess = untyped.length ? Math.max(0, amount - free) : amount - free;
  if (excess > -TYPED_ROUNDING) for (const each of untyped) if (amount > free - TYPED_ROUNDING * amount) next[each] = 0;
  const yielded = [];
  for (const each of earlier) {
    const left = next[each] - excess;
    const kept = left < TYPED_ROUNDING ? 0 : Number(left.toPrecision(13));
    if (Math.abs(excess) < TYPED_ROUNDING || kept === next[each]) continue;
    [next[each], excess] = [kept, Math.max(0, -left)];
    yielded.push(each);
  }
  const gone = [index, ...yielded];
  return { masses: next, typed: [...typed.filter((each) => !gone.includes(each)), index], yielded };
}
