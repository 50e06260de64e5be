// Makes a step's words follow its picture, by the commands of course/live.py.
import { Layer, setAttribute, setText } from "../common/dom.js";
import { TERM_NAMES } from "../common/ledger.js";
import { boardNumbers } from "./board_numbers.js";
import { spotShapes } from "./spotlight.js";

/** @typedef {Record<string, import("./board_numbers.js").Quoted>} Quotes */

const SAME_NUMBER = 1e-9;

/**
 * @param {string | null} condition Null for the last case, which always holds.
 * @param {Quotes} numbers
 */
function caseHolds(condition, numbers) {
  if (condition === null) return true;
  const [left, sign, right] = condition.split(" ");
  const [a, b] = [left, right].map((side) =>
    side === "inf" ? Infinity : Object.hasOwn(numbers, side) ? numbers[side][1] : Number(side),
  );
  if (a === null || b === null || [a, b].some(Number.isNaN)) return false;
  const isSame = a === b || (typeof a === "number" && Math.abs(a - Number(b)) < SAME_NUMBER);
  return isSame ? sign === "=" : Boolean({ "!=": true, "<": a < b, ">": a > b }[sign]);
}

export class LiveWords {
  #scene;
  #words;
  /** @type {import("./stage.js").Picture | undefined} */
  #picture;
  /** @type {{scene?: Record<string, any>, mosaics?: any, quoted?: Record<string, [string, string | null]>}} */
  #shown = {};
  /** @type {Element | null} */
  #hovered = null;
  /** @type {Element | null} It stays lit, so that a finger is free to drag. */
  #chosen = null;
  #spots = new Layer();

  /**
   * @param {HTMLElement} scene Its picture says when it has drawn.
   * @param {HTMLElement} words
   */
  constructor(scene, words) {
    this.#scene = scene;
    this.#words = words;
    const symbolAt = (/** @type {Event} */ { target }) => /** @type {Element} */ (target).closest("[data-part]");
    const on = (/** @type {string} */ type, /** @type {(event: any) => unknown} */ act) =>
      words.addEventListener(type, (event) => {
        act(event);
        this.#light();
      });
    on("pointerover", (event) => (this.#hovered = event.pointerType === "touch" ? null : symbolAt(event)));
    on("pointerleave", () => (this.#hovered = null));
    on("click", (event) => (this.#chosen = symbolAt(event) === this.#chosen ? null : symbolAt(event)));
    on("focusin", (event) => event.target.matches(":focus-visible") && (this.#hovered = symbolAt(event)));
    on("focusout", () => (this.#hovered = null));
    scene.addEventListener("zviz-shown", (event) => {
      this.#shown = /** @type {CustomEvent} */ (event).detail;
      this.#fill();
      this.#light();
    });
  }

  /** Take up new words or another picture. It has no numbers until it has drawn. */
  follow(/** @type {import("./stage.js").Picture | undefined} */ picture) {
    [this.#picture, this.#shown] = [picture, {}];
    const isBoard = ["board", "overview"].includes(picture?.kind ?? "");
    for (const symbol of isBoard ? this.#words.querySelectorAll("[data-part]") : [])
      setAttribute(symbol, "tabindex", 0);
    this.#fill();
    this.#light();
  }

  /** @returns {Quotes} */
  get #numbers() {
    const { scene, quoted = {} } = this.#shown;
    const names = this.#picture?.quotes ?? [];
    if (!scene)
      return Object.fromEntries(
        Object.entries(quoted).map(([name, [text, value]]) => [name, [text, value === null ? null : Number(value)]]),
      );
    if (!names.length || Object.keys(TERM_NAMES).some((term) => scene.veiled?.has(term))) return {};
    const all = boardNumbers(scene);
    return Object.fromEntries(names.flatMap((name) => (name in all ? [[name, all[name]]] : [])));
  }

  #fill() {
    const numbers = this.#numbers;
    const byName = new Map(Object.entries(numbers));
    for (const node of this.#words.querySelectorAll("[data-number]")) {
      const [text, value] = byName.get(node.getAttribute("data-number") ?? "") ?? ["?", null];
      setText(node, text);
      setAttribute(node, "data-value", value ?? "undefined");
    }
    for (const group of this.#words.querySelectorAll(".zv-cases")) {
      const cases = [...group.children];
      const holding = cases.find((each) => caseHolds(each.getAttribute("data-if"), numbers));
      for (const each of cases) each.classList.toggle("zv-holds", each === holding);
    }
  }

  #light() {
    const symbol = [this.#hovered, this.#chosen].find((each) => each?.isConnected && each.hasAttribute("tabindex"));
    const part = symbol?.getAttribute("data-part") ?? "";
    const { scene, mosaics } = this.#shown;
    if (!part && !this.#scene.dataset.lit) return;
    setAttribute(this.#scene, "data-lit", part);
    for (const each of this.#words.querySelectorAll("[data-part]"))
      each.classList.toggle("zv-lit", each.getAttribute("data-part") === part);
    this.#spots.paint(scene && mosaics ? spotShapes(part, scene, mosaics) : []);
    if (mosaics && this.#spots.node.parentNode !== mosaics.svg) mosaics.svg.append(this.#spots.node);
  }
}
