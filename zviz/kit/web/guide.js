// The player in the app: it asks Python for a place, and Python switches the page.
import { Player, Turner } from "./player.js";

export const turner = new Turner();

/** @type {((changes: object) => void) | null} That of the guide on the present page. */
let guideCommit = null;
let awaitsAnswer = false;

/** Streamlit writes a new query and a new page as two entries, and Back would stop between them. */
function inOneHistoryEntry() {
  let count = 0;
  history.pushState = (...entry) => History.prototype[count++ ? "replaceState" : "pushState"].apply(history, entry);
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
    if (answers) Reflect.deleteProperty(history, "pushState");
    const send = async (/** @type {import("./player.js").Place} */ { lesson, number, answer, home }) => {
      await this.#quiet();
      awaitsAnswer = true;
      inOneHistoryEntry();
      guideCommit?.({ lesson: lesson?.reference ?? null, stop: number + 1, answer, home: Boolean(home) });
    };
    turner.arrive(showing, send, answers);
  }

  dispose() {
    this.#player.dispose();
  }
}
