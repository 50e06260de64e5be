// Charts that follow a slider. Python computes a frame for every stop, and this scrubs them.
import { element, setText } from "./dom.js";
import { clamp } from "./edits.js";
import { Ledger, numericTerms, showReadout } from "./ledger.js";
import { Plot } from "./plot.js";
import { Scrubber } from "./scrubber.js";

/** Grow or shrink `items`, whose nodes sit in `parent`, to `count`. */
function resize(items, count, parent, make) {
  for (const extra of items.splice(count)) {
    extra.dispose?.();
    extra.node.remove();
  }
  while (items.length < count) {
    items.push(make(items.length));
    parent.append(items.at(-1).node);
  }
}

export class LiveView {
  #commit;
  #data = null;
  #scrubbers = [];
  #plots = [];
  #cards = [];
  #ledger = null;
  #parts = Object.fromEntries(["scrubbers", "cards", "plots", "terms"].map((name) => [name, element("div", { class: `zv-${name}` })]));
  #sentence = element("p", { class: "zv-sentence" });
  #spoken = element("p", { class: "zv-spoken", role: "status" });

  constructor(root, commit) {
    this.#commit = commit;
    root.append(element("div", { class: "zv zv-live" }, ...Object.values(this.#parts), this.#sentence, this.#spoken));
  }

  get busy() {
    return this.#scrubbers.some((scrubber) => scrubber.busy);
  }

  finish() {
    this.#scrubbers.forEach((scrubber) => scrubber.finish());
  }

  load(data) {
    this.#data = data;
    resize(this.#scrubbers, data.sweeps.length, this.#parts.scrubbers, (number) => this.#scrubber(number));
    data.sweeps.forEach(({ stop }, number) => {
      this.#scrubbers[number].range.disabled = false;
      this.#showStop(number, stop);
    });
    this.#showFrame(data.frame);
  }

  dispose() {
    this.#plots.forEach((plot) => plot.dispose());
  }

  #scrubber(number) {
    const onMove = (stop) => {
      // The other sliders' frames assume this one's old value, until Python sends new ones.
      this.#scrubbers.forEach(({ range }, other) => (range.disabled = other !== number));
      this.#showStop(number, stop);
      this.#showFrame(this.#data.sweeps[number].frames[stop]);
    };
    const onFinish = () => {
      const { field, values } = this.#data.sweeps[number];
      setText(this.#spoken, this.#sentence.textContent);
      this.#commit({ [field]: values[this.#scrubbers[number].range.valueAsNumber] });
    };
    return new Scrubber({ onMove, onFinish });
  }

  #showStop(number, stop) {
    const { label, texts } = this.#data.sweeps[number];
    this.#scrubbers[number].show({ label, text: texts[stop], value: stop, last: texts.length - 1 });
  }

  #showFrame({ figures, readouts, terms, sentence }) {
    const { pool, axis, unit } = this.#data;
    const unpacked = (indices) => Object.fromEntries(Object.entries(indices).map(([name, index]) => [name, pool[index]]));
    resize(this.#plots, figures.length, this.#parts.plots, (number) => this.#plot(number));
    figures.forEach(({ data, layout }, number) => {
      this.#plots[number].show({ data: data.map(unpacked), layout: unpacked(layout) });
    });

    resize(this.#cards, readouts.length, this.#parts.cards, () => {
      const [label, number] = [element("span"), element("b")];
      return { label, number, node: element("div", {}, label, number) };
    });
    readouts.forEach(({ name, label, text, value, tone }, position) => {
      const card = this.#cards[position];
      card.node.className = `zv-card zv-${tone}`;
      card.number.dataset.readout = name;
      setText(card.label, label);
      showReadout(card.number, text, value);
    });

    if (terms) this.#ledger ??= new Ledger();
    if (terms && !this.#ledger.node.isConnected) this.#parts.terms.append(this.#ledger.node);
    if (terms) this.#ledger.show({ terms: numericTerms(terms), axis, unit });
    else this.#parts.terms.replaceChildren();
    setText(this.#sentence, sentence);
  }

  #plot(number) {
    const plot = new Plot();
    plot.area.addEventListener("click", (event) => {
      const point = number === 0 && this.#data.click && plot.pointAt(event);
      if (!point) return;
      const placed = this.#data.click.map(({ field, low, high }, axis) => [field, clamp(Number(point[axis].toFixed(2)), low, high)]);
      this.#commit({ ...this.#data.withClick, ...Object.fromEntries(placed) });
    });
    return plot;
  }
}
