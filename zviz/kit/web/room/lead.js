// The lecturer's side of a room. It adds its own presses to the player's: the tally, and the class.
import { sum } from "../board/split.js";
import { button, element, setText } from "../common/dom.js";
import { treeText } from "../common/tree.js";
import { placeAfter } from "../player/player.js";
import { Crowd, isMovable } from "./crowd.js";
import { JoinScreen } from "./join_screen.js";
import { askRoom } from "./line.js";
import { dropOldRecords, isLeadable, revise, roomRecords, tallyOf } from "./records.js";
import { RoomSession } from "./session.js";
import { counted, tallyNodes, votingNodes } from "./tally.js";
import { TypedAnswers } from "./typed_answers.js";

const REPLACED = "Your room for another lesson is now closed, so everyone needs this new address.";

const plainWords = (/** @type {import("../player/words.js").Typeset} */ trees) => trees.map(treeText).join("");

/** @typedef {Required<Pick<import("./records.js").RoomRecord, "lesson" | "id" | "parcels" | "title" | "questions">>} Offer */

/**
 * Whether a room holds this lesson, before or after an edit.
 * @param {import("./records.js").RoomRecord} record
 * @param {Offer} offer
 */
const holdsLesson = ({ lesson, id }, offer) => lesson === offer.lesson || Boolean(id && id === offer.id);
const resumableFor = (/** @type {Offer} */ offer) =>
  roomRecords().find((each) => holdsLesson(each, offer) && isLeadable(each));

export class Lead {
  /** @type {RoomSession | null} */
  #session = null;
  /** @type {Crowd | TypedAnswers | null} */
  #crowd = null;
  /** @type {Offer} */
  #offer = { lesson: "", id: "", parcels: [], title: "", questions: [] };
  #isPresenting = false;
  /** @type {import("./phone.js").Turn | null} Where the room was when she left to edit its lesson. */
  #returnTo = null;
  #player;
  #root;
  #isOpening = false;
  #at = ""; // the place at which its presses were last settled
  #joinScreen = new JoinScreen(() => this.#session?.close());
  #opener = button("", () => this.#open(), { class: "zv-button zv-skip" });
  #again = button("Ask again", () => this.#askAgain(), { class: "zv-button zv-skip" });
  #shower = button("", () => this.#showClass(!this.#crowd), { class: "zv-button zv-skip" });
  guesses = element("div", { class: "zv-ballot" });
  solvers = element("p", { class: "zv-solvers" });

