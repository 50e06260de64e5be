// A student's page in a room. It follows the lecturer, and sends its vote and its board.
import { button, element, setAttribute, setText } from "../common/dom.js";
import { offerMeanings } from "../common/meanings.js";
import { hashOf } from "../documents/changes.js";
import { keysKept, readJson, writeJson } from "../host/storage.js";
import { Player } from "../player/player.js";
import { guessButtons } from "../player/words.js";
import { mayPass, Outbox, RETRY_MS, RoomLine } from "./line.js";

/**
 * @typedef {{number: number, part: number, answered: boolean, round: number, voting: boolean, watched: boolean}} Turn
 * @typedef {{turn?: Turn, counted: (number | null)[], frames: string[], ahead: string[], lesson?:
 *   import("../player/player.js").Outline, scene?: import("../player/player.js").Scene, ended?: string, resumable?:
 *   boolean, links?: Record<string, string>}} News
 * @typedef {{phone: string, at: number, vote?: {number: number, round: number, guess: number, poll?: number}, moved?:
 *   {place: string, state: object, picture?: number}, links?: Record<string, string>, ended?: string, answers?:
 *   Record<number, import("../player/task_work.js").TaskAnswer | null>}} Seat With `poll` and `picture` they outlast no edit of theirs.
 */

const SEATS_KEPT = 20;
const DRAG_REPORT_MS = 1000;
const BRIEF_BREAK_MS = 2000;
const TAKEN_HOME = { lesson: "Open this lesson", exercises: "Open its exercises" };

const pictureNumber = (/** @type {object | undefined} */ picture) => hashOf(JSON.stringify(picture ?? null));

/**
 * A behavior map as numbers, as a phone sends no names. Those of the scene's own behaviors come first.
 * @param {string[]} behaviors
 * @param {string[]} own
 */
function fiberNumbers(behaviors, own) {
  const labels = [...new Set([...own, ...behaviors])];
  return behaviors.map((label) => labels.indexOf(label));
}

class Phone {
  #code = location.pathname.split("/").pop();
  #key = `seats/${this.#code}`;
  /** @type {Seat} Each room knows this browser by another number. */
  #seat = readJson(this.#key) ?? {
    phone: [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join(""),
    at: Date.now(),
  };
  /** @type {News & {turn: Turn} | null} */
  #news = null;
  /** @type {import("../player/player.js").Scene | undefined} */
  #scene;
  /** @type {Map<string, string>} An empty one is on its way. */
  #frames = new Map();
  /** @type {RoomLine | null} */
  #line = null;
  #isOnLine = false;
  #breakTimer = 0;
  #refusal = "";
  #boardSent = "";
  #votes = new Outbox(() => this.#sendVote(), 300);
  #moves = new Outbox(() => this.#sendBoard(), 400);
  #notice = element("p", { class: "zv zv-room-notice", role: "status" }, "Joining the room…");
  #links = element("nav", { class: "zv zv-take-home", "aria-label": "After the lesson" });
  #receipt = element("p", { class: "zv-receipt" });
  guesses = element("div", { class: "zv-ballot" });
  #player = new Player(/** @type {HTMLElement} */ (document.querySelector("main")), {
    scene: (number) => (number === this.#news?.turn.number ? this.#scene : undefined),
    frames: (key) => this.#frames.get(key),
    plotly: () =>
      new URL(JSON.parse(document.getElementById("snapshot")?.textContent ?? "").plotly, location.href).href,
    moved: () => this.#moved(),
    follows: true,
    answers: {
      read: (id) => this.#seat.answers?.[id],
      write: (id, answer) => {
        this.#seat.answers = { ...this.#seat.answers, [id]: answer };
        writeJson(this.#key, this.#seat);
      },
      judge: () => this.#moves.flush(),
    },
  });

