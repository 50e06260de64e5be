// What every board shows beside its controls: its picture, the equation, the bar and the sentence.
import { Bars, barSumText, explainBars } from "./bars.js";
import { Chain } from "./chain.js";
import { button, element, setText, switcher } from "../common/dom.js";
import { saveButtons } from "../common/download.js";
import { fixed } from "../common/format.js";
import { Ledger, TERM_NAMES, showReadout, termName } from "../common/ledger.js";
import { LandscapePicture, landscapeKey } from "./landscape.js";
import { MapPicture } from "./map.js";
import { isStill, morph } from "./morph.js";
import { tintsByMember } from "./mosaic.js";
import { Pictures } from "./pictures.js";
import { explainSplit } from "./sentence.js";
import { explainShift, ShiftWatch } from "./shift.js";
import { sketchKey } from "./sketch.js";
import { saveSlide } from "./slide.js";
import { massOf, sum } from "./split.js";
import { Strip } from "./strip.js";
import { terrainOf } from "./terrain.js";
import { TilePicture } from "./tiles.js";

const READING_KEY = "A rule's area is our belief in it. The rules in one column share a behavior, and form a fiber.";
const HANDLES_KEY = "Area is probability, and each column is a fiber. Point at one, or tap it, for its handles.";
const MOSAIC_PARTS = ["prior", "symmetrized", "posterior"];
// What a page shows with each picture. A scene names its own.
const USUAL_PARTS = {
  strip: ["strip", ...MOSAIC_PARTS, "bar"],
  mosaics: [...MOSAIC_PARTS, "bar"],
  chain: [...MOSAIC_PARTS, "chain"],
  bars: ["bars"],
  map: ["map", "bar"],
  tiles: ["tiles", "bar"],
  landscape: ["landscape", "bar"],
};
const VIEW_NAMES = { tiles: "Tiles", map: "Map", mosaics: "Mosaics", landscape: "Landscape" };
const OTHER_PICTURES = ["map", "tiles", "landscape"];
const AREAS_KEY = "Each column is a fiber: rules that always agree. Area is belief, and the dotted lines are P's cuts.";

function keyOf(scene) {
  const { picture, space, picked, handlesOnDemand, builds, regroups, sketching, tiles, exam, hasAreas } = scene;
  if (picture === "landscape") return landscapeKey(scene);
  const predictions = sketching ? ` ${sketchKey(sketching)}` : "";
  if (picture === "tiles") {
    const tile = tiles.inBlocks ? "Each tile is a block, colored by its middle member's fiber." : "Each tile is a configuration.";
    return `${tile} Point at one to light its fiber.${predictions}`;
  }
  if (picture === "map" && exam) return "The rules in one bag always agree, and form a fiber. Each small dot is a student, and a red one is a mistake.";
  if (picture === "map" && scene.notice) return scene.notice;
  if (picture === "map" && builds) return "Drag a configuration into another bag, or a behavior onto another. Tap either one to edit it.";
  if (picture === "map" && regroups) return scene.isBuiltIn ? `To make a map of your own, drag a disc into another bag.${predictions}` : "Drag a configuration into another bag, or tap it and then the bag.";
  const lump = space.names.find((name) => name.startsWith("×"));
  if (picture === "map") return `Each bag is a fiber.${predictions || (lump ? ` The disc ${lump} stands for ${lump.slice(1)} configurations.` : "")}`;
  if (picked >= 0) return `Area is probability, and each column is a fiber. The members of “${space.fibers[picked].label}” are listed below.`;
  return handlesOnDemand ? HANDLES_KEY : hasAreas ? AREAS_KEY : READING_KEY;
}

/** A fiber, and the stretch of the bar that its rectangle adds. */
function litAt({ space, posterior, terms }, pointedFiber) {
  const parts = space.fibers.map(({ members }, k) => massOf(posterior, members) * terms.within[k]);
  const start = terms.selection + sum(parts.slice(0, pointedFiber).filter(Number.isFinite));
  return { pointedFiber, litPart: [start, start + parts[pointedFiber]] };
}

export class Display {
  ledger = new Ledger();
  #key = element("p");
  #hint = ""; // said in place of the key
  #views;
  #pointedFiber = -1; // the one whose rectangle is pointed at
  #shifts = new ShiftWatch();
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