  /**
   * @param {import("../player/player.js").Player} player
   * @param {URL} root The app's.
   */
  constructor(player, root) {
    this.#player = player;
    this.#root = root;
    player.tools.append(this.#opener, this.#again, this.#shower);
    player.node.append(this.#joinScreen.node);
  }

  get isProjected() {
    return this.#isPresenting || Boolean(this.#session);
  }

  dispose() {
    this.#follow(null);
  }

  /** A clicker's press first puts the address away. */
  turn(/** @type {number} */ by) {
    if (this.#joinScreen.node.open) this.#joinScreen.node.close();
    else this.#player.turn(by);
    this.#opener.blur();
  }

  /**
   * Before the player shows a lesson.
   * @param {import("../player/player.js").Outline} lesson
   * @param {{presenting: boolean, parcels: string[]}} offer
   * @returns {{number: number, part: number} | undefined} Where the room is, if this has just found it open.
   */
  offer({ reference, id, title, stops }, { presenting, parcels }) {
    this.#offer = { lesson: reference, id, parcels, title, questions: stops.map(({ poll = 0 }) => poll) };
    this.#isPresenting = presenting;
    const { current } = RoomSession;
    if (presenting && current && current.record.lesson !== reference && holdsLesson(current.record, this.#offer)) {
      revise(current.record, this.#offer, stops);
      current.reopen();
      this.#returnTo = current.record.turn;
    }
    const session = current?.record.lesson === reference ? current : null;
    const isNew = session !== this.#session;
    if (isNew) this.#follow(session);
    this.#drawTools();
    return isNew ? session?.record.turn : undefined;
  }

  /** After the player has shown a lesson. The editor presents one from its start, but her class is further on. */
  arrived() {
    const turn = this.#returnTo;
    this.#returnTo = null;
    if (turn && this.#player.place.number === 0)
      this.#player.go({ number: turn.number, part: turn.part, answer: turn.answered ? "shown" : "" });
  }

  /** @param {RoomSession | null} session */
  #follow(session) {
    if (this.#session) this.#session.listener = () => {};
    if (session) session.listener = (report) => this.#hear(report);
    [this.#session, this.#player.audience, this.#at] = [session, session && this, ""];
    this.#hideClass();
    this.#player.scene.classList.remove("zv-polling", "zv-tallying");
  }

  async #open() {
    if (this.#session) return this.#joinScreen.show(this.#session.record);
    if (this.#isOpening) return;
    this.#isOpening = true;
    const record = resumableFor(this.#offer) ?? (await this.#newRecord());
    this.#isOpening = false;
    if (!record) return;
    if (record.lesson !== this.#offer.lesson) revise(record, this.#offer, this.#player.lesson.stops);
    const earlier = RoomSession.current;
    earlier?.close();
    const { number, part, answered } = record.turn;
    const session = new RoomSession(record, this.#root);
    this.#follow(session);
    const { place } = this.#player;
    if (number === place.number && part === place.part && answered === Boolean(place.answer)) this.#player.redraw();
    else this.#player.go({ number, part, answer: answered ? "shown" : "" });
    this.#joinScreen.say(session.status);
    this.#joinScreen.show({ ...record, warnings: [...(earlier ? [REPLACED] : []), ...record.warnings] });
  }

  /** @returns {Promise<import("./records.js").RoomRecord | void>} */
  async #newRecord() {
    const request = { method: "POST", body: JSON.stringify({ root: this.#root.href }) };
    const { status, refused = "", ...room } = await askRoom(`${this.#root}room/new`, request);
    if (status !== 200) return this.#explain(refused);
    dropOldRecords();
    return /** @type {any} */ ({
      ...room,
      ...this.#offer,
      opened: Date.now(),
      turn: this.#turn,
      shown: [],
      polls: {},
      ballots: {},
    });
  }

  /** Why there is no room. */
  #explain(/** @type {string} */ reason) {
    this.#joinScreen.say(reason);
    this.#joinScreen.show(null);
  }

  /** @param {import("./session.js").Report} report */
  #hear({ turn, phones, ballots = {}, boards = {}, solved = [], ended }) {
    if (ended) {
      this.#follow(null);
      this.#player.redraw();
      this.#explain(ended);
    } else this.#joinScreen.say(this.#session?.status ?? "");
    if (JSON.stringify(turn) === JSON.stringify(this.#session?.record.turn)) {
      this.#crowd?.show(boards, solved);
      this.#drawSolvers(solved.length);
    }
    if (Object.keys(ballots).length) this.#drawPoll();
    if (phones && turn?.answered && !this.#wasShown(turn.number)) this.#session?.record.shown.push(turn.number);
    this.#drawTools();
  }

  /** @param {number} count */
  #drawSolvers(count) {
    const deed = this.#player.work.task?.answer === "number" ? "found the number" : "reached the goal";
    this.solvers.replaceChildren(counted("solvers", count), ` ${count === 1 ? "has" : "have"} ${deed}.`);
  }

  /** @returns {import("./phone.js").Turn} */
  get #turn() {
    const { number, part, answer } = this.#player.place;
    const round = this.#session?.record.polls[number]?.round ?? 0;
    return {
      number,
      part,
      answered: Boolean(answer),
      round,
      voting: this.#poll?.closed === false,
      watched: Boolean(this.#crowd),
    };
  }

  /** That of the question on show, until its answer is. */
  get #poll() {
    const { lesson, place } = this.#player;
    return !place.answer && place.part === lesson.stops[place.number].parts - 1
      ? this.#session?.record.polls[place.number]
      : undefined;
  }

  #hasVotes(/** @type {number} */ round) {
    return `${this.#player.place.number}.${round}` in (this.#session?.record.ballots ?? {});
  }

  #wasShown(number = this.#player.place.number) {
    return Boolean(this.#session?.record.shown.includes(number));
  }

  get #mayAskAgain() {
    return Boolean(this.#poll?.closed && !this.#hasVotes(1));
  }

  /** An exercise's whole page leaves no room for the dots. */
  get #mayShowClass() {
    const { stepPicture, node } = this.#player;
    return Boolean(stepPicture?.task) || (isMovable(stepPicture) && node.dataset.kind !== "page");
  }

  #askAgain() {
    Object.assign(this.#poll ?? {}, { round: Number(this.#hasVotes(0)), closed: false });
    this.#player.redraw();
  }

  /** What a press does before the player's own, and its button's label. */
  step(/** @type {number} */ by) {
    const { lesson, place, stepPicture } = this.#player;
    const [poll, next] = [this.#poll, placeAfter(lesson, place, by)];
    if (by < 0) {
      if (this.#crowd) return { label: "", take: () => this.#showClass(false) };
      if (this.#mayAskAgain && !this.#wasShown()) return { label: "Ask again", take: () => this.#askAgain() };
      return next?.answer && !this.#wasShown(next.number)
        ? { label: "", take: () => this.#player.go({ ...next, answer: "" }) }
        : null;
    }
    if (poll && !poll.closed) {
      const take = () => {
        poll.closed = true;
        this.#showClass(false);
      };
      return { label: "Show the tally", take };
    }
    // Until a scene names the two terms, the axes would say nothing to the class.
    const isNext =
      next?.number !== place.number && (stepPicture?.task || stepPicture?.shows.numbers.includes("realization"));
    return isNext && !this.#crowd && this.#mayShowClass
      ? { label: "Show the class", take: () => this.#showClass(true) }
      : null;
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
      this.#crowd = stepPicture.task?.answer === "number" ? new TypedAnswers() : new Crowd(stepPicture);
      scene.append(this.#crowd.plot, this.#crowd.picked);
      scene.classList.add("zv-showing-class");
    }
    this.#player.redraw();
  }

  /** The player calls this whenever it draws. */
  placed() {
    if (!this.#session) return;
    const [{ record, phones }, { lesson, place, words }] = [this.#session, this.#player];
    const { number, part, answer } = place;
    if (words?.options.length) {
      const about = {
        title: lesson.stops[number].title,
        question: plainWords(words.question),
        options: words.options.map(plainWords),
        right: words.right,
      };
      const { round = 0, closed = false } = record.polls[number] ?? {};
      record.polls[number] = { ...about, round, closed };
    }
    const [at, poll] = [JSON.stringify([number, part, Boolean(answer)]), record.polls[number]];
    if (at !== this.#at) {
      this.#hideClass();
      this.#drawSolvers(0);
    }
    // In an empty room she can look ahead. A round in which no one voted has not happened.
    if (answer && (phones !== 0 || this.#hasVotes(0)) && !this.#wasShown()) record.shown.push(number);
    if (poll && this.#at && at !== this.#at && !this.#hasVotes(poll.round))
      Object.assign(poll, { closed: poll.round > 0 || this.#wasShown(), round: 0 });
    if (poll && answer) poll.closed = true;
    this.#at = at;
    this.#session.turnTo(this.#turn);
    this.#drawPoll();
    this.#drawTools();
  }

  #drawPoll() {
    const [record, poll, { place, words, scene }] = [this.#session?.record, this.#poll, this.#player];
    scene.classList.toggle("zv-polling", Boolean(poll));
    scene.classList.toggle("zv-tallying", Boolean(poll?.closed));
    if (!record || !poll || !words) return this.guesses.replaceChildren();
    const rounds = [0, 1].slice(0, poll.round + 1).map((round) => tallyOf(record, place.number, round));
    this.guesses.replaceChildren(
      ...(poll.closed
        ? tallyNodes(words.options, rounds)
        : votingNodes(words.options, sum(rounds[poll.round]), poll.round)),
    );
  }

  #drawTools() {
    const [session, isPlaced] = [this.#session, Boolean(this.#at)];
    const phones =
      session?.phones === undefined
        ? "not connected"
        : `${session.phones} ${session.phones === 1 ? "phone" : "phones"}`;
    this.#opener.hidden = !session && !this.#isPresenting;
    if (session) setText(this.#opener, `${session.record.address.replace(/^https?:\/\//, "")} · ${phones}`);
    else if (this.#isPresenting)
      setText(this.#opener, resumableFor(this.#offer) ? "Go back into the room" : "Open a room");
    this.#opener.classList.toggle("zv-room-address", Boolean(session));
    this.#opener.classList.toggle("zv-room-down", Boolean(session) && session?.phones === undefined);
    this.#again.hidden = !isPlaced || !this.#mayAskAgain || !this.#wasShown();
    this.#shower.hidden = !isPlaced || !this.#mayShowClass || this.step(1)?.label === "Show the class";
    setText(this.#shower, this.#crowd ? "Hide the class" : "Show the class");
  }
}
