// What a KL divergence is: a signed bar q·log(q/p) for each configuration, and their sum.
import { asRead, asSummand, logName, logRatio, logRatioText, massAsRead, relationTo } from "./arithmetic.js";
import { element, setAttribute, setText } from "../common/dom.js";
import { UNITS, divergence, probability } from "../common/format.js";
import { tickStep } from "../common/ledger.js";
import { sum } from "./split.js";

/**
 * @typedef {object} BarScene
 * @property {{names: string[]}} space
 * @property {number[]} prior
 * @property {number[]} posterior
 * @property {{total: number}} terms
 * @property {keyof typeof UNITS} unit
 * @property {number} axis The most that a posterior can cost, in nats.
 * @property {Set<string>} veiled
 */

const MOST_SUMMANDS = 6; // that fit on the equation's line
const BAR_AXIS_EMS = 30; // a width for spacing ticks that still suits a phone

/** @param {BarScene} scene */
const barSizes = ({ prior, posterior }) => posterior.map((q, index) => (q === 0 ? 0 : q * logRatio(q, prior[index])));

/**
 * What follows the total in the equation.
 * @param {BarScene} scene
 */
export function barSumText(scene) {
  const { terms, unit, veiled } = scene;
  const texts = barSizes(scene).map((nats) => divergence(nats, unit));
  if (veiled.has("total") || texts.length > MOST_SUMMANDS) return "= the sum of the bars, in";
  return [
    relationTo(sum(texts.map(asRead)), divergence(terms.total, unit)),
    texts[0],
    ...texts.slice(1).map(asSummand),
  ].join(" ");
}

/** @param {BarScene} scene */
export function explainBars(scene) {
  const { terms, unit } = scene;
  if (terms.total === Infinity)
    return "Q believes in a configuration that P rules out. Its bar is endless, so the KL is ∞.";
  // Rounding can leave a trace of a bar where q is p.
  const sizes = barSizes(scene).filter((nats) => Math.abs(nats) > 1e-12);
  if (!sizes.length) return "Q is the prior itself: every bar is 0, and so is the KL.";
  const amountOf = (/** @type {number[]} */ some) => {
    const amount = divergence(sum(some), unit);
    return relationTo(sum(some.map((nats) => asRead(divergence(nats, unit)))), amount) === "="
      ? amount
      : `about ${amount}`;
  };
  const gains = `Where Q believes more than P, the bars add ${amountOf(sizes.filter((nats) => nats > 0))} ${unit}.`;
  const losses = sizes.filter((nats) => nats < 0).map(Math.abs);
  return `${gains} ${losses.length ? `Where it believes less, they take back ${amountOf(losses)}.` : "No bar takes anything back."}`;
}

/** A probability, as a number and a length. */
class ChanceMeter {
  #number = element("span");
  #fill = element("i");

