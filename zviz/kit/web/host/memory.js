// Keeps each page's last address for as long as the tab lives, as a reload starts a new session.

const MEMORY_KEY = "zviz-addresses";

/**
 * @param {Record<string, string>} addresses
 * @returns {Record<string, string>} All that are known.
 */
function memorize(addresses) {
  try {
    const known = { ...JSON.parse(sessionStorage.getItem(MEMORY_KEY) ?? "{}"), ...addresses };
    sessionStorage.setItem(MEMORY_KEY, JSON.stringify(known));
    return known;
  } catch {
    return addresses; // a frame may be denied its storage
  }
}

export class Memory {
  #commit;
  #page = "";
  #answered = "";
  #leave = () => memorize({ [this.#page]: location.search });

  /**
   * @param {HTMLElement} _root
   * @param {(changes: object) => void} commit
   */
  constructor(_root, commit) {
    this.#commit = commit;
    addEventListener("pagehide", this.#leave);
  }

  /** @param {{page: string, others: Record<string, string>, resumes: boolean}} data What the session knows. */
  load({ page, others, resumes }) {
    this.#page = page;
    const forgotten = Object.entries(memorize(others)).filter(([name, query]) => query && (name !== page || resumes) && !(name in others));
    // Once for each answer, since a page that the server does not have would be sent for ever.
    const answer = JSON.stringify(others);
    if (forgotten.length && answer !== this.#answered) this.#commit(Object.fromEntries(forgotten));
    this.#answered = answer;
  }

  dispose() {
    removeEventListener("pagehide", this.#leave);
  }
}