  /** `onPick` hears of a configuration whose fiber is to be looked into. */
  constructor({ redraw, onPick, onUnit, onVeil, onView }) {
    const onArea = (place) => {
      if (place === this.#pointedFiber) return;
      this.#pointedFiber = place;
      redraw();
    };
    this.landscape = new LandscapePicture(redraw);
    this.pictures = new Pictures({ redraw, onArea, onPick: ({ member, members }) => member !== null && onPick(member ?? members[0]) });
    this.map = new MapPicture(redraw);
    this.tiles = new TilePicture({ redraw, onPick });
    this.#views = switcher("Picture", VIEW_NAMES, onView);
    const save = saveButtons("board", (format) => saveSlide(this.#scene, format));
    this.units = switcher("Unit", { nats: "nats", bits: "bits" }, onUnit);
    this.#veilAll = button("", () => {
      const { veiled } = this.#scene;
      // Q★ may be a step's answer, and is no number.
      const others = [...veiled].filter((each) => !(each in TERM_NAMES));
      onVeil(others.length < veiled.size ? others : [...others, ...Object.keys(TERM_NAMES)]);
    });
    this.ledger.equation.after(element("span", { class: "zv-tools" }, this.#riskLine, element("span", { class: "zv-quiet" }, this.#veilAll), this.units.node, save));
    for (const [term, number] of Object.entries(this.ledger.numbers)) {
      const toggle = () => {
        const { veiled } = this.#scene;
        if (number.role === "button") onVeil(veiled.has(term) ? [...veiled].filter((each) => each !== term) : [...veiled, term]);
      };
      number.addEventListener("click", toggle);
      number.addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) && toggle());
    }
    const key = element("div", { class: "zv-key" }, this.#views.node, this.#key);
    const stage = element("div", { class: "zv-stage" }, key, this.#strip.node, this.#bars.node, this.pictures.node);
    const [total, selection, realization] = this.ledger.equation.querySelectorAll(".zv-side");
    total.after(" ", this.#barSum);
    this.ledger.node.append(this.#chain.node);
    this.nodes = [stage, this.ledger.node, this.#sentence, this.#spoken];
    const pictures = { strip: this.#strip.node, bars: this.#bars.node, chain: this.#chain.node, bar: this.ledger.bar, mosaics: this.pictures.node };
    this.#parts = { ...pictures, key, save, total, selection, realization, sum: this.#barSum, unit: this.units.node };
  }

  show(given) {
    const shift = this.#shifts.follow(given);
    const scene = { ...given, shift: given.veiled?.size && Object.keys(TERM_NAMES).some((term) => given.veiled.has(term)) ? null : shift };
    const { risk, riskLabel, unit, shows, picture } = scene;
    const offered = { strip: picture === "strip", tiles: Boolean(scene.tiles), landscape: picture === "landscape" };
    const named = shows?.pictures.filter((each) => offered[each] ?? true) ?? USUAL_PARTS[picture];
    const pictures = named.includes("areas") ? [...named, "posterior"] : named;
    const numbers = shows?.numbers ?? (picture === "bars" ? ["total", "sum"] : [...Object.keys(TERM_NAMES), "risk"]);
    const mosaics = MOSAIC_PARTS.filter((each) => pictures.includes(each));
    const large = [...(mosaics.length ? ["mosaics"] : []), ...pictures.filter((each) => OTHER_PICTURES.includes(each))];
    scene.hasAreas = mosaics.includes("posterior") && (shows ? pictures.includes("areas") : scene.offersAreas && picture === "mosaics") && !["realization", "symmetrized"].some((each) => scene.veiled.has(each));
    if (scene.hasAreas && scene.terms.within && !scene.moving && this.#pointedFiber in scene.space.fibers) Object.assign(scene, litAt(scene, this.#pointedFiber));
    const departure = this.#departure(large, scene);
    this.#turnTo([...pictures, ...numbers, ...(shows?.controls ?? ["unit"]).filter((each) => each === "unit"), ...large, ...(large.length ? ["key", "save"] : [])]);
    this.#scene = scene;
    if (pictures.includes("strip")) this.#strip.show(scene.strip, scene.pointed);
    if (pictures.includes("chain")) this.#chain.show(scene);
    if (pictures.includes("bars")) this.#bars.show(scene);
    for (const name of OTHER_PICTURES) if (pictures.includes(name)) this[name].show(scene);
    if (mosaics.length) this.pictures.show({ ...scene, mosaics });
    setText(this.#barSum, picture === "bars" ? barSumText(scene) : "");
    this.ledger.show(scene);
    this.units.show(unit);
    // The sentence would give away what is hidden.
    const silent = picture === "bars" ? scene.veiled.has("total") : scene.veiled?.size > 0;
    const usual = shows?.controls.includes("regroup") ? "Drag a disc into another bag." : silent ? "\xa0" : (picture === "bars" ? explainBars : explainSplit)(scene);
    setText(this.#sentence, scene.shift ? explainShift(scene.shift, scene) : usual);
    this.#sentence.classList.toggle("zv-shift", Boolean(scene.shift));
    this.#sentence.classList.toggle("zv-of-regrouping", Boolean(shows && scene.regroups && pictures.includes("map")));
    this.#sentence.toggleAttribute("hidden", picture === "chain");
    if (!scene.moving) {
      this.#offerVeils(scene);
      this.#offerViews(scene);
    }
    this.hint(this.#hint);
    this.#riskLine.toggleAttribute("hidden", risk === null || !numbers.includes("risk"));
    setText(this.#riskLabel, riskLabel);
    showReadout(this.#risk, fixed(risk), risk);
    if (departure) morph(departure, this.#morphing(large[0]), tintsByMember(scene.space));
    this.ledger.node.dispatchEvent(new CustomEvent("zviz-shown", { bubbles: true, detail: { scene, mosaics: mosaics.length && this.pictures } }));
  }

  /** Put the unit, the downloads and these further controls into one menu. */
  gather(...controls) {
    const menu = element("details", { class: "zv-more" }, element("summary", {}, "More"), element("div", {}, this.units.node, ...controls, this.#parts.save));
    const close = ({ target, key }) => {
      if (key ? key !== "Escape" : menu.contains(target)) return;
      if (key && menu.contains(target)) menu.firstChild.focus();
      menu.open = false;
    };
    menu.addEventListener("toggle", () => ["pointerdown", "keydown"].forEach((type) => (menu.open ? addEventListener : removeEventListener)(type, close, true)));
    this.#parts.key.append(menu);
  }

  /** Say this in place of the picture's key, or with no text the key again. */
  hint(text) {
    this.#hint = this.#scene?.picture === "map" ? text : "";
    if (this.#scene) setText(this.#key, this.#hint || keyOf(this.#scene));
  }

  #morphing(name) {
    const { shapes, node } = name === "map" ? this.map : this.pictures;
    return { shapes, node, areRound: name === "map" };
  }

  /** Where the configurations are, if the map is about to become the mosaics, or the mosaics the map. */
  #departure(large, { space }) {
    const from = large.length === 1 && { map: "mosaics", mosaics: "map" }[large[0]];
    const shown = this.#layout?.split(",") ?? [];
    const turns = from && shown.includes(from) && !shown.includes(large[0]) && String(this.#scene.space.names) === String(space.names);
    return turns && !isStill() ? this.#morphing(from) : null;
  }

  #turnTo(shown) {
    if (String(shown) === this.#layout) return;
    this.#layout = String(shown);
    for (const [name, part] of Object.entries(this.#parts)) part.toggleAttribute("hidden", !shown.includes(name));
    for (const name of OTHER_PICTURES) {
      if (shown.includes(name)) this.pictures.node.before(this[name].node);
      else this[name].node.remove();
    }
    this.ledger.equation.classList.toggle("zv-partial", !Object.keys(TERM_NAMES).every((term) => shown.includes(term)));
    this.pictures.remeasure();
    for (const name of OTHER_PICTURES) if (shown.includes(name)) this[name].resize();
  }

  #offerViews(scene) {
    const { views = [], picture, tiles, calm } = scene;
    const lacks = { tiles: !tiles, landscape: !calm && picture !== "landscape" && !terrainOf(scene) };
    this.#views.node.toggleAttribute("hidden", !views.length);
    for (const each of this.#views.node.children) each.toggleAttribute("hidden", !views.includes(each.value) || Boolean(lacks[each.value]));
    this.#views.show(picture);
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
