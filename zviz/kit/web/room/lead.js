// The lecturer's side of a room. It adds its own presses to the player's: the tally, and the class.
import { button, element, setText } from "../common/dom.js";
import { treeNode } from "../common/tree.js";
import { parcelTexts, readJson, writeJson } from "../host/storage.js";
import { placeAfter } from "../player/player.js";
import { Crowd, isMovable } from "./crowd.js";
import { Door } from "./door.js";
import { Outbox, RoomLine, tellRoom } from "./line.js";
import { dropOldRecords, isLeadable, keepRecord, roomRecords, tallyOf } from "./register.js";
import { tallyNodes, votingNodes } from "./tally.js";

/** @typedef {{turn?: import("./phone.js").Turn, phones: number, ballots?: object, boards: import("./crowd.js").Boards, progress?: string, ended?: string, resumable?: boolean}} Report */

const LED_HERE = "tab/room";
const PULSE_MS = 3000; // it finds a restarted server, or another replica
const NO_ROOMS = "This copy of zviz cannot hold a room, as it was started by “streamlit run app.py”. Start it with “python run.py --server.address 0.0.0.0”, or with “zviz --server.address 0.0.0.0”. Streamlit Community Cloud starts it the first way, so use a laptop or a server of your own.";

const plainWords = (/** @type {import("../player/words.js").Typeset} */ trees) => element("p", {}, ...trees.map(treeNode)).textContent;

export class Lead {
  /** @type {import("./register.js").RoomRecord | null} */
  #record = null;
  /** @type {RoomLine | null} */
  #line = null;
  /** @type {Crowd | null} */
  #crowd = null;
  /** @type {string[]} */
  #parcels = [];
  #player;
  #root;
  #isOffered = false;
  #isOnLine = false;
  #isOpening = false;
  #at = ""; // the place at which its presses were last settled
  #pulse = 0;
  #turns = new Outbox(() => this.#sendTurn(), 50);
  #door = new Door(() => this.#closeRoom());
  #opener = button("", () => this.#open(), { class: "zv-button zv-skip" });
  #again = button("Ask again", () => this.#askAgain(), { class: "zv-button zv-skip" });
  #shower = button("", () => this.#showClass(!this.#crowd), { class: "zv-button zv-skip" });
  #status = "";
  guesses = element("div", { class: "zv-ballot" });

