// What every board shows beside its controls: the mosaics, the equation, the bar and the sentence.
import { element, setText, switcher } from "./dom.js";
import { saveButtons } from "./download.js";
import { fixed } from "./format.js";
import { Ledger, showReadout } from "./ledger.js";
import { Pictures } from "./pictures.js";
import { explainSplit } from "./sentence.js";
import { saveSlide } from "./slide.js";

const READING_KEY = "Area is probability. Each column is a fiber: the configurations that share one behavior.";

export class Display {
  ledger = new Ledger();
  #key = element("p");
  #risk = element("b", { "data-readout": "risk" });
  #riskLabel = element("span");
  #riskLine = element("span", { class: "zv-risk" }, this.#riskLabel, " ", this.#risk);
  #sentence = element("p", { class: "zv-sentence" });
  #spoken = element("p", { class: "zv-spoken", role: "status" });
  #scene = null;

  constructor({ redraw, onPick, onUnit }) {
    this.pictures = new Pictures({ redraw, onPick });
    this.units = switcher("Unit", { nats: "nats", bits: "bits" }, onUnit);
    this.ledger.equation.append(element("span", { class: "zv-tools" }, this.#riskLine, this.units.node));
    const save = saveButtons("board", (format) => saveSlide(this.#scene, format));
    const stage = element("div", { class: "zv-stage" }, this.pictures.node, element("div", { class: "zv-key" }, this.#key, save));
    this.nodes = [stage, this.ledger.node, this.#sentence, this.#spoken];
  }

  show(scene) {
    this.#scene = scene;
    const { space, picked, risk, riskLabel, unit } = scene;
    this.pictures.show(scene);
    this.ledger.show(scene);
    this.units.show(unit);
    setText(this.#sentence, explainSplit(scene));
    setText(this.#key, picked < 0 ? READING_KEY : `Area is probability, and each column is a fiber. The members of ${space.fibers[picked].label} are listed below.`);
    this.#riskLine.toggleAttribute("hidden", risk === null);
    setText(this.#riskLabel, riskLabel);
    showReadout(this.#risk, fixed(risk), risk);
  }

  /** Tell a screen reader the result, once a gesture is over. */
  announce() {
    const terms = [...this.ledger.equation.children].slice(0, -1).map((part) => part.textContent);
    setText(this.#spoken, `${terms.join(" ")}. ${this.#sentence.textContent}`);
  }
}
