// Build's picture: the board, or past its size the overview. They share one history for Undo.
import { Board } from "./board.js";
import { Overview } from "./overview.js";

export class Bench {
  #root;
  #board;
  #overview;
  /** @type {Board | Overview | null} */
  #shown = null;

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   */
  constructor(root, commit) {
    const backstage = document.createDocumentFragment();
    this.#root = root;
    this.#board = new Board(backstage, commit);
    this.#overview = new Overview(backstage, commit);
  }

  get busy() {
    return this.#shown?.busy ?? false;
  }

  finish() {
    this.#shown?.finish();
  }

  /** @param {any} data The payload of the board, or that of the overview. */
  load(data) {
    const next = data.overview ? this.#overview : this.#board;
    if (next !== this.#shown) {
      this.#shown?.node.remove();
      this.#root.append(next.node);
    }
    this.#shown = next;
    next.load(data);
  }
}
