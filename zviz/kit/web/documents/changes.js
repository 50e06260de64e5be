// A document is plain data: some fields, and lists of items with ids. This is all that can be done to one.

/**
 * @typedef {Record<string, any>} Doc
 * @typedef {{id: string} & Record<string, any>} Item
 * @typedef {{after: string | null, at: number}} Position After that item, or if that is gone, at this index.
 * @typedef {{kind: "set", list?: string, id?: string, field: string, value: any, only?: string}} SetField
 * @typedef {{kind: "add", list: string, item: Item, to: Position}} AddItem
 * @typedef {{kind: "remove", list: string, id: string, only?: string}} RemoveItem
 * @typedef {{kind: "move", list: string, id: string, to: Position, only?: string}} MoveItem
 * @typedef {SetField | AddItem | RemoveItem | MoveItem} Change One with `only` applies only where it finds that state.
 */

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** One text for equal values, whatever the order of their keys. */
export const stateOf = (/** @type {unknown} */ value) =>
  JSON.stringify(value ?? null, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );

/** The 32-bit FNV-1a hash of a text. */
export const hashOf = (/** @type {string} */ text) =>
  new TextEncoder().encode(text).reduce((hash, byte) => Math.imul(hash ^ byte, 16777619) >>> 0, 2166136261);

/**
 * The position that an item has at this index of the list.
 * @param {Item[]} items
 * @param {number} at
 * @returns {Position}
 */
export const positionAt = (items, at) => ({ after: items[at - 1]?.id ?? null, at });

/**
 * The changes that set these fields, of an item or else of the document itself.
 * @param {Record<string, any>} fields
 * @param {string} [list]
 * @param {string} [id]
 * @returns {Change[]}
 */
export const setting = (fields, list, id) =>
  Object.entries(fields).map(([field, value]) => ({ kind: "set", list, id, field, value }));

/**
 * @param {Item[]} items
 * @param {Item} item
 * @param {Position} position
 */
function withItem(items, item, { after, at }) {
  const index = after === null ? 0 : items.findIndex(({ id }) => id === after) + 1 || at;
  return [...items.slice(0, index), item, ...items.slice(index)];
}

/**
 * @param {Doc} doc
 * @param {Change} change
 * @returns {[Doc, Change] | null} The new document and the change that undoes this one, or null if it does not apply.
 */
function editOnce(doc, change) {
  const { list = "" } = change;
  /** @type {Item[]} */
  const items = list ? doc[list] : [];
  const id = change.kind === "add" ? change.item.id : (change.id ?? "");
  const at = items.findIndex((each) => each.id === id);
  if (change.kind === "add") {
    if (at >= 0) return null;
    return [
      { ...doc, [list]: withItem(items, change.item, change.to) },
      { kind: "remove", list, id, only: stateOf(change.item) },
    ];
  }
  const target = list ? items[at] : doc;
  const finds = (/** @type {unknown} */ state) => change.only === undefined || change.only === stateOf(state);
  if (!target) return null;
  if (change.kind === "set") {
    if (!finds(target[change.field])) return null;
    const changed = { ...target, [change.field]: change.value };
    const next = list ? { ...doc, [list]: items.map((each) => (each === target ? changed : each)) } : changed;
    return [next, { ...change, value: target[change.field], only: stateOf(change.value) }];
  }
  const [others, from] = [items.filter((each) => each !== target), positionAt(items, at)];
  if (change.kind === "remove")
    return finds(target)
      ? [
          { ...doc, [list]: others },
          { kind: "add", list, item: items[at], to: from },
        ]
      : null;
  const moved = withItem(others, items[at], change.to);
  const only = stateOf(positionAt(moved, moved.indexOf(items[at])).after);
  return finds(from.after)
    ? [
        { ...doc, [list]: moved },
        { ...change, to: from, only },
      ]
    : null;
}

/**
 * Apply all of the changes, or none. Those that undo them apply only as long as no one has edited the same thing.
 * @param {Doc} doc
 * @param {Change[]} changes
 * @returns {[Doc, Change[]] | null} The new document, and the changes that undo these.
 */
export function edit(doc, changes) {
  const undoing = [];
  for (const change of changes) {
    const done = editOnce(doc, change);
    if (!done) return null;
    doc = done[0];
    undoing.unshift(done[1]);
  }
  return [doc, undoing];
}