  /**
   * @param {import("../player/player.js").Player} player
   * @param {URL} root The app's.
   */
  constructor(player, root) {
    this.#player = player;
    this.#root = root;
    player.tools.append(this.#opener, this.#again, this.#shower);
    player.node.append(this.#door.node);
  }

  dispose() {
    this.#stop();
  }

  /** A clicker's press first puts the address away. */
  turn(/** @type {number} */ by) {
    if (this.#door.node.open) this.#door.node.close();
    else this.#player.turn(by);
    this.#opener.blur();
  }

  /**
   * Before the player shows a lesson.
   * @param {string} reference
   * @param {{presenting: boolean, parcels: string[]}} offer
   * @returns {{number: number, part: number} | undefined} Where the room was, if this tab has just gone back into it.
   */
  offer(reference, { presenting, parcels }) {
    [this.#isOffered, this.#parcels] = [presenting, parcels];
    if (this.#record?.lesson === reference) return undefined;
    this.#stop();
    const record = this.#resumable(reference);
    if (record && record.code === readJson(LED_HERE)) this.#start(record);
    this.#drawTools(reference);
    return this.#record?.place;
  }

  #resumable(/** @type {string} */ reference) {
    return roomRecords().find((each) => each.lesson === reference && isLeadable(each));
  }

  async #open() {
    const { reference, title } = this.#player.lesson;
    if (this.#isOpening) return;
    if (this.#record) return this.#door.show(this.#record);
    let record = this.#resumable(reference);
    if (!record) {
      this.#isOpening = true;
      const { status, refused, reached, ...room } = await tellRoom(`${this.#root}room/new`, { root: this.#root.href });
      this.#isOpening = false;
      if (status !== 200) return this.#end(reached ? NO_ROOMS : (refused ?? ""));
      record = /** @type {import("./register.js").RoomRecord} */ ({ ...room, lesson: reference, title, opened: Date.now(), place: {}, polls: {}, ballots: {} });
      dropOldRecords();
    }
    this.#start(record);
    this.#player.redraw();
    this.#door.show(record);
  }

  /** @param {import("./register.js").RoomRecord} record */
  #start(record) {
    [this.#record, this.#player.audience, this.#at] = [record, this, ""];
    writeJson(LED_HERE, record.code);
    this.#say("Opening the room…");
    // Once the player has its place.
    queueMicrotask(() => {
      if (this.#record !== record) return;
      this.#line = new RoomLine({
        address: this.#address("lead"),
        secret: record.secret,
        greeting: () => ({ lesson: record.lesson, parcels: parcelTexts(this.#parcels), ballots: record.ballots, turn: this.#turn }),
        hear: (report) => this.#hear(report),
        broke: (reason) => {
          this.#isOnLine = false;
          this.#say(`${reason} Trying again…`);
        },
      });
      this.#pulse = setInterval(() => this.#turns.flush(), PULSE_MS);
    });
  }

  #stop() {
    this.#line?.close();
    clearInterval(this.#pulse);
    this.#hideClass();
    [this.#record, this.#line, this.#player.audience, this.#isOnLine] = [null, null, null, false];
    this.#player.scene.classList.remove("zv-tallying");
  }

  /** @param {string} reason */
  #end(reason) {
    this.#stop();
    writeJson(LED_HERE, null);
    this.#drawTools();
    this.#player.redraw();
    this.#door.say(reason);
    this.#door.show(null);
  }

  /** The room's last event brings its last votes. */
  async #closeRoom() {
    const record = this.#record;
    if (!record || (await tellRoom(this.#address("close"), {}, record.secret)).status === 200) return;
    this.#hear({ ended: "The room is closed.", phones: 0, boards: {} });
  }

  #address(/** @type {string} */ action) {
    return `${this.#root}room/${this.#record?.code}/${action}`;
  }

  /** @param {Report} report */
  #hear({ turn, phones, ballots = {}, boards, progress, ended, resumable }) {
    const record = this.#record;
    if (!record) return;
    if (ended && !resumable) record.secret = "";
    if (Object.keys(ballots).length || !record.secret) keepRecord(Object.assign(record, { ballots: Object.assign(record.ballots, ballots) }));
    if (ended) return this.#end(ended);
    if (progress) this.#say(`Opening the room. ${progress}`);
    if (!turn) return;
    const isCurrent = JSON.stringify(turn) === JSON.stringify(this.#turn);
    if (!this.#isOnLine && !isCurrent) queueMicrotask(() => this.#turns.flush());
    this.#isOnLine = true;
    this.#say(`${phones} ${phones === 1 ? "phone is" : "phones are"} in the room.`, phones);
    if (isCurrent) this.#crowd?.show(boards);
    if (Object.keys(ballots).length) this.#drawPoll();
  }

  /**
   * @param {string} status
   * @param {number} [phones]
   */
  #say(status, phones) {
    this.#door.say(status);
    this.#status = phones === undefined ? "connecting…" : `${phones} ${phones === 1 ? "phone" : "phones"}`;
    this.#drawTools();
  }

  async #sendTurn() {
    if (!this.#record || !this.#isOnLine) return false;
    const { status } = await tellRoom(this.#address("turn"), this.#turn, this.#record.secret);
    if (status !== 200 && status !== 429) this.#line?.connect();
    return status === 429;
  }

  /** @returns {import("./phone.js").Turn} */
  get #turn() {
    const { number, part, answer } = this.#player.place;
    const round = this.#record?.polls[number]?.round ?? 0;
    return { number, part, answered: Boolean(answer), round, voting: this.#poll?.closed === false, watched: Boolean(this.#crowd) };
  }

  /** That of the question on show, until its answer is. */
  get #poll() {
    const { lesson, place } = this.#player;
    return !place.answer && place.part === lesson.stops[place.number].parts - 1 ? this.#record?.polls[place.number] : undefined;
  }

  #hasVotes(/** @type {number} */ round) {
    return `${this.#player.place.number}.${round}` in (this.#record?.ballots ?? {});
  }

  get #mayAskAgain() {
    const poll = this.#poll;
    return Boolean(poll?.closed && !this.#hasVotes(1));
  }

  #askAgain() {
    Object.assign(this.#poll ?? {}, { round: Number(this.#hasVotes(0)), closed: false, answered: false });
    this.#player.redraw();
  }

  /** What a press does before the player's own, and its button's label. */
  step(/** @type {number} */ by) {
    const { lesson, place, stepPicture } = this.#player;
    const poll = this.#poll;
    if (by < 0 && this.#crowd) return { label: "", take: () => this.#showClass(false) };
    if (by < 0) return this.#mayAskAgain && !poll?.answered ? { label: "Ask again", take: () => this.#askAgain() } : null;
    if (poll && !poll.closed) {
      const take = () => {
        poll.closed = true;
        this.#showClass(false);
      };
      return { label: "Show the tally", take };
    }
    const leaves = placeAfter(lesson, place, 1)?.number !== place.number;
    return leaves && !this.#crowd && isMovable(stepPicture) ? { label: "Show the class", take: () => this.#showClass(true) } : null;
  }

  #hideClass() {
    this.#crowd?.dispose();
    this.#crowd = null;
    this.#player.scene.classList.remove("zv-showing-class", "zv-has-pick");
  }

  /** @param {boolean} isWanted */
  #showClass(isWanted) {
    const { stepPicture, scene } = this.#player;
    this.#hideClass();
    if (isWanted && stepPicture) {
      this.#crowd = new Crowd(stepPicture);
      scene.append(this.#crowd.plot, this.#crowd.picked);
      scene.classList.add("zv-showing-class");
    }
    this.#player.redraw();
  }

  /** The player calls this whenever it draws. */
  placed() {
    const [record, { lesson, place, words }] = [this.#record, this.#player];
    if (!record) return;
    const { number, part, answer } = place;
    if (words?.options.length) {
      const about = { title: lesson.stops[number].title, question: plainWords(words.question), options: words.options.map(plainWords), right: words.right };
      record.polls[number] ??= { ...about, round: 0, closed: false, answered: false };
    }
    const [at, poll] = [JSON.stringify([number, part, Boolean(answer)]), record.polls[number]];
    if (at !== this.#at) this.#hideClass();
    // A round in which no one voted has not happened, so she can look ahead before the lecture.
    const isLeft = poll && this.#at && at !== this.#at && !this.#hasVotes(poll.round);
    if (isLeft) Object.assign(poll, poll.round ? { round: 0, closed: true } : { closed: false, answered: false });
    if (poll && answer) Object.assign(poll, { closed: true, answered: true });
    [this.#at, record.place] = [at, { number, part }];
    keepRecord(record);
    this.#drawPoll();
    this.#drawTools();
    this.#turns.flush();
  }

  #drawPoll() {
    const [record, poll, { place, words, scene }] = [this.#record, this.#poll, this.#player];
    scene.classList.toggle("zv-tallying", Boolean(poll?.closed));
    if (!record || !poll || !words) return this.guesses.replaceChildren();
    const rounds = [0, 1].slice(0, poll.round + 1).map((round) => tallyOf(record, place.number, round));
    const answered = rounds[poll.round].reduce((all, count) => all + count);
    this.guesses.replaceChildren(...(poll.closed ? tallyNodes(words.options, rounds) : votingNodes(words.options, answered, poll.round)));
  }

  #drawTools(reference = this.#player.lesson?.reference) {
    const record = this.#record;
    const isPlaced = Boolean(record && this.#at);
    this.#opener.hidden = !record && !this.#isOffered;
    setText(this.#opener, record ? `${record.address.replace(/^https?:\/\//, "")} · ${this.#status}` : this.#resumable(reference) ? "Go back into the room" : "Open a room");
    this.#opener.classList.toggle("zv-room-address", Boolean(record));
    this.#again.hidden = !isPlaced || !this.#mayAskAgain || !this.#poll?.answered;
    this.#shower.hidden = !isPlaced || !isMovable(this.#player.stepPicture) || this.step(1)?.label === "Show the class";
    setText(this.#shower, this.#crowd ? "Hide the class" : "Show the class");
  }
}
