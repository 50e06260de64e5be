// A question on the projector: how many have answered, and after her press how they answered.
import { element } from "../common/dom.js";
import { treeNode } from "../common/tree.js";
import { sum } from "../board/split.js";

export const counted = (/** @type {string} */ name, /** @type {number} */ count) =>
  element("b", { "data-readout": name, "data-value": count }, String(count));
const optionNode = (/** @type {import("../player/words.js").Typeset} */ trees) =>
  element("bdi", {}, ...trees.map(treeNode));

/**
 * @param {import("../player/words.js").Typeset[]} options
 * @param {number} answered
 * @param {number} round
 */
export const votingNodes = (options, answered, round) => [
  element("div", { class: "zv-options" }, ...options.filter((trees) => trees.length).map(optionNode)),
  element(
    "p",
    {},
    round ? "Vote again on your phone. " : "Vote on your phone. ",
    counted("answered", answered),
    answered === 1 ? " has answered." : " have answered.",
  ),
];

/**
 * @param {import("../player/words.js").Typeset[]} options
 * @param {number[][]} rounds The votes for each guess.
 */
export function tallyNodes(options, rounds) {
  const isEarlier = (/** @type {number} */ round) => round < rounds.length - 1;
  const bar = (/** @type {number} */ guess, /** @type {number} */ round) => {
    const [count, all] = [rounds[round][guess], sum(rounds[round])];
    const fill = element("i", { style: `width: ${(100 * count) / (all || 1)}%` });
    return element(
      "div",
      { class: `zv-votes${isEarlier(round) ? " zv-earlier" : ""}` },
      element("span", {}, fill),
      counted(`votes-${round + 1}-${guess + 1}`, count),
    );
  };
  const [first, second] = rounds.map(sum);
  const totals =
    second === undefined
      ? `${first} ${first === 1 ? "has" : "have"} voted.`
      : `The upper bar of each pair is the first round, in which ${first} voted. In the second, ${second} voted.`;
  const rows = options.flatMap((trees, guess) =>
    trees.length ? [optionNode(trees), element("div", {}, ...rounds.map((_, round) => bar(guess, round)))] : [],
  );
  return [element("div", { class: "zv-tally" }, ...rows), element("p", {}, totals)];
}