  constructor() {
    this.#player.audience = this;
    this.#player.node.style.visibility = "hidden";
    document.body.append(this.#notice);
    document.body.prepend(this.#links);
    const oldestFirst = keysKept("seats/").sort((a, b) => readJson(a)?.at - readJson(b)?.at);
    for (const key of oldestFirst.slice(0, -SEATS_KEPT)) writeJson(key, null);
    setInterval(() => this.#player.busy && this.#moves.flush(), DRAG_REPORT_MS);
    this.#offerLinks(this.#seat.links ?? {});
    if (this.#seat.ended) this.#notice.replaceChildren(this.#seat.ended);
    else this.#join();
  }

  #join() {
    this.#seat = readJson(this.#key) ?? this.#seat; // another tab may have voted
    const greeting = () => {
      [this.#boardSent, this.#isOnLine] = ["", false];
      return { phone: this.#seat.phone };
    };
    this.#line = new RoomLine({
      address: new URL(`${this.#code}/line`, location.href),
      greeting,
      hear: (event) =>
        event.refused
          ? this.#hearRefusal(event)
          : event.about === "verdict"
            ? this.#player.work.hear(event)
            : this.#hear(event),
      broke: (reason) => this.#broke(reason),
    });
  }

  /** @param {string} reason */
  #broke(reason) {
    this.#isOnLine = false;
    const advice = this.#news
      ? "This page rejoins by itself."
      : reason.startsWith("No room")
        ? "Check the address against the screen. This page joins as soon as the room opens."
        : "This page keeps trying.";
    if (!this.#news) this.#notice.replaceChildren(`${reason} ${advice}`);
    else
      this.#breakTimer ||= setTimeout(
        () => this.#notice.replaceChildren(`The line to the room is broken. ${advice}`),
        BRIEF_BREAK_MS,
      );
  }

  /** @param {News} news */
  #hear({ turn, ...news }) {
    if (!turn && !news.ended) return;
    if (news.links) this.#offerLinks(news.links);
    // For a reload after the room has gone.
    const kept = {
      links: news.links ?? this.#seat.links,
      ended: news.links && !news.resumable ? news.ended : undefined,
    };
    if (kept.ended || JSON.stringify(kept.links) !== JSON.stringify(this.#seat.links))
      writeJson(this.#key, Object.assign(this.#seat, kept));
    clearTimeout(this.#breakTimer);
    [this.#breakTimer, this.#isOnLine] = [0, Boolean(turn)];
    this.#notice.replaceChildren(
      news.ended ?? "",
      ...(news.resumable ? [" ", button("Use this tab", () => this.#join())] : []),
    );
    this.#notice.normalize();
    if (!turn) {
      for (const each of this.guesses.querySelectorAll("button")) each.disabled = true;
      return setText(this.#receipt, "");
    }
    const before = this.#news?.turn;
    if (JSON.stringify(before) !== JSON.stringify(turn)) [this.#refusal, this.#boardSent] = ["", ""];
    this.#news = { ...news, turn };
    this.#scene = news.scene ?? this.#scene;
    this.#fetchFrames([...news.frames, ...news.ahead]);
    this.#follow(this.#news);
    this.placed();
    if (this.#unsent) this.#votes.flush();
    if (turn.watched || this.#player.work.task) this.#moves.flush();
  }

  /** @param {{about: string, status: number, refused: string}} refusal */
  #hearRefusal({ about, status, refused }) {
    if (mayPass({ status })) {
      this.#boardSent = "";
      setTimeout(() => [this.#votes, this.#moves].forEach((each) => each.flush()), RETRY_MS);
    } else if (about === "vote") this.#refusal = refused;
    this.placed();
  }

  /** @param {Record<string, string>} links From the app's root. */
  #offerLinks(links) {
    if (this.#links.dataset.offered === String(Object.keys(links))) return;
    this.#links.dataset.offered = String(Object.keys(links));
    const offered = Object.entries(TAKEN_HOME).filter(([name]) => name in links);
    this.#links.replaceChildren(
      ...offered.map(([name, label]) => element("a", { class: "zv-button", href: `../${links[name]}` }, label)),
    );
  }

  /**
   * A new line brings the lesson, which she may have corrected.
   * @param {News & {turn: Turn}} news
   */
  #follow({ turn: { number, part, answered }, counted, lesson }) {
    const player = this.#player;
    const place = { number, part, answer: answered ? String(counted[1] ?? counted[0] ?? "shown") : "" };
    const isThere = JSON.stringify(place) === JSON.stringify(player.place);
    if (!lesson) return void (isThere || player.go(place));
    player.finish();
    const { moved } = this.#seat;
    const picture = this.#scene?.pictures.at(-1);
    const isSame = moved?.picture === undefined || moved.picture === pictureNumber(picture);
    player.node.style.visibility = "";
    document.title = lesson.title;
    player.show(
      lesson,
      place,
      picture && isSame && moved?.place === `${number} ${answered}` ? { ...picture, state: moved.state } : null,
    );
    writeJson(this.#key, this.#seat);
  }

  /** @param {string[]} keys Those of this scene, and then some of later ones. */
  async #fetchFrames(keys) {
    for (const key of this.#frames.keys()) if (!keys.includes(key)) this.#frames.delete(key);
    for (const key of keys) {
      if (this.#frames.has(key)) continue;
      this.#frames.set(key, "");
      // The next scene can wait until the turn has reached every phone.
      if (!this.#news?.frames.includes(key))
        await new Promise((rested) => setTimeout(rested, 300 + 1000 * Math.random()));
      const packed = await fetch(`${this.#code}/frames/${key}`)
        .then(
          (reply) => (reply.ok ? reply.text() : ""),
          () => "",
        )
        .catch(() => "");
      if (!packed)
        this.#frames.delete(key); // the next event asks again
      else if (this.#frames.has(key)) this.#frames.set(key, packed);
      if (packed && this.#news?.frames.includes(key)) this.#player.redraw();
    }
  }

  #moved() {
    const { place, state } = this.#player;
    const picture = pictureNumber(this.#scene?.pictures.at(-1));
    this.#seat.moved = { place: `${place.number} ${Boolean(place.answer)}`, state, picture };
    writeJson(this.#key, this.#seat);
    this.#moves.flush();
  }

  /** The guess that this phone has made at the present question, and the room does not have. */
  get #unsent() {
    const { vote } = this.#seat;
    if (!vote || !this.#news) return null;
    const { turn, counted } = this.#news;
    if (vote.poll !== undefined && vote.poll !== this.#player.lesson?.stops[turn.number]?.poll) return null;
    return vote.number === turn.number && vote.round === turn.round && vote.guess !== counted[turn.round] ? vote : null;
  }

  /** @param {number} guess */
  #vote(guess) {
    if (!this.#news?.turn.voting) return;
    const { number, round } = this.#news.turn;
    const { poll } = this.#player.lesson.stops[number];
    writeJson(this.#key, Object.assign(this.#seat, { vote: { number, round, guess, poll } }));
    this.#refusal = "";
    this.placed();
    this.#votes.flush();
  }

  #sendVote() {
    const vote = this.#unsent;
    if (vote && this.#isOnLine && this.#news?.turn.voting && !this.#refusal) this.#line?.send({ vote });
  }

  /** An exercise's answer goes at any time, to be judged. Any other board goes only while the class is on show. */
  #sendBoard() {
    const { board, work, stepPicture } = this.#player;
    const scenario = work.task ? (work.state.scenario ?? work.task.start) : board?.settings.scenario;
    if (!scenario || !this.#isOnLine || !this.#news || !(this.#news.turn.watched || work.task)) return;
    const { number, answered } = this.#news.turn;
    const fibers = stepPicture?.shows.controls.includes("regroup")
      ? fiberNumbers((work.task ? scenario : board.grouping).behaviors, stepPicture.payload.view.behaviors)
      : undefined;
    const { typed, number: attempt } = work.attempt ?? {};
    const move = { number, answered, posterior: scenario.posterior, prior: scenario.prior, fibers, typed, attempt };
    if (JSON.stringify(move) === this.#boardSent) return;
    this.#boardSent = JSON.stringify(move);
    this.#line?.send({ move });
  }

  placed() {
    if (!this.#news || !this.#scene) return;
    const { turn, counted } = this.#news;
    const { options } = this.#scene.words;
    if (this.guesses.dataset.options !== JSON.stringify(options))
      this.guesses.replaceChildren(
        guessButtons(options, (guess) => this.#vote(guess)),
        this.#receipt,
      );
    this.guesses.dataset.options = JSON.stringify(options);
    const [unsent, mine] = [this.#unsent, counted[turn.round]];
    for (const each of this.guesses.querySelectorAll("button")) {
      setAttribute(each, "aria-pressed", each.value === String(turn.voting && unsent ? unsent.guess : mine));
      each.disabled = !turn.voting;
    }
    const waiting = turn.round ? "Vote again, with the same answer or another." : "Tap an answer to vote.";
    const open = unsent
      ? this.#refusal || "Sending your vote…"
      : mine === null
        ? waiting
        : "Your vote is in. You can still change it.";
    const closed = unsent
      ? "Your last tap did not reach the room before the voting closed, so it does not count."
      : `The voting has closed.${mine === null ? "" : " Your vote counts."}`;
    setText(this.#receipt, turn.voting ? open : closed);
  }
}

offerMeanings();
new Phone();
