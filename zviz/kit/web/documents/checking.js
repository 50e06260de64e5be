// Sends a document to Python, and picks out the answer to its latest revision. kit/page/documents.py answers.
import { newId } from "./changes.js";

/** @typedef {{revision: string, refusal?: string} & Record<string, any>} Checked */

const TYPING_PAUSE_MS = 300;

export class Checking {
  #commit;
  #describe;
  #revision = newId();
  #timer = 0;

  /**
   * @param {(changes: object) => void} commit
   * @param {() => object} describe Gives all that Python needs to answer, so that a message may be lost or repeated.
   */
  constructor(commit, describe) {
    this.#commit = commit;
    this.#describe = describe;
  }

  get busy() {
    return this.#timer !== 0;
  }

  /** @param {object} address Settings for the address, which go along. */
  send(address = {}) {
    this.dispose();
    this.#revision = newId();
    this.#commit({ revision: this.#revision, sent: this.#describe(), ...address });
  }

  sendAfterPause(pause = TYPING_PAUSE_MS) {
    this.dispose();
    this.#revision = newId();
    this.#timer = setTimeout(() => this.send(), pause);
  }

  finish() {
    if (this.busy) this.send();
  }

  dispose() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /**
   * The answer, if it is to the latest revision. A new session has heard none, and is sent it.
   * @param {Checked | null} answer
   */
  current(answer) {
    if (answer?.revision === this.#revision) return answer;
    if (!this.busy) this.send();
    return null;
  }
}
