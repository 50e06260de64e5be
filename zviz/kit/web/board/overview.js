// The board for a large space: its heaviest fibers, and a posterior steered by two sliders.
// Python sends the space at the sliders' four corners, between which Q is a plain blend.
import { Display } from "./display.js";
import { element } from "../common/dom.js";
import { mix } from "./edits.js";
import { historyOf, undoControls, workIn } from "./history.js";
import { numericTerms } from "../common/ledger.js";
import { Scrubber } from "../common/scrubber.js";
import { fibersOf, splitOf } from "./split.js";

const STEERING = { strength: "How strongly", concentration: "How concentrated inside its fiber" };

/** The terms of a few cells, plus what lumping them lost: see core/finite/steering.py. */
function steeredTerms({ lumped: { prior, posteriors, behaviors, lost } }, blend) {
  const terms = splitOf({ prior, posterior: blend(posteriors), fibers: fibersOf(behaviors) });
  const weights = blend(lost.map((_, corner) => lost.map((_, other) => Number(corner === other))));
  const exact = (term) => weights.reduce((nats, weight, corner) => (weight ? nats + weight * lost[corner][term] : nats), terms[term]);
  const selection = exact("selection");
  return { total: exact("total"), selection, realization: selection === Infinity ? null : exact("realization") };
}

export class Overview {
  #commit;
  #data = null;
  #about = element("p", { class: "zv-about" });
  #favored = element("select", { class: "zv-select" });
  #scrubbers = {};
  #settings = null;
  #epoch = "";
  #owner;
  undo = undoControls((direction) => this.#travel(direction));

  constructor(root, send, owner) {
    this.#owner = owner;
    this.#commit = send;
    const commit = (changes) => {
      this.#visit({ ...this.#settings, ...structuredClone(changes) });
      send(changes);
    };
    this.display = new Display({
      redraw: () => this.#draw(),
      onPick: ({ member }) => member !== null && commit({ inspected: member, panel: "fibers" }),
      onUnit: (unit) => {
        this.#data.unit = unit;
        this.#draw();
        commit({ unit });
      },
    });
    this.#favored.addEventListener("change", () => {
      const { recipe } = this.#data.steering;
      const anchor = Number(this.#favored.value);
      Object.assign(recipe, { anchor, anchor_map: recipe.map, anchor_chosen: recipe.chosen });
      // The corners on hand belong to the old behavior.
      Object.values(this.#scrubbers).forEach(({ range }) => (range.disabled = true));
      commit({ recipe, inspected: anchor });
    });
    for (const field of Object.keys(STEERING)) {
      this.#scrubbers[field] = new Scrubber({
        onMove: (value) => {
          this.#data.steering.recipe[field] = value;
          this.#draw();
        },
        onFinish: () => {
          this.#draw();
          this.display.announce();
          commit({ recipe: this.#data.steering.recipe });
        },
      });
    }
    const sliders = Object.values(this.#scrubbers).map(({ node }) => node);
    this.controls = element("div", { class: "zv-steering" }, element("label", {}, "Which behavior Q favors", this.#favored), ...sliders);
    const actions = element("div", { class: "zv-actions zv-quiet" }, ...this.undo.buttons);
    const panel = element("div", { class: "zv-panel" }, this.controls, this.#about, actions);
    this.node = element("div", { class: "zv zv-board", onkeydown: this.undo.onkeydown }, panel, ...this.display.nodes);
    root.append(this.node);
  }

  get busy() {
    return Object.values(this.#scrubbers).some((scrubber) => scrubber.busy);
  }

  finish() {
    Object.values(this.#scrubbers).forEach((scrubber) => scrubber.finish());
  }

  #visit(settings) {
    this.#settings = settings;
    if (this.#owner) return;
    historyOf(this.#epoch).visit({ settings });
    this.undo.show(historyOf(this.#epoch));
  }

  #travel(direction) {
    this.finish();
    if (this.#owner) return this.#owner.travel(direction);
    const snapshot = historyOf(this.#epoch).travel(direction);
    if (snapshot) this.#commit(workIn(snapshot));
    this.undo.show(historyOf(this.#epoch));
  }

  load({ overview: data, settings, epoch }) {
    [this.#data, this.#epoch] = [data, epoch];
    this.#visit(settings);
    this.#about.textContent = data.about;
    for (const [field, { node }] of Object.entries(this.#scrubbers)) node.hidden = Boolean(data.shows) && !data.shows.controls.includes(field);
    this.controls.hidden = !data.steering || data.shows?.controls.length === 0;
    if (data.steering) {
      // A behavior that was picked under another map has no anchor here, and comes first.
      const { behaviors, recipe } = data.steering;
      const option = ([value, text]) => element("option", value < 0 ? { value, disabled: "" } : { value }, text);
      this.#favored.replaceChildren(...behaviors.map(option));
      this.#favored.value = behaviors[0]?.[0] < 0 ? -1 : recipe.anchor;
      Object.values(this.#scrubbers).forEach(({ range }) => (range.disabled = false));
    }
    this.#draw();
  }

  #draw() {
    if (!this.#data) return;
    const { steering, posteriors, symmetrized, risks } = this.#data;
    let blend = (corners) => corners[0];
    if (steering) {
      const { strength, concentration } = steering.recipe;
      blend = ([a, b, c, d]) => mix(mix(a, b, strength), mix(c, d, strength), concentration);
      for (const [field, label] of Object.entries(STEERING)) {
        const value = steering.recipe[field];
        this.#scrubbers[field].show({ label, text: `${Math.round(100 * value)}%`, value, last: 1, step: 0.01 });
      }
    }
    const terms = steering ? steeredTerms(steering, blend) : numericTerms(this.#data.terms);
    this.display.show({
      ...this.#data,
      posterior: blend(posteriors),
      symmetrized: terms.realization === null ? null : blend(symmetrized),
      terms,
      risk: risks.includes(null) ? null : blend(risks.map((risk) => [risk]))[0],
      riskLabel: "risk of Q",
    });
  }
}
