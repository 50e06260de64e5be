// The numbers of a board that a step's words can use. kit/board/parts.py has their names too.
import { logRatio } from "../board/arithmetic.js";
import { fibersOf, massOf, splitOf, sum } from "../board/split.js";
import { divergence, equalsSign, fixed, probability } from "../common/format.js";

/** @typedef {[text: string, value: number | string | null]} Quoted */

/**
 * The lines of the chain rule's proof, each summed as it is written.
 * @param {{prior: number[], posterior: number[]}} masses
 * @param {{members: number[]}[]} fibers
 */
function chainSums({ prior, posterior }, fibers) {
  const cells = fibers.flatMap(({ members }) => {
    const [q, p] = [massOf(posterior, members), massOf(prior, members)];
    return members
      .filter((index) => posterior[index] > 0)
      .map((index) => ({ mass: posterior[index], q, p, qCut: posterior[index] / q, pCut: prior[index] / p }));
  });
  return {
    factored: sum(cells.map(({ q, p, qCut, pCut }) => q * qCut * logRatio(q * qCut, p * pCut))),
    "width-logs": sum(cells.map(({ mass, q, p }) => mass * logRatio(q, p))),
    "cut-logs": sum(cells.map(({ mass, qCut, pCut }) => mass * logRatio(qCut, pCut))),
  };
}

/**
 * @param {Record<string, any>} scene
 * @returns {Record<string, Quoted>}
 */
export function boardNumbers({ terms, risk, unit, prior, posterior, behaviors }) {
  /** @type {Record<string, Quoted>} */
  const numbers = { risk: [fixed(risk), risk] };
  const addNats = (/** @type {Record<string, number | null | undefined>} */ named) => {
    for (const [name, nats = null] of Object.entries(named)) numbers[name] = [divergence(nats, unit), nats];
  };
  const { total, selection, realization } = terms;
  addNats({ total, selection, realization, z: realization && -realization, gap: total - selection });
  const isRounded = equalsSign(...["total", "selection", "realization"].map((term) => numbers[term][0])) === "≈";
  numbers.rounding = [isRounded ? "≈" : "\xa0", Number(isRounded)];
  if (!behaviors) return numbers;

  const fibers = fibersOf(behaviors);
  const { symmetrized, within } = splitOf({ posterior, prior, fibers });
  const star = symmetrized && splitOf({ posterior: symmetrized, prior, fibers });
  const widthsOf = (/** @type {number[] | null} */ masses) =>
    masses && fibers.map(({ members }) => massOf(masses, members));
  const lists = {
    ...{ prior, posterior, symmetrized, widths: widthsOf(posterior) },
    ...{ "prior-widths": widthsOf(prior), "star-widths": widthsOf(symmetrized) },
  };
  for (const [name, masses] of Object.entries(lists)) {
    const text = masses ? `(${masses.map(probability).join(", ")})` : "undefined";
    numbers[name] = [text, text];
  }
  addNats(chainSums({ prior, posterior }, fibers));
  addNats({ "star-total": star?.total, "star-selection": star?.selection, "star-realization": star?.realization });
  behaviors.forEach((/** @type {string} */ label, /** @type {number} */ at) => {
    const width = lists.widths?.[at] ?? 0;
    numbers[`behavior-${at + 1}`] = [label, label];
    numbers[`width-${at + 1}`] = [probability(width), width];
    addNats({ [`within-${at + 1}`]: width ? within?.[at] : null });
  });
  return numbers;
}
