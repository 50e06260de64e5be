import { element, setText } from "./dom.js";
import { grip } from "./grip.js";
import { fillTrack } from "../board/sliders.js";

const SCRUB_PAUSE_MS = 300;

/** A labelled slider from 0 to `last`. It reports each move, and the end of the gesture. */
export class Scrubber {
  #label = element("span");
  #text = element("b");
  #pointerDown = false;
  #timer = null;

  constructor({ onMove, onFinish }) {
    this.finish = () => {
      clearTimeout(this.#timer);
      const moved = this.#timer !== null;
      [this.#pointerDown, this.#timer] = [false, null];
      if (moved) onFinish();
    };
    const move = (value) => {
      clearTimeout(this.#timer);
      this.#timer = this.#pointerDown ? 0 : setTimeout(this.finish, SCRUB_PAUSE_MS);
      onMove(value);
    };
    this.range = element("input", { type: "range", class: "zv-range" });
    grip(this.range, { onHold: () => (this.#pointerDown = true), onDrag: move, onRelease: this.finish, onStep: move });
    this.node = element("div", { class: "zv-scrubber" }, element("div", { "aria-hidden": true }, this.#label, this.#text), this.range);
  }

  get busy() {
    return this.#pointerDown || this.#timer !== null;
  }

  show({ label, text, value, last, step = 1 }) {
    Object.assign(this.range, { min: 0, max: last, step, value });
    fillTrack(this.range, last ? value / last : 0);
    this.range.setAttribute("aria-label", label);
    this.range.setAttribute("aria-valuetext", text);
    setText(this.#label, label);
    setText(this.#text, text);
  }
}
