// The player in the app: it asks Python for a place, and Python switches the page.
import { Player, Turner } from "./player.js";

const SECOND_HALF_MS = 2000;

export const turner = new Turner();

/** @type {((changes: object) => void) | null} That of the guide on the present page. */
let guideCommit = null;
let awaitsAnswer = false;

/** Streamlit writes a step's query and its page as two entries, and Back would stop between them. */
export function keepTurnsInOneEntry() {
  let turnedAt = -Infinity;
  history.pushState = (state, unused, address) => {
    const { pathname, search } = new URL(address ?? "", location.href);
    const samePage = pathname === location.pathname;
    const secondHalf = !samePage && search === location.search && performance.now() - turnedAt < SECOND_HALF_MS;
    turnedAt = samePage && `${search}${location.search}`.includes("lesson=") ? performance.now() : -Infinity;
    // A long lesson stays after the #, until the store says that it is no longer on show.
    const carried = location.hash.startsWith("#v=") ? location.hash : "";
    History.prototype[secondHalf ? "replaceState" : "pushState"].call(history, state, unused, pathname + search + carried);
  };
}

export class Guide {
  #player;
  #quiet;

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   * @param {() => Promise<void>} quiet Ends all gestures, and resolves once Python has them.
   */
  constructor(root, commit, quiet) {
    this.#player = new Player(root, turner);
    this.#quiet = quiet;
    guideCommit = commit;
  }

  /** @param {import("./player.js").Showing} showing */
  load(showing) {
    this.#player.load(showing);
    const answers = awaitsAnswer;
    awaitsAnswer = false;
    const send = async (/** @type {import("./player.js").Place} */ { lesson, number, answer, home }) => {
      await this.#quiet();
      awaitsAnswer = true;
      guideCommit?.({ lesson: lesson?.reference ?? null, stop: number + 1, answer, home: Boolean(home) });
    };
    turner.arrive(showing, send, answers);
  }

  dispose() {
    this.#player.dispose();
  }
}
