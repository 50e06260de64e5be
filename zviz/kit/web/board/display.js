// What every board shows beside its controls: the mosaics, the equation, the bar and the sentence.
import { Bars, barSumText, explainBars } from "./bars.js";
import { Chain } from "./chain.js";
import { button, element, setText, switcher } from "../common/dom.js";
import { saveButtons } from "../common/download.js";
import { fixed } from "../common/format.js";
import { Ledger, TERM_NAMES, showReadout, termName } from "../common/ledger.js";
import { Pictures } from "./pictures.js";
import { explainSplit } from "./sentence.js";
import { saveSlide } from "./slide.js";
import { Strip } from "./strip.js";

const READING_KEY = "A rule's area is our belief in it. The rules in one column share a behavior, and form a fiber.";
const HANDLES_KEY = "Area is probability, and each column is a fiber. Point at one, or tap it, for its handles.";
const MOSAIC_PARTS = ["prior", "symmetrized", "posterior"];
// What a page shows with each picture. A scene names its own.
const USUAL_PARTS = {
  strip: ["strip", ...MOSAIC_PARTS, "bar"],
  mosaics: [...MOSAIC_PARTS, "bar"],
  chain: [...MOSAIC_PARTS, "chain"],
  bars: ["bars"],
};

export class Display {
  ledger = new Ledger();
  #key = element("p");
  #risk = element("b", { "data-readout": "risk" });
  #riskLabel = element("span");
  #riskLine = element("span", { class: "zv-risk" }, this.#riskLabel, " ", this.#risk);
  #sentence = element("p", { class: "zv-sentence" });
  #spoken = element("p", { class: "zv-spoken", role: "status" });
  #strip = new Strip();
  #bars = new Bars();
  #barSum = element("span", { class: "zv-summands" });
  #chain = new Chain();
  #parts; // by name
  #veilAll;
  #layout = null;
  #scene = null;

  constructor({ redraw, onPick, onUnit, onVeil }) {
    this.pictures = new Pictures({ redraw, onPick });
    this.units = switcher("Unit", { nats: "nats", bits: "bits" }, onUnit);
    this.#veilAll = button("", () => {
      const { veiled } = this.#scene;
      // Q★ may be a step's answer, and is no number.
      const others = [...veiled].filter((each) => !(each in TERM_NAMES));
      onVeil(others.length < veiled.size ? others : [...others, ...Object.keys(TERM_NAMES)]);
    });
    this.ledger.equation.after(element("span", { class: "zv-tools" }, this.#riskLine, element("span", { class: "zv-quiet" }, this.#veilAll), this.units.node));
    for (const [term, number] of Object.entries(this.ledger.numbers)) {
      const toggle = () => {
        const { veiled } = this.#scene;
        if (number.role === "button") onVeil(veiled.has(term) ? [...veiled].filter((each) => each !== term) : [...veiled, term]);
      };
      number.addEventListener("click", toggle);
      number.addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) && toggle());
    }
    const save = saveButtons("board", (format) => saveSlide(this.#scene, format));
    const key = element("div", { class: "zv-key" }, this.#key, save);
    const stage = element("div", { class: "zv-stage" }, this.#strip.node, this.#bars.node, this.pictures.node, key);
    const [total, selection, realization] = this.ledger.equation.querySelectorAll(".zv-side");
    total.after(" ", this.#barSum);
    this.ledger.node.append(this.#chain.node);
    this.nodes = [stage, this.ledger.node, this.#sentence, this.#spoken];
    const pictures = { strip: this.#strip.node, bars: this.#bars.node, chain: this.#chain.node, bar: this.ledger.bar, mosaics: this.pictures.node };
    this.#parts = { ...pictures, key, total, selection, realization, sum: this.#barSum, unit: this.units.node };
  }

  show(scene) {
    const { space, picked, risk, riskLabel, unit, shows, picture = "mosaics" } = scene;
    const pictures = shows?.pictures.filter((each) => each !== "strip" || picture === "strip") ?? USUAL_PARTS[picture];
    const numbers = shows?.numbers ?? (picture === "bars" ? ["total", "sum"] : [...Object.keys(TERM_NAMES), "risk"]);
    const mosaics = MOSAIC_PARTS.filter((each) => pictures.includes(each));
    this.#turnTo([...pictures, ...numbers, ...(shows?.controls ?? ["unit"]).filter((each) => each === "unit"), ...(mosaics.length ? ["mosaics", "key"] : [])]);
    this.#scene = scene;
    if (pictures.includes("strip")) this.#strip.show(scene.strip, scene.pointed);
    if (pictures.includes("chain")) this.#chain.show(scene);
    if (pictures.includes("bars")) this.#bars.show(scene);
    if (mosaics.length) this.pictures.show({ ...scene, mosaics });
    setText(this.#barSum, picture === "bars" ? barSumText(scene) : "");
    this.ledger.show(scene);
    this.units.show(unit);
    // The sentence would give away what is hidden.
    const silent = picture === "bars" ? scene.veiled.has("total") : scene.veiled?.size > 0;
    setText(this.#sentence, silent ? "\xa0" : (picture === "bars" ? explainBars : explainSplit)(scene));
    this.#sentence.toggleAttribute("hidden", picture === "chain");
    if (!scene.moving) this.#offerVeils(scene);
    const reading = scene.handlesOnDemand ? HANDLES_KEY : READING_KEY;
    setText(this.#key, picked < 0 ? reading : `Area is probability, and each column is a fiber. The members of “${space.fibers[picked].label}” are listed below.`);
    this.#riskLine.toggleAttribute("hidden", risk === null || !numbers.includes("risk"));
    setText(this.#riskLabel, riskLabel);
    showReadout(this.#risk, fixed(risk), risk);
  }

  #turnTo(shown) {
    if (String(shown) === this.#layout) return;
    this.#layout = String(shown);
    for (const [name, part] of Object.entries(this.#parts)) part.toggleAttribute("hidden", !shown.includes(name));
    this.ledger.equation.classList.toggle("zv-partial", !Object.keys(TERM_NAMES).every((term) => shown.includes(term)));
    this.pictures.remeasure();
  }

  #offerVeils({ veiled, mayVeil, mayUnveil }) {
    const hiding = Object.keys(TERM_NAMES).some((term) => veiled?.has(term));
    this.#veilAll.hidden = !(mayVeil || (mayUnveil && hiding));
    setText(this.#veilAll, hiding ? "Show numbers" : "Hide numbers");
    for (const [term, number] of Object.entries(this.ledger.numbers)) {
      const hidden = veiled?.has(term);
      const offer = { role: "button", tabindex: 0, title: `${hidden ? "Reveal" : "Hide"} ${termName(term, veiled)}` };
      for (const [name, value] of Object.entries(offer)) {
        if (mayVeil || (mayUnveil && hidden)) number.setAttribute(name, value);
        else number.removeAttribute(name);
      }
    }
  }

  hush() {
    setText(this.#spoken, "");
  }

  /** Tell a screen reader the result, once a gesture is over. */
  announce() {
    const terms = [...this.ledger.equation.children].filter((part) => !part.hidden).map((part) => part.textContent);
    setText(this.#spoken, `${terms.join(" ")}. ${this.#sentence.textContent}`);
  }
}
