// A browser's line to a room: events come down, and messages go up. zviz/server/rooms/ is the other side.

const PASSING_REFUSALS = [404, 408, 429, 503];
const SILENCE_MS = 25_000; // the server gives a sign of life every ten seconds
const REPLY_MS = 8000;
const LONGEST_WAIT_MS = 2500;

export const NO_SERVER = "The server cannot be reached.";

/** @typedef {{status: number, refused?: string, [more: string]: any}} Reply The status is 0 if no room answered. */

/** @returns {Promise<Reply>} */
async function replyIn(/** @type {Response} */ response) {
  const reply = await response.json().catch(() => null);
  return reply && (response.ok || reply.refused)
    ? { ...reply, status: response.status }
    : { status: 0, refused: NO_SERVER, reached: response.status < 500 };
}

/**
 * @param {string} address
 * @param {object} message
 * @param {string} secret
 * @param {AbortSignal} signal
 */
const posted = (address, message, secret, signal) =>
  fetch(address, {
    method: "POST",
    body: JSON.stringify(message),
    headers: secret ? { "X-Room-Secret": secret } : {},
    signal,
  });

/**
 * @param {string} address
 * @param {object} message
 * @returns {Promise<Reply>}
 */
export const tellRoom = (address, message, secret = "") =>
  posted(address, message, secret, AbortSignal.timeout(REPLY_MS)).then(replyIn, () => ({
    status: 0,
    refused: NO_SERVER,
  }));

export const mayPass = (/** @type {Reply} */ { status }) => !status || PASSING_REFUSALS.includes(status);

/** It connects again by itself, until the room ends it. */
export class RoomLine {
  #given;
  #stopper = new AbortController();
  #timer = 0;
  #failures = 0;
  #listeners = new AbortController();

  /**
   * @param {object} given
   * @param {string} given.address
   * @param {string} [given.secret]
   * @param {() => object} given.greeting
   * @param {(event: any) => void} given.hear An event with `ended` is the last.
   * @param {(reason: string) => void} given.broke
   */
  constructor(given) {
    this.#given = given;
    // After a sleep, a dead line looks like a quiet one.
    for (const name of ["visibilitychange", "online"])
      addEventListener(name, () => document.hidden || this.connect(), { signal: this.#listeners.signal });
    this.connect();
  }

  close() {
    clearTimeout(this.#timer);
    this.#stopper.abort();
    this.#listeners.abort();
  }

  async connect() {
    if (this.#listeners.signal.aborted) return;
    this.#stopper.abort();
    const { signal } = (this.#stopper = new AbortController());
    this.#connectAfter(SILENCE_MS);
    const reason = await this.#listen(signal).catch(() => NO_SERVER);
    if (signal.aborted) return;
    this.#given.broke(reason);
    // At random, so that a class does not come back all at once.
    this.#connectAfter(Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2));
  }

  #connectAfter(/** @type {number} */ wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (wait === SILENCE_MS) this.#given.broke(NO_SERVER);
      this.connect();
    }, wait);
  }

  /** @param {AbortSignal} signal */
  async #listen(signal) {
    const { address, secret = "", greeting } = this.#given;
    const response = await posted(address, greeting(), secret, signal);
    if (!response.ok || !response.body) {
      const reply = await replyIn(response);
      if (!mayPass(reply) && !signal.aborted) this.#hear({ ended: reply.refused });
      return reply.refused ?? NO_SERVER;
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = ""; ; ) {
      const { done, value } = await reader.read();
      if (done || signal.aborted) return NO_SERVER;
      this.#connectAfter(SILENCE_MS);
      const events = (unread + value).split("\n\n");
      unread = events.pop() ?? "";
      for (const event of events) this.#hear(JSON.parse(event.slice("data: ".length)));
    }
  }

  /** @param {{ended?: string}} event */
  #hear(event) {
    this.#failures = 0;
    if (event.ended) this.close();
    try {
      this.#given.hear(event);
    } catch (error) {
      reportError(error); // and not as a broken line
    }
  }
}

/** Sends the latest state, one message at a time and no more often than a room allows. */
export class Outbox {
  #send;
  #pause;
  #isSending = false;
  #isBehind = false;

  /**
   * @param {() => Promise<boolean | undefined>} send It says true if it is to be tried again.
   * @param {number} pause In milliseconds.
   */
  constructor(send, pause) {
    this.#send = send;
    this.#pause = pause;
  }

  async flush() {
    this.#isBehind = true;
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.#isBehind) {
      this.#isBehind = false;
      const failed = await this.#send();
      this.#isBehind ||= Boolean(failed);
      await new Promise((rested) => setTimeout(rested, failed ? 1000 : this.#pause));
    }
    this.#isSending = false;
  }
}
