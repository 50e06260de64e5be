// The picture of a scene, with its numbers and its controls.
import { Board } from "../board/board.js";
import { Overview } from "../board/overview.js";
import { element, setText } from "../common/dom.js";
import { GridView } from "./grid.js";

/**
 * @typedef {{controls: string[], pictures: string[], numbers: string[]}} Shows
 * @typedef {{kind: string, payload: any, caption: string, shows: Shows, page: string, state: object, away: boolean,
 *   quotes: string[], task: import("./task_work.js").SceneTask | null}} Picture
 */

const STAGED_VIEWS = { board: Board, overview: Overview, grid: GridView };

export class Stage {
  #caption = element("p", { class: "zv-stage-caption" });
  #holder = element("div", { class: "zv-staged" });
  node = element("div", { class: "zv-scene-stage" }, this.#caption, this.#holder);
  /** @type {{kind: string, view: any} | null} */
  #shown = null;
  #commit;

  /** @param {(changes: object) => void} commit */
  constructor(commit) {
    this.#commit = commit;
  }

  get busy() {
    return Boolean(this.#shown?.view.busy);
  }

  get board() {
    return this.#shown?.kind === "board" ? this.#shown.view : null;
  }

  finish() {
    this.#shown?.view.finish();
  }

  play() {
    this.#shown?.view.play();
  }

  dispose() {
    this.#shown?.view.dispose?.();
    this.#holder.replaceChildren();
    this.#shown = null;
  }

  /**
   * @param {Picture | undefined} picture
   * @param {object} showing
   * @param {Record<string, any>} showing.state What the visitor has changed.
   * @param {string} showing.epoch
   * @param {boolean} showing.glides Whether a board moves there from the one on show.
   * @param {object | undefined} showing.grid The frames that its sliders scrub, and for a chart the address of Plotly.
   */
  show(picture, { state, epoch, glides, grid }) {
    const View = picture && STAGED_VIEWS[/** @type {keyof STAGED_VIEWS} */ (picture.kind)];
    this.node.hidden = !View;
    if (picture?.kind !== this.#shown?.kind) this.dispose();
    if (!View) return;
    const { kind, payload, shows, caption } = picture;
    const { view } = (this.#shown ??= { kind, view: new View(this.#holder, this.#commit) });
    setText(this.#caption, caption);
    this.#caption.hidden = !caption;
    if (kind === "grid") return view.load({ ...payload, ...grid }, state);
    if (kind === "board")
      return view.load({
        ...payload,
        settings: { ...payload.settings, ...state },
        options: { ...payload.options, presenting: false, epoch, shows, glides },
      });
    view.load({ ...payload, ...grid, shows, epoch }, state);
  }
}
