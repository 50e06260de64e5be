// A document that is being edited in this tab: each edit is stored at once, and can be undone.
import { edit, stateOf } from "./changes.js";

/**
 * @typedef {import("./changes.js").Doc} Doc
 * @typedef {import("./changes.js").Change} Change
 * @typedef {{read: () => Doc, write: (doc: Doc) => void}} Keeping
 */

const EDITS_KEPT = 200;
const EDITINGS_KEPT = 50;
export const NOT_UNDONE = "That has since been changed in another tab, so it stays as it is.";

export class Editing {
  /** @type {Change[][]} */
  past = [];
  /** @type {Change[][]} */
  future = [];
  #keeping;
  #typingIn = "";

  /** @param {Keeping} keeping */
  constructor(keeping) {
    this.#keeping = keeping;
  }

  /** It is read anew each time, so an edit always builds on those of other tabs. */
  get doc() {
    return this.#keeping.read();
  }

  /**
   * @param {(doc: Doc) => Change[]} changesTo
   * @param {string} box Key presses in one box are one edit, which each press works out afresh from where it began.
   */
  apply(changesTo, box = "") {
    const now = this.doc;
    const before = box && box === this.#typingIn ? edit(now, this.past[this.past.length - 1])?.[0] : null;
    const start = before ?? now;
    const done = edit(start, changesTo(start));
    if (!done) return;
    const [next, undoing] = done;
    const isChanged = undoing.some((each) => each.kind !== "set" || stateOf(each.value) !== each.only);
    if (before) this.past.pop();
    if (isChanged) [this.past, this.future] = [[...this.past.slice(1 - EDITS_KEPT), undoing], []];
    this.#typingIn = isChanged ? box : "";
    if (isChanged || before) this.#keeping.write(next);
  }

  /** The next key press starts another edit. */
  endTyping() {
    this.#typingIn = "";
  }

  /**
   * @param {string} direction "undo" or "redo".
   * @returns {Change[] | null} What it changed. Null if another tab has since edited that, and then it is left alone.
   */
  travel(direction) {
    const [from, to] = direction === "undo" ? [this.past, this.future] : [this.future, this.past];
    const changes = from.pop();
    this.endTyping();
    if (!changes) return [];
    const done = edit(this.doc, changes);
    if (!done) return null;
    to.push(done[1]);
    this.#keeping.write(done[0]);
    return changes;
  }
}

/** @type {Map<string, Editing>} They outlast their views, so that Undo still works after a visit to another page. */
const editings = new Map();

/**
 * @param {string} key
 * @param {Keeping} keeping
 */
export function editingOf(key, keeping) {
  const editing = editings.get(key) ?? new Editing(keeping);
  editings.delete(key);
  editings.set(key, editing);
  if (editings.size > EDITINGS_KEPT) editings.delete([...editings.keys()][0]);
  return editing;
}

/** Drop the Undo of every document whose key starts so, which would bring removed work back. */
export function forgetEdits(prefix = "") {
  for (const key of editings.keys()) if (key.startsWith(prefix)) editings.delete(key);
}
