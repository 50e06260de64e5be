// The chain rule in three lines, on the board's numbers.
import { asRead, logRatio, logRatioText, massAsRead, relationTo } from "./arithmetic.js";
import { element, setAttribute, setText } from "../common/dom.js";
import { divergence, probability } from "../common/format.js";
import { massOf } from "./split.js";

/**
 * @typedef {"total" | "selection" | "realization"} ChainTerm
 * @typedef {{mass: number, width: number, cut: number}} Factors The cut is NaN in a column of no width.
 * @typedef {[kind: string, text: string]} Phrase
 * @typedef {object} ChainScene
 * @property {{names: string[], fibers: {members: number[]}[]}} space
 * @property {number[]} prior
 * @property {number[]} posterior
 * @property {Record<ChainTerm, number | null>} terms
 * @property {string} unit
 * @property {Set<string>} veiled
 * @property {boolean} moving
 * @property {number | null} pointed
 */

/**
 * @param {number[]} masses
 * @param {number} index
 * @param {ChainScene["space"]} space
 * @returns {Factors}
 */
function factorsOf(masses, index, { fibers }) {
  const width = massOf(masses, fibers.find(({ members }) => members.includes(index))?.members);
  return { mass: masses[index], width, cut: masses[index] / width };
}

/**
 * @param {string} letter
 * @param {Factors} factors
 * @returns {Phrase[]}
 */
function productPhrases(letter, { mass, width, cut }) {
  /** @type {Phrase} */
  const whole = ["", `${letter}'s ${probability(mass)}`];
  if (width === 0) return [whole, ["zv-selection", "has width 0,"], ["zv-realization", "and so no cut"]];
  return [
    whole,
    ["zv-relation", relationTo(massAsRead(width) * massAsRead(cut), probability(mass))],
    ["zv-selection", `width ${probability(width)}`],
    ["zv-relation", "×"],
    ["zv-realization", `cut ${probability(cut)}`],
  ];
}

/**
 * A whole and its two parts, each as a name and a value in nats.
 * @param {Record<ChainTerm, [string, number | null]>} parts
 * @param {ChainScene} scene
 * @returns {Phrase[]}
 */
function sumPhrases(parts, { unit, veiled }) {
  const valueOf = (/** @type {ChainTerm} */ term) => (veiled.has(term) ? "?" : divergence(parts[term][1], unit));
  /** @type {(term: ChainTerm) => Phrase[]} */
  const named = (term) => [
    [`zv-${term}`, parts[term][0]],
    [`zv-${term} zv-amount`, valueOf(term)],
  ];
  const worked = asRead(valueOf("selection")) + asRead(valueOf("realization"));
  const exact = veiled.has("total") || Number.isNaN(worked);
  const joint = valueOf("realization") === "undefined" ? "and" : "+";
  return [
    ...named("total"),
    ["zv-relation", exact ? "=" : relationTo(worked, valueOf("total"))],
    ...named("selection"),
    ["zv-relation", joint],
    ...named("realization"),
  ];
}

/**
 * @param {Element} node
 * @param {Phrase[]} phrases
 */
function paintPhrases(node, phrases) {
  while (node.children.length > phrases.length) node.lastElementChild?.remove();
  phrases.forEach(([kind, text], position) => {
    const span = node.children[position] ?? node.appendChild(element("span"));
    setAttribute(span, "class", kind);
    setText(span, `${text} `);
  });
}

export class Chain {
  #reasons = [
    element("p"),
    element("p", {}, "So the log of Q over P is a sum:"),
    element("p", {}, "Average that over every θ, by Q:"),
  ];
  #products = [element("div"), element("div")];
  #logs = element("div", { class: "zv-chain-sum" });
  #averages = element("div", { class: "zv-chain-sum" });
  node = element(
    "ol",
    { class: "zv-chain", "aria-label": "The chain rule" },
    ...[element("div", { class: "zv-chain-products" }, ...this.#products), this.#logs, this.#averages].map(
      (line, step) => element("li", {}, this.#reasons[step], line),
    ),
  );
  #index = 0;

  /** @param {ChainScene} scene */
  show(scene) {
    const { space, prior, posterior, terms, unit, moving, pointed } = scene;
    // The example is one that Q uses, and a drag keeps it for as long as it can.
    const wanted = [pointed, moving ? this.#index : null].find((index) => index !== null && posterior[index] > 0);
    this.#index = wanted ?? posterior.indexOf(Math.max(...posterior));
    const [q, p] = [posterior, prior].map((masses) => factorsOf(masses, this.#index, space));
    /** @type {(factor: keyof Factors) => [string, number | null]} */
    const ratio = (factor) =>
      Number.isNaN(p[factor])
        ? ["the cuts' ratio", null]
        : [logRatioText(q[factor], p[factor], unit), logRatio(q[factor], p[factor])];

    setText(this.#reasons[0], `Our belief in ${space.names[this.#index]} is width × cut:`);
    paintPhrases(this.#products[0], productPhrases("Q", q));
    paintPhrases(this.#products[1], productPhrases("P", p));
    paintPhrases(
      this.#logs,
      sumPhrases({ total: ratio("mass"), selection: ratio("width"), realization: ratio("cut") }, scene),
    );
    paintPhrases(
      this.#averages,
      sumPhrases(
        {
          total: ["KL(Q‖P)", terms.total],
          selection: ["selection", terms.selection],
          realization: ["realization", terms.realization],
        },
        scene,
      ),
    );
  }
}
