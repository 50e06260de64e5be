// What a person has made. Keys under "tab/" last as long as the tab, and the others until cleared.

const KEPT = "zviz/1/"; // the version of this format
const PARCEL = "tab/parcel/";
const LONGEST_STORED = 4_900_000;

/** @type {Map<string, string>} What the browser would not store. It lasts until a reload. */
export const unstored = new Map();

/** A frame may be denied its storage, and asking for it then throws. */
function areaOf(/** @type {string} */ key) {
  try {
    return key.startsWith("tab/") ? sessionStorage : localStorage;
  } catch {
    return null;
  }
}

export const isStorageBlocked = () => !areaOf("");

export const readKept = (/** @type {string} */ key) => unstored.get(key) ?? areaOf(key)?.getItem(KEPT + key) ?? null;

export function keysKept(/** @type {string} */ prefix) {
  const stored = Object.keys(areaOf(prefix) ?? {}).filter((key) => key.startsWith(KEPT));
  return [...new Set([...stored.map((key) => key.slice(KEPT.length)), ...unstored.keys()])].filter((key) => key.startsWith(prefix));
}

/**
 * @param {string} key
 * @param {string} text
 */
function store(key, text) {
  try {
    if (text.length < LONGEST_STORED) areaOf(key)?.setItem(KEPT + key, text);
  } catch {
    return false;
  }
  return areaOf(key)?.getItem(KEPT + key) === text;
}

/** Where the tab's storage is full, an older parcel makes room, unless an open table needs it. */
function makeRoom() {
  const tables = keysKept("tab/table/").map(readKept).join();
  const spare = keysKept(PARCEL).find((key) => !unstored.has(key) && !tables.includes(key.slice(PARCEL.length)));
  if (!spare) return false;
  unstored.set(spare, readKept(spare) ?? "");
  areaOf(spare)?.removeItem(KEPT + spare);
  return true;
}

/**
 * @param {string} key The empty one stands for all.
 * @param {string | null} text None removes it.
 */
export function writeKept(key, text) {
  if (!key) return [...keysKept(""), ...keysKept("tab/")].forEach((each) => each && writeKept(each, null));
  unstored.delete(key);
  if (text === null) return areaOf(key)?.removeItem(KEPT + key);
  while (!store(key, text)) {
    if (!key.startsWith("tab/") || text.length >= LONGEST_STORED || !makeRoom()) return void unstored.set(key, text);
  }
}

/** @returns {any} Null if there is none, or it is damaged. */
export function readJson(/** @type {string} */ key) {
  try {
    return JSON.parse(readKept(key) ?? "");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null removes it.
 */
export const writeJson = (key, value) => writeKept(key, value === null ? null : JSON.stringify(value));

/** A long link holds its parcels after the #: #v=1&name=text */
export function takeParcelsFrom(/** @type {string} */ address) {
  const fields = new URLSearchParams(address.split("#")[1] ?? "");
  if (fields.get("v") !== "1") return;
  for (const [name, text] of fields) if (/^[0-9a-f]{20}$/.test(name)) writeKept(PARCEL + name, text);
}

export const parcelTexts = (/** @type {string[]} */ names) => Object.fromEntries(names.map((name) => [name, readKept(PARCEL + name) ?? ""]));

export const parcelsAsFragment = (/** @type {string[]} */ names) => (names.length ? `#${new URLSearchParams({ v: "1", ...parcelTexts(names) })}` : "");
