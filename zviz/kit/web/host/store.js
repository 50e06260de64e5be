// Keeps a session's copy of the browser's storage true. kit/store/kept.py is the other side.
import { element, setText } from "../common/dom.js";
import { parcelsAsFragment, isStorageBlocked, keysKept, readKept, takeParcelsFrom, unstored, writeKept } from "./storage.js";

/**
 * @typedef {object} StorePayload
 * @property {string} session
 * @property {string[]} wanted
 * @property {string[]} awaited
 * @property {[number, string, string | null][]} writes
 * @property {string} leaving
 * @property {string[] | null} carried
 */

const LONGEST_FRAGMENT = 64_000;
const WORTH_A_RECEIPT = 4_000; // characters, which Python sends with every run until it has one

/** What this session's copy holds, and the last of its writes that has been done. */
let told = { session: "", entries: new Map(), written: 0 };

// Each tab has storage of its own, which only it can clear.
const otherTabs = new BroadcastChannel("zviz");
otherTabs.onmessage = () => {
  for (const key of keysKept("tab/")) writeKept(key, null);
  dispatchEvent(new StorageEvent("storage"));
};

/** Streamlit's own writes erase what follows the #, and may have done so already. */
export function takeArrivingParcels() {
  for (const address of [performance.getEntriesByType("navigation")[0]?.name ?? "", location.href]) takeParcelsFrom(address);
  addEventListener("hashchange", () => takeParcelsFrom(location.href));
}

/** @param {Pick<StorePayload, "session" | "writes">} message */
export function applyWrites({ session, writes }) {
  if (session !== told.session) told = { session, entries: new Map(), written: 0 };
  for (const [serial, key, text] of writes.filter(([each]) => each > told.written)) {
    writeKept(key, text);
    if (text === null) told.entries.delete(key);
    else told.entries.set(key, text);
    told.written = serial;
    if (key) continue;
    told.entries.clear();
    dispatchEvent(new StorageEvent("storage")); // for the drafts on show
    otherTabs.postMessage("clear");
  }
  dispatchEvent(new Event("zviz-written"));
}

/** @param {string[]} wanted */
function storageTrouble(wanted) {
  const isWork = (/** @type {string} */ key) => !key.startsWith("tab/");
  const keys = [...unstored.keys()];
  const onlyHere = "Your work lasts only until you reload or close this tab, so save it as a file.";
  if (isStorageBlocked()) return [...keys, ...wanted].some(isWork) || keys.some((key) => key.includes("/parcel/")) ? `This browser does not let zviz store anything. ${onlyHere}` : "";
  if (keys.some(isWork)) return `This browser's storage is full, and your latest changes are not in it. ${onlyHere}`;
  const inUse = keys.some((key) => key.includes("/parcel/") && (wanted.includes(key) || told.entries.has(key)));
  return inUse ? "What you opened is too large for this browser's storage, so you would have to open it again after a reload." : "";
}

export class Store {
  #commit;
  #warning = element("p", { class: "zv", role: "status" });
  /** @type {StorePayload | null} */
  #data = null;
  #listeners = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   */
  constructor(root, commit) {
    this.#commit = commit;
    root.append(this.#warning);
    const { signal } = this.#listeners;
    addEventListener("storage", () => this.#tell(), { signal });
    addEventListener("pageshow", () => this.#tell(), { signal });
    addEventListener("zviz-written", () => this.#warn(), { signal });
    addEventListener("pagehide", () => this.#data?.leaving && writeKept(this.#data.leaving, JSON.stringify(location.search.slice(1))), { signal });
  }

  dispose() {
    this.#listeners.abort();
  }

  /** @param {StorePayload} data */
  load(data) {
    this.#data = data;
    applyWrites(data);
    const fragment = data.carried && parcelsAsFragment(data.carried);
    if (fragment !== null && (fragment || location.hash.startsWith("#v="))) {
      history.replaceState(history.state, "", location.pathname + location.search + (fragment.length > LONGEST_FRAGMENT ? "" : fragment));
    }
    this.#tell(data.awaited.length > 0 || data.writes.reduce((size, [, , text]) => size + (text?.length ?? 0), 0) > WORTH_A_RECEIPT);
  }

  #warn() {
    setText(this.#warning, storageTrouble(this.#data?.wanted ?? []));
    document.documentElement.classList.toggle("zv-unstored", Boolean(this.#warning.textContent));
    this.#warning.classList.toggle("zv-message", Boolean(this.#warning.textContent));
  }

  #tell(regardless = false) {
    if (!this.#data) return;
    const { session, wanted, awaited, leaving } = this.#data;
    const isUnder = (/** @type {string[]} */ prefixes, /** @type {string} */ key) => prefixes.some((prefix) => key.startsWith(prefix));
    const keys = new Set([...wanted.flatMap(keysKept), ...told.entries.keys()].filter((key) => isUnder(wanted, key)));
    const news = [...keys].filter((key) => isUnder(awaited, key) || (key !== leaving && readKept(key) !== (told.entries.get(key) ?? null)));
    if (!news.length && !regardless) return;
    for (const key of news) told.entries.set(key, readKept(key));
    this.#commit({ session, entries: Object.fromEntries(news.map((key) => [key, readKept(key)])), complete: awaited, written: told.written });
  }
}
