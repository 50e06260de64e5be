// The steps of a lesson as buttons, which pick a step and can be dragged or moved by keys.
import { element, setAttribute, setText } from "../common/dom.js";

const DRAG_START_PIXELS = 6;

export class StepList {
  node = element("ol", { class: "zv-outline", "aria-label": "Step to edit" });
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #picked = "";
  #host;

  /** @param {{pick: (id: string) => void, move: (id: string, to: number) => void}} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * @param {{id: string, title: string, about: string, isFaulty: boolean}[]} steps
   * @param {string} picked
   */
  show(steps, picked) {
    const hadFocus = this.node.contains(document.activeElement);
    const rows = new Map(steps.map(({ id }) => [id, this.#rows.get(id) ?? this.#row(id)]));
    for (const [id, row] of this.#rows) if (!rows.has(id)) row.remove();
    this.#rows = rows;
    let hasMoved = picked !== this.#picked;
    steps.forEach(({ id, title, about, isFaulty }, at) => {
      const row = /** @type {HTMLElement} */ (rows.get(id));
      if (this.node.children[at] !== row) {
        this.node.insertBefore(row, this.node.children[at] ?? null);
        hasMoved = true;
      }
      const [, picker, note] = row.children;
      setText(picker, title || "Untitled");
      setText(note, about);
      setAttribute(picker, "aria-current", id === picked);
      setAttribute(picker, "tabindex", id === picked ? 0 : -1);
      row.classList.toggle("zv-faulty", isFaulty);
    });
    this.#picked = picked;
    const row = rows.get(picked);
    if (row && hadFocus) row.querySelector("button")?.focus({ preventScroll: true });
    if (row && hasMoved) requestAnimationFrame(() => this.#reveal(row));
  }

  /** Only the list scrolls, and not the page around it. */
  #reveal(/** @type {HTMLElement} */ row) {
    const [list, item] = [this.node, row].map((each) => each.getBoundingClientRect());
    const beyond = (/** @type {number} */ before, /** @type {number} */ after) =>
      Math.min(0, before) + Math.max(0, after);
    this.node.scrollBy(
      beyond(item.left - list.left, item.right - list.right),
      beyond(item.top - list.top, item.bottom - list.bottom),
    );
  }

  #row(/** @type {string} */ id) {
    const picker = element("button", { type: "button", dir: "auto", "aria-keyshortcuts": "Alt+ArrowUp Alt+ArrowDown" });
    const row = element(
      "li",
      { "data-id": id, onclick: () => this.#host.pick(id) },
      element("span", { "aria-hidden": true }),
      picker,
      element("small"),
    );
    picker.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
      const ids = [...this.#rows.keys()];
      const to = ids.indexOf(id) + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? NaN);
      if (!(to in ids)) return;
      event.preventDefault();
      if (event.altKey) this.#host.move(id, to);
      else this.#host.pick(ids[to]);
    });
    row.addEventListener(
      "pointerdown",
      (/** @type {PointerEvent} */ press) => press.button === 0 && this.#drag(id, row, press),
    );
    return row;
  }

  /**
   * @param {string} id
   * @param {HTMLElement} row
   * @param {PointerEvent} press
   */
  #drag(id, row, press) {
    const listeners = new AbortController();
    let to = -1;
    const mark = () => {
      const from = [...this.node.children].indexOf(row);
      [...this.node.children].forEach((each, at) =>
        setAttribute(each, "data-drop", at !== to || to === from ? "" : to < from ? "before" : "after"),
      );
      row.classList.toggle("zv-dragged", to >= 0);
    };
    const follow = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      if (to < 0 && Math.hypot(clientX - press.clientX, clientY - press.clientY) < DRAG_START_PIXELS) return;
      const boxes = [...this.node.children].map((each) => each.getBoundingClientRect());
      const gaps = boxes.map(({ x, y, width, height }) =>
        Math.hypot(clientX - x - width / 2, clientY - y - height / 2),
      );
      to = gaps.indexOf(Math.min(...gaps));
      for (const near of [to - 1, to + 1]) if (near in boxes) this.#reveal(this.node.children[near]);
      mark();
    };
    const end = (/** @type {Event} */ { type }) => {
      const target = to;
      listeners.abort();
      to = -1;
      mark();
      if (target >= 0 && type === "pointerup") this.#host.move(id, target);
    };
    addEventListener("pointermove", follow, listeners);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, listeners);
  }
}
