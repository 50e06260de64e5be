// The room that this tab leads. It stays open, and records its votes, on whichever page she is.
import { parcelTexts, readJson, writeJson } from "../host/storage.js";
import { Outbox, RoomLine, tellRoom } from "./line.js";
import { isLeadable, keepRecord, roomRecords } from "./records.js";

/**
 * @typedef {import("./records.js").RoomRecord} RoomRecord
 * @typedef {{turn?: import("./phone.js").Turn, phones?: number, ballots?: object, boards?: import("./crowd.js").Boards,
 *   progress?: string, ended?: string, resumable?: boolean}} Report
 */

const LED_HERE = "tab/room";
const PULSE_MS = 3000; // it finds a restarted server, or another replica

export class RoomSession {
  /** @type {RoomSession | null} */
  static current = null;
  /** @type {number | undefined} Unknown while the line is down. */
  phones;
  status = "Opening the room…";
  /** @type {(report: Report) => void} Hears of every change. */
  listener = () => {};
  #address;
  #line;
  #turns = new Outbox(() => this.#sendTurn(), 50);
  #pulse = setInterval(() => this.#turns.flush(), PULSE_MS);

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
      address: `${this.#address}/lead`,
      secret: record.secret,
      greeting: () => ({
        lesson: record.lesson,
        parcels: parcelTexts(record.parcels),
        ballots: record.ballots,
        turn: record.turn,
      }),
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

  /** The room's last event brings its last votes. */
  async close() {
    const { status } = await tellRoom(`${this.#address}/close`, {}, this.record.secret);
    if (status !== 200) this.#hear({ ended: "The room is closed." });
  }

  async #sendTurn() {
    if (this.phones === undefined) return false;
    const { status } = await tellRoom(`${this.#address}/turn`, this.record.turn, this.record.secret);
    if (status !== 200 && status !== 429) this.#line.connect();
    return status === 429;
  }

  /** @param {Report} report */
  #hear(report) {
    const { turn, phones, ballots = {}, progress, ended, resumable } = report;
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
