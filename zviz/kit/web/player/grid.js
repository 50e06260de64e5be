// A view in a scene. It holds a frame for every joint state of its controls: kit/views/grid.py.
import { isStill } from "../board/morph.js";
import { FrameDisplay } from "../charts/frame.js";
import { button, element, setText } from "../common/dom.js";
import { Scrubber } from "../common/scrubber.js";

/**
 * @typedef {{field: string, label: string, values: number[], plays?: boolean}} GridAxis
 * @typedef {{frames: (import("../charts/frame.js").Frame & {quoted?: object})[], texts: string[][]}} GridFrames
 * @typedef {{key: string, axes: GridAxis[], at: number[], buttons: [string, number][]}} GridPayload
 */

export class GridView {
  #display = new FrameDisplay(() => {});
  #controls = element("div", { class: "zv-scrubbers" });
  #spoken = element("p", { class: "zv-spoken", role: "status" });
  node = element("div", { class: "zv zv-live" }, ...Object.values(this.#display.parts), this.#controls, this.#spoken);
  /** @type {Scrubber[]} */
  #scrubbers = [];
  /** @type {GridPayload & GridFrames & {plotly: string}} */
  #data = /** @type {any} */ (null);
  #layout = "";
  #commit;
  #retheme = () => this.#display.refresh();
  #listeners = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   */
  constructor(root, commit) {
    this.#commit = commit;
    root.append(this.node);
    const { signal } = this.#listeners;
    document.addEventListener("zviz-redraw", this.#retheme, { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => setTimeout(this.#retheme, 100), {
      signal,
    });
  }

  get busy() {
    return this.#scrubbers.some((scrubber) => scrubber.busy);
  }

  finish() {
    this.#scrubbers.forEach((scrubber) => scrubber.finish());
  }

  /** What a scene does by itself. */
  play() {
    this.#scrubbers[0]?.play(isStill());
  }

  /** A gesture that its view has left behind must not change the next one. */
  #dropGesture() {
    this.#scrubbers.forEach((scrubber) => scrubber.drop());
  }

  dispose() {
    this.#dropGesture();
    this.#listeners.abort();
    this.#display.dispose();
  }

  /**
   * @param {GridPayload & GridFrames & {plotly: string}} data
   * @param {Record<string, any>} state The values that the visitor has chosen, by field.
   */
  load(data, state) {
    if (data.key !== this.#data?.key) this.#dropGesture();
    const at = data.axes.map(({ field, values }, axis) =>
      values.includes(state[field]) ? values.indexOf(state[field]) : data.at[axis],
    );
    this.#data = { ...data, at };
    const layout = JSON.stringify([data.axes.map(({ label }) => label), data.buttons]);
    if (layout !== this.#layout) this.#build();
    this.#layout = layout;
    this.#draw();
  }

  #build() {
    const { axes, buttons } = this.#data;
    this.#scrubbers = axes
      .filter(({ label }) => label)
      .map(
        (_, axis) =>
          new Scrubber({
            onMove: (/** @type {number} */ notch) => this.#move(axis, notch),
            onFinish: () => this.#publish(axis),
          }),
      );
    const press = (/** @type {number} */ axis) => {
      const { label, values } = this.#data.axes[axis];
      // A button that stands for a slider shuffles it.
      const by = label ? 1 + Math.floor(Math.random() * (values.length - 1)) : 1;
      this.#move(axis, (this.#data.at[axis] + by) % values.length);
      this.#publish(axis);
    };
    this.#controls.replaceChildren(
      ...this.#scrubbers.map(({ node }) => node),
      ...buttons.map(([label, axis]) => button(label, () => press(axis))),
    );
  }

  /**
   * @param {number} axis
   * @param {number} notch
   */
  #move(axis, notch) {
    this.#data.at[axis] = notch;
    this.#draw();
  }

  /** @param {number} axis */
  #publish(axis) {
    const { field, values } = this.#data.axes[axis];
    setText(this.#spoken, this.#display.parts.cards.innerText);
    this.#commit({ [field]: values[this.#data.at[axis]] });
  }

  #draw() {
    const { axes, at, frames, texts, plotly } = this.#data;
    const state = axes.reduce((before, { values }, axis) => before * values.length + at[axis], 0);
    this.#scrubbers.forEach((scrubber, axis) =>
      scrubber.show({
        label: axes[axis].label,
        text: texts[state][axis],
        value: at[axis],
        last: axes[axis].values.length - 1,
        plays: axes[axis].plays,
      }),
    );
    this.#display.show(frames[state], plotly);
    this.node.dispatchEvent(new CustomEvent("zviz-shown", { bubbles: true, detail: { quoted: frames[state].quoted } }));
  }
}