  /** @param {"p" | "q"} letter */
  constructor(letter) {
    this.node = element(
      "div",
      { class: `zv-chance zv-chance-${letter}` },
      element("span", {}, `${letter} = `, this.#number),
      element("div", {}, this.#fill),
    );
  }

  /** @param {number} mass */
  show(mass) {
    setText(this.#number, probability(mass));
    setAttribute(this.#fill, "style", `width:${(100 * mass).toFixed(1)}%`);
  }
}

/** A bar to either side of zero, under its arithmetic. */
class SignedBar {
  #working = element("span");
  #result = element("b");
  #fill = element("i");
  node = element(
    "div",
    { class: "zv-signed" },
    element("p", {}, this.#working, " ", this.#result),
    element("div", {}, this.#fill),
  );

  /**
   * @param {string} working
   * @param {number} nats
   * @param {BarScene} scene
   * @param {(nats: number) => number} percentAt
   */
  show(working, nats, { unit, veiled }, percentAt) {
    const hidden = veiled.has("total");
    const shown = hidden ? 0 : nats;
    const [left, right] = [Math.min(0, shown), Math.max(0, shown)].map(percentAt);
    setText(this.#working, working);
    setText(this.#result, hidden ? "?" : divergence(nats, unit));
    setAttribute(this.node, "data-sign", shown === Infinity ? "infinite" : Math.sign(asRead(divergence(shown, unit))));
    setAttribute(this.#fill, "style", `left:${left.toFixed(2)}%;width:${(right - left).toFixed(2)}%`);
  }
}

/**
 * @param {number} q
 * @param {number} p
 * @param {number} nats
 * @param {BarScene["unit"]} unit
 */
function barWorking(q, p, nats, unit) {
  if (q === 0) return `0 · ${logRatioText(q, p, unit)} counts as`;
  const worked = (massAsRead(q) * logRatio(massAsRead(q), massAsRead(p))) / UNITS[unit];
  return `${probability(q)} · ${logRatioText(q, p, unit)} ${relationTo(worked, divergence(nats, unit))}`;
}

export class Bars {
  node = element("div", { class: "zv-bars" });
  #layout = "";
  /** @type {{p: ChanceMeter, q: ChanceMeter, bar: SignedBar}[]} */
  #rows = [];
  #total = new SignedBar();

  /** @param {BarScene} scene */
  show(scene) {
    const { space, prior, posterior, terms, unit, axis } = scene;
    // No bar can fall below −p/e, so the axis depends on the prior alone.
    const least = -Math.max(...prior) / Math.E;
    const percentAt = (/** @type {number} */ nats) => (100 * (Math.min(nats, axis) - least)) / (axis - least);
    const layout = JSON.stringify([space.names, unit, least, axis]);
    if (layout !== this.#layout) this.#build(scene, percentAt);
    this.#layout = layout;
    barSizes(scene).forEach((nats, index) => {
      const { p, q, bar } = this.#rows[index];
      p.show(prior[index]);
      q.show(posterior[index]);
      bar.show(barWorking(posterior[index], prior[index], nats, unit), nats, scene, percentAt);
    });
    const added = sum(barSizes(scene).map((nats) => asRead(divergence(nats, unit))));
    this.#total.show(
      `the KL divergence ${relationTo(added, divergence(terms.total, unit))}`,
      terms.total,
      scene,
      percentAt,
    );
  }

  /**
   * @param {BarScene} scene
   * @param {(nats: number) => number} percentAt
   */
  #build({ space, unit, axis }, percentAt) {
    const row = (/** @type {Node[]} */ ...cells) => element("div", { class: "zv-bar-row" }, ...cells);
    const heading = (/** @type {string} */ title, /** @type {string} */ meaning) =>
      element("p", {}, element("b", {}, title), " ", element("span", {}, meaning));
    this.#rows = space.names.map(() => ({ p: new ChanceMeter("p"), q: new ChanceMeter("q"), bar: new SignedBar() }));
    const rows = this.#rows.map(({ p, q, bar }, index) =>
      row(
        element(
          "div",
          { class: "zv-chances" },
          element("b", {}, space.names[index]),
          element("div", {}, p.node, q.node),
        ),
        bar.node,
      ),
    );
    const step = /** @type {number} */ (tickStep(axis / UNITS[unit], BAR_AXIS_EMS, 1));
    const ticks = Array.from({ length: Math.floor(axis / UNITS[unit] / step) + 1 }, (_, count) =>
      element(
        "span",
        { style: `left:${percentAt(count * step * UNITS[unit])}%` },
        count ? String(Number((count * step).toPrecision(6))) : `0 ${unit}`,
      ),
    );
    this.node.style.setProperty("--zero", `${percentAt(0)}%`);
    this.node.replaceChildren(
      row(
        heading("Belief", "p before, q after"),
        heading(`Its bar, q · ${logName(unit)}(q / p)`, "points right if q > p"),
      ),
      // A long list scrolls, so the keyboard must reach it.
      element(
        "div",
        { class: "zv-bar-list", tabindex: 0, role: "group", "aria-label": "A bar for each configuration" },
        ...rows,
      ),
      row(element("b", { class: "zv-bar-sum" }, "Sum of the bars"), this.#total.node),
      row(element("div"), element("div", { class: "zv-bar-ticks", "aria-hidden": true }, ...ticks)),
    );
  }
}
