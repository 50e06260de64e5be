// Keeps in the tab what Python has worked out for it, and hands that to a new session. kit/store/kept.py is the other
// side.
import { element } from "../common/dom.js";
import { keysKept, parcelsAsFragment, readKept, storageWarning, takeParcelsFrom, writeKept } from "./storage.js";

/**
 * @typedef {object} StorePayload
 * @property {string} session
 * @property {string[]} wanted
 * @property {string[]} awaited
 * @property {[number, string, string | null][]} results
 * @property {string} leaving
 * @property {string[] | null} carried
 */

const LONGEST_FRAGMENT = 64_000;
const WORTH_A_RECEIPT = 4_000; // characters, which Python sends with every run until it has one

/** The prefixes that this session has been sent, and the last of its results that has been kept. */
let told = { session: "", prefixes: new Set(), received: 0 };

/** Streamlit's own writes erase what follows the #, and may have done so already. */
export function takeArrivingParcels() {
  for (const address of [performance.getEntriesByType("navigation")[0]?.name ?? "", location.href])
    takeParcelsFrom(address);
  addEventListener("hashchange", () => takeParcelsFrom(location.href));
}

export class Store {
  #commit;
  /** @type {StorePayload | null} */
  #data = null;
  #listeners = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   */
  constructor(root, commit) {
    this.#commit = commit;
    root.append(element("div", { class: "zv" }, storageWarning()));
    const { signal } = this.#listeners;
    addEventListener("storage", ({ key }) => key === null && this.#tell([], true), { signal });
    addEventListener(
      "pagehide",
      () => this.#data?.leaving && writeKept(this.#data.leaving, JSON.stringify(location.search.slice(1))),
      { signal },
    );
  }

  dispose() {
    this.#listeners.abort();
  }

  /** @param {StorePayload} data */
  load(data) {
    const { session, wanted, awaited, results, carried } = (this.#data = data);
    if (session !== told.session) told = { session, prefixes: new Set(), received: 0 };
    for (const [serial, key, text] of results.filter(([each]) => each > told.received)) {
      writeKept(key, text);
      told.received = serial;
    }
    const fragment = carried && parcelsAsFragment(carried);
    if (fragment !== null && (fragment || location.hash.startsWith("#v="))) {
      history.replaceState(
        history.state,
        "",
        location.pathname + location.search + (fragment.length > LONGEST_FRAGMENT ? "" : fragment),
      );
    }
    const untold = wanted.filter(
      (prefix) => !told.prefixes.has(prefix) && keysKept(prefix).some((key) => key !== data.leaving),
    );
    wanted.forEach((prefix) => told.prefixes.add(prefix));
    const size = results.reduce((all, [, , text]) => all + (text?.length ?? 0), 0);
    if (awaited.length || untold.length || size > WORTH_A_RECEIPT) this.#tell([...awaited, ...untold], false);
  }

  /**
   * @param {string[]} prefixes
   * @param {boolean} cleared
   */
  #tell(prefixes, cleared) {
    const entries = Object.fromEntries(prefixes.flatMap(keysKept).map((key) => [key, readKept(key)]));
    this.#commit({ session: told.session, entries, complete: prefixes, received: told.received, cleared });
  }
}
