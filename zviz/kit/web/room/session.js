// The room that this tab leads. It stays open, and records its votes, on whichever page she is.
import { parcelTexts, readJson, writeJson } from "../host/storage.js";
import { askRoom, Outbox, RETRY_MS, RoomLine } from "./line.js";
import { isLeadable, keepRecord, roomRecords } from "./records.js";

/**
 * @typedef {import("./records.js").RoomRecord} RoomRecord
 * @typedef {{turn?: import("./phone.js").Turn, phones?: number, ballots?: object, boards?: import("./crowd.js").Boards,
 *   solved?: string[], ticket?: string, refused?: string, progress?: string, ended?: string, resumable?: boolean}} Report
 */

const LED_HERE = "tab/room";
const PULSE_MS = 3000;
const CLOSING_MS = 2000;
const SENDING_LESSON_MS = 30_000;

export class RoomSession {
  /** @type {RoomSession | null} */
  static current = null;
  /** @type {number | undefined} Unknown while the line is down. */
  phones;
  status = "Opening the room…";
  /** @type {(report: Report) => void} Hears of every change. */
  listener = () => {};
  #address;
  #ticket = "";
  /** @type {RoomLine} */
  #line;
  #turns = new Outbox(() => this.phones === undefined || this.#line.send({ turn: this.record.turn }), 50);
  #pulse = setInterval(() => this.#checkReplica(), PULSE_MS);

  /** After a reload. */
  static resume(/** @type {URL} */ root) {
    const code = readJson(LED_HERE);
    const record = code && roomRecords().find((each) => each.code === code && isLeadable(each));
    if (record) new RoomSession(record, root);
  }

  /**
   * @param {RoomRecord} record
   * @param {URL} root The app's.
   */
  constructor(record, root) {
    this.record = record;
    this.#address = `${root}room/${record.code}`;
    RoomSession.current = this;
    writeJson(LED_HERE, record.code);
    this.#line = new RoomLine({
      address: new URL(`${this.#address}/line`),
      greeting: () => {
        [this.phones, this.#ticket] = [undefined, ""];
        return { secret: record.secret };
      },
      hear: (report) => this.#hear(report),
      broke: (reason) => {
        [this.phones, this.status] = [undefined, `${reason} Trying again…`];
        this.listener({});
      },
    });
  }

  /** @param {import("./phone.js").Turn} turn */
  turnTo(turn) {
    keepRecord(Object.assign(this.record, { turn }));
    this.#turns.flush();
  }

  /** Lead the same room with a record that `revise` has changed. */
  reopen() {
    [this.phones, this.status] = [undefined, "Opening the room…"];
    this.#line.connect();
  }

  /** The room's last event brings its last votes. */
  close() {
    this.#line.send({ close: true });
    const wait = this.phones === undefined ? 0 : CLOSING_MS;
    setTimeout(() => this.record.secret && this.#hear({ ended: "The room is closed." }), wait);
  }

  /** Her lesson is too large for the line, so it goes beside it. */
  async #sendLesson(/** @type {string} */ ticket) {
    const { lesson, parcels, ballots, turn } = this.record;
    this.#ticket = ticket;
    const reply = await askRoom(`${this.#address}/open`, {
      method: "POST",
      headers: { "X-Room-Ticket": ticket },
      body: JSON.stringify({ lesson, parcels: parcelTexts(parcels), ballots, turn }),
      signal: AbortSignal.timeout(SENDING_LESSON_MS),
    });
    if (reply.status !== 200 && ticket === this.#ticket) this.#line.drop(reply);
  }

  /** When a replica comes back, new phones are sent to that one, and so the room must move there. */
  async #checkReplica() {
    if (this.phones === undefined) return;
    const { status, led } = await askRoom(`${this.#address}/line`);
    if (status && !led && this.phones !== undefined) this.#line.connect();
  }

  /** @param {Report} report */
  #hear(report) {
    const { turn, phones, ballots = {}, ticket, refused, progress, ended, resumable } = report;
    if (ticket) return void this.#sendLesson(ticket);
    if (refused) return void setTimeout(() => this.#turns.flush(), RETRY_MS);
    if (ended && !resumable) this.record.secret = "";
    Object.assign(this.record.ballots, ballots);
    if (Object.keys(ballots).length || !this.record.secret) keepRecord(this.record);
    const wasDown = this.phones === undefined;
    this.phones = phones;
    if (progress) this.status = `Opening the room. ${progress}`;
    if (turn) this.status = `${phones} ${phones === 1 ? "phone is" : "phones are"} in the room.`;
    if (turn && wasDown) this.#turns.flush();
    if (ended) this.#stop();
    this.listener(report);
  }

  #stop() {
    this.#line.close();
    clearInterval(this.#pulse);
    if (RoomSession.current !== this) return;
    RoomSession.current = null;
    writeJson(LED_HERE, null);
  }
}
