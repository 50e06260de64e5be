// One frame of a view: its charts, its numbers and its terms.
import { element, setAttribute, setText } from "../common/dom.js";
import { Ledger, numericTerms, showReadout } from "../common/ledger.js";
import { Plot } from "./plot.js";

/**
 * @typedef {{name: string, label: string, text: string, value: string | null, tone: string}} Readout
 * @typedef {{charts: import("./figure.js").Chart[], readouts: Readout[], terms: object | null, barEnd: number}} Frame
 * @typedef {{label: HTMLElement, number: HTMLElement, node: HTMLElement}} Card
 */

const HEADLINE_READOUTS = 4;

/**
 * Grow or shrink `items`, whose nodes sit in `parent`, to `count`.
 * @template {{node: HTMLElement, dispose?: () => void}} T
 * @param {T[]} items
 * @param {number} count
 * @param {HTMLElement} parent
 * @param {(position: number) => T} make
 */
export function resizeList(items, count, parent, make) {
  for (const extra of items.splice(count)) {
    extra.dispose?.();
    extra.node.remove();
  }
  while (items.length < count) {
    const item = make(items.length);
    items.push(item);
    parent.append(item.node);
  }
}

function newCard() {
  const [label, number] = [element("span"), element("b")];
  return { label, number, node: element("div", {}, label, number) };
}

export class FrameDisplay {
  parts = Object.fromEntries(
    ["cards", "plots", "footnotes", "terms"].map((name) => [name, element("div", { class: `zv-${name}` })]),
  );
  /** @type {Plot[]} */
  #plots = [];
  /** @type {Card[]} */
  #cards = [];
  /** @type {Card[]} */
  #footnotes = [];
  /** @type {Ledger | null} */
  #ledger = null;
  #onPlace;

  /** @param {(point: number[]) => void} onPlace Hears where a chart's handle was dropped. */
  constructor(onPlace) {
    this.#onPlace = onPlace;
    // On a phone the charts scroll sideways, which a keyboard must be able to do.
    for (const [name, value] of Object.entries({ tabindex: 0, role: "group", "aria-label": "Charts" }))
      setAttribute(this.parts.plots, name, value);
  }

  /**
   * @param {Frame} frame
   * @param {string} plotly Its address.
   */
  show({ charts, readouts, terms, barEnd }, plotly) {
    resizeList(this.#plots, charts.length, this.parts.plots, () => new Plot(plotly, this.#onPlace));
    charts.forEach((chart, number) => this.#plots[number].show(chart));

    resizeList(this.#cards, Math.min(readouts.length, HEADLINE_READOUTS), this.parts.cards, newCard);
    resizeList(this.#footnotes, readouts.length - this.#cards.length, this.parts.footnotes, newCard);
    readouts.forEach(({ name, label, text, value, tone }, position) => {
      const card = this.#cards[position] ?? this.#footnotes[position - HEADLINE_READOUTS];
      setAttribute(card.node, "class", `zv-card zv-${tone}`);
      setAttribute(card.number, "data-readout", name);
      setText(card.label, label);
      showReadout(card.number, text, value);
    });

    if (!terms) return this.#ledger?.node.remove();
    this.#ledger ??= new Ledger();
    if (!this.#ledger.node.isConnected) this.parts.terms.append(this.#ledger.node);
    this.#ledger.show({ terms: numericTerms(terms), axis: barEnd, unit: "nats" });
  }

  refresh() {
    this.#plots.forEach((plot) => plot.refresh());
  }

  dispose() {
    this.#plots.forEach((plot) => plot.dispose());
  }
}
