// Plays a lesson, scene by scene. The app, the editor, a room and a file each give it a host.
import { loadPlotly } from "../charts/figure.js";
import { unpackFrames } from "../charts/marks.js";
import { button, element, setAttribute, setText } from "../common/dom.js";
import { treeNode } from "../common/tree.js";
import { LiveWords } from "./live_words.js";
import { Stage } from "./stage.js";
import { TaskWork } from "./task_work.js";
import { guessButtons, paragraphsOf, shrinkWideFormulas, singleClick, wordNodes } from "./words.js";

/**
 * @typedef {{reference: string, id: string, title: string, ours: boolean, counted?: number, stops: {title: string, parts: number, asks:
 *   boolean, poll?: number, name?: string}[]}} Outline
 * @typedef {{number: number, part: number, answer: string}} Place
 * @typedef {import("./stage.js").Picture} Picture
 * @typedef {{words: import("./words.js").Words, pictures: Picture[], same_link: boolean, pending?: boolean, fault:
 *   string, leadsTo?: {page: string, link: string}}} Scene
 * @typedef {object} Host
 * @property {(number: number) => Scene | undefined} scene
 * @property {(key: string) => string | undefined} frames
 * @property {() => string} plotly Its address. Asking for it may start it.
 * @property {() => void} moved Hears of a new place, or of a new state of the picture.
 * @property {string} [heading] The title's tag, inside a page that has a title of its own.
 * @property {() => void} [leave]
 * @property {() => void} [open] The full page.
 * @property {(id: string) => boolean} [isOwn] Whether the visitor wrote that lesson.
 * @property {import("./task_work.js").TaskKeeper} [answers] To a lecturer's own exercises.
 * @property {boolean} [follows] Whether someone else turns it.
 * @typedef {object} Audience A room, on the projector or on a phone, or a student at homework.
 * @property {HTMLElement | null} guesses In place of the player's own.
 * @property {HTMLElement} [solvers] Stands under an exercise.
 * @property {() => void} placed Called whenever the player draws.
 * @property {(by: number) => {label: string, take: () => void} | null} [step] A press of its own.
 */

const AHEAD_MS = 400; // after a turn has been drawn

/** @type {Map<string, object>} */
const unpackedGrids = new Map();

/**
 * A step has a place for each part of its text, and one for its answer.
 * @param {Outline} lesson
 * @param {Place} place
 * @param {number} by
 * @returns {Place | null} None past either end.
 */
export function placeAfter({ stops }, { number, part, answer }, by) {
  const { parts, asks } = stops[number];
  if (answer && by < 0) return { number, part, answer: "" };
  if (!answer && part + by >= 0 && part + by < parts) return { number, part: part + by, answer };
  if (!answer && by > 0 && asks) return { number, part, answer: "shown" };
  const stop = stops[number + by];
  if (!stop) return null;
  return by > 0
    ? { number: number + 1, part: 0, answer: "" }
    : { number: number - 1, part: stop.parts - 1, answer: stop.asks ? "shown" : "" };
}

/** Whether it needs the whole width, as a step does that shows all of its view. */
function isCrowdedPicture(/** @type {Picture | undefined} */ picture) {
  const { controls = [], pictures = [], numbers = [] } = picture?.shows ?? {};
  return (
    controls.includes("sliders") ||
    (picture?.kind === "grid" ? pictures.length + numbers.length > 4 : pictures.length > 3)
  );
}

/**
 * Whether the controls of one picture can say what those of another have done.
 * @param {Picture | undefined} from
 * @param {Picture | undefined} to
 * @param {Record<string, any>} state
 */
function canShowState(from, to, state) {
  if (to?.kind !== "grid") return Boolean(from?.shows.controls.every((name) => to?.shows.controls.includes(name)));
  /** @type {import("./grid.js").GridAxis[]} */
  const axes = to.payload.axes;
  return Object.entries(state).every(([name, value]) =>
    axes.some(({ field, values }) => field === name && values.includes(value)),
  );
}

/** What a downloaded step shows that leads to a page of the app. */
const wayTo = (/** @type {{page: string, link: string}} */ { page, link }) =>
  link
    ? element("p", {}, element("a", { class: "zv-button zv-primary", href: link }, `Open ${page}`))
    : element("p", { class: "zv-remark" }, `${page} is a page of the zviz app. Ask your lecturer for its address.`);

/** The key of the frames that a picture's sliders scrub, if it has any. */
export const framesKeyOf = (/** @type {Picture | null | undefined} */ picture) =>
  /** @type {string | undefined} */ (picture?.payload?.key);

export class Player {
  /** @type {Outline} */
  lesson = /** @type {any} */ (null);
  /** @type {Place} */
  place = { number: 0, part: 0, answer: "" };
  /** @type {Record<string, any>} The settings that the visitor has changed in the picture. */
  state = {};
  /** @type {Picture | null} In place of the step's, where an address has changed it. */
  #own = null;
  /** @type {Audience | null} */
  audience = null;
  /** @type {TaskWork} */
  work;
  #host;
  #epoch = "";
  #said = "";
  #visit = ""; // the question or the answer that was last on show
  #ahead = 0;
  /** @type {number | null} The step that the visitor came in at, which says whose lesson it is. */
  #arrival = null;
  #stage = new Stage((changes) => {
    if (this.work.task) this.work.give(structuredClone(changes));
    else this.state = { ...this.state, ...structuredClone(changes) };
    this.#drawFooter();
    this.#host.moved();
  });
  #count = element("span", { "data-readout": "stop" });
  #title = element("bdi");
  #stops = element("select", { "aria-label": "Go to a stop", onchange: () => this.#jump() });
  #source = element("p", { class: "zv-source" });
  #words = element("div", { class: "zv-words", "aria-live": "polite", tabindex: 0 });
  #back = button(
    "Back",
    singleClick(() => this.turn(-1)),
  );
  #onward = button(
    "",
    singleClick(() => this.turn(1)),
  );
  #reset = button("Reset", () => this.#restart(), { class: "zv-button zv-skip" });
  #open = button("", () => this.#host.open?.(), { class: "zv-button zv-skip" });
  #leave = button("✕", () => this.#host.leave?.(), {
    class: "zv-button zv-skip zv-leave",
    "aria-label": "Leave the lesson",
    title: "Leave the lesson",
  });
  tools = element("span", {}, this.#reset, this.#open);
  scene = element(
    "section",
    { class: "zv-scene" },
    element("header", {}, this.#leave, element("div", { class: "zv-stop" }, this.#source, this.#stops)),
    this.#words,
    this.#stage.node,
    element("footer", {}, this.#back, this.tools, this.#onward),
  );
  node = element("div", { class: "zv zv-player" }, this.scene);
  #live = new LiveWords(this.scene, this.#words);
  #watcher = new ResizeObserver(() => this.fit());

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   */
  constructor(root, host) {
    this.#host = host;
    this.work = new TaskWork(host.answers);
    this.#leave.hidden = !host.leave;
    for (const control of [this.#back, this.#onward, this.#stops]) control.hidden = Boolean(host.follows);
    this.scene.classList.toggle("zv-follows", Boolean(host.follows));
    this.#stops.before(element(host.heading ?? "h1", { class: "zv-stop-title" }, this.#count, this.#title));
    root.append(this.node);
    this.#watcher.observe(this.node);
  }

  get busy() {
    return this.#stage.busy;
  }

  get board() {
    return this.#stage.board;
  }

  get words() {
    return this.#host.scene(this.place.number)?.words;
  }

  /** The step's, whatever the visitor has made of it. */
  get stepPicture() {
    return this.#host.scene(this.place.number)?.pictures.at(this.place.answer ? -1 : 0);
  }

  redraw() {
    this.finish();
    this.#draw(false);
  }

  /** Whether it has all that it needs to show this step. */
  has(/** @type {number} */ number) {
    const scene = this.#host.scene(number);
    return Boolean(
      scene && !scene.pending && scene.pictures.map(framesKeyOf).every((key) => !key || this.#host.frames(key)),
    );
  }

  finish() {
    this.#stage.finish();
  }

  dispose() {
    clearTimeout(this.#ahead);
    this.#watcher.disconnect();
    this.work.dispose();
    this.#stage.dispose();
  }

  /**
   * @param {Outline} lesson
   * @param {Place} place
   * @param {Picture | null} own
   */
  show(lesson, place, own) {
    if (JSON.stringify(lesson) !== JSON.stringify(this.lesson))
      this.#stops.replaceChildren(
        ...lesson.stops.map(({ title }, at) => element("option", { value: at }, `${at + 1}. ${title || "Untitled"}`)),
      );
    [this.lesson, this.place, this.#own, this.state] = [lesson, place, own, { ...own?.state }];
    this.#draw(false);
  }

  turn(/** @type {number} */ by) {
    const next = this.lesson && placeAfter(this.lesson, this.place, by);
    const step = this.audience?.step?.(by);
    if (step) step.take();
    else if (next) this.go(next);
  }

  /** @param {Place} place */
  go(place) {
    this.finish();
    const isSameStep = place.number === this.place.number;
    const reveals = Boolean(place.answer) !== Boolean(this.place.answer);
    const scene = this.#host.scene(place.number);
    // An answer may show other parts, and then the host sends those for the same state.
    if (!isSameStep || (reveals && this.#own?.kind !== "page")) this.#own = null;
    const [from, to] = [this.place, place].map(({ answer }) => scene?.pictures.at(answer ? -1 : 0));
    // What an answer has played would give it away, back at the question.
    const mayStay = scene?.same_link && canShowState(from, to, this.state) && !from?.shows.controls.includes("play");
    if (!isSameStep || (reveals && !mayStay)) this.state = {};
    this.place = place;
    this.#draw(isSameStep && reveals && Boolean(place.answer));
    this.#host.moved();
  }

  #jump() {
    this.#stops.blur();
    this.go({ number: Number(this.#stops.value), part: 0, answer: "" });
  }

  #restart() {
    this.finish();
    [this.state, this.#own] = [{}, null];
    this.work.give({});
    this.#draw(false);
    this.#host.moved();
  }

  get #picture() {
    return this.#own ?? this.stepPicture;
  }

  /** @param {Picture | undefined} picture */
  #gridOf(picture) {
    const key = framesKeyOf(picture);
    const packed = key && this.#host.frames(key);
    if (!packed) return undefined;
    if (picture?.kind !== "grid") return { sweeps: [packed] };
    if (!unpackedGrids.has(key)) unpackedGrids.set(key, unpackFrames(packed));
    if (unpackedGrids.size > 6) unpackedGrids.delete([...unpackedGrids.keys()].find((each) => each !== key) ?? "");
    return { ...unpackedGrids.get(key), plotly: this.#host.plotly() };
  }

  /** @param {boolean} isRevealed Whether a press has just brought the answer. */
  #draw(isRevealed) {
    const { lesson, place } = this;
    const { number, answer } = place;
    const [scene, picture] = [this.#host.scene(number), this.#picture];
    this.work.follow(picture?.task ?? undefined);
    const state = this.work.task ? this.work.state : this.state;
    const grid = this.#gridOf(picture);
    const isHere = Boolean(scene && !scene.pending) && (!framesKeyOf(picture) || Boolean(grid));
    const { counted = 0 } = lesson;
    setText(this.#count, number < counted && counted > 1 ? `${number + 1} of ${counted}: ` : "");
    setAttribute(this.#count, "data-value", number + 1);
    this.#title.replaceChildren(
      ...(scene?.words.title.length ? scene.words.title.map(treeNode) : [lesson.stops[number].title || "Untitled"]),
    );
    this.#arrival ??= number;
    this.#source.replaceChildren(
      ...(lesson.ours || number !== this.#arrival || this.#host.isOwn?.(lesson.id)
        ? []
        : ["A shared lesson: ", element("bdi", {}, lesson.title)]),
    );
    this.scene.classList.toggle("zv-crowded", isHere && isCrowdedPicture(picture));
    this.#stops.value = number;
    this.scene.style.setProperty("--progress", `${(100 * number) / Math.max(1, lesson.stops.length - 1)}%`);
    setAttribute(this.scene, "aria-busy", !isHere);
    setAttribute(this.node, "data-kind", isHere ? (picture?.kind ?? "") : "waiting");
    this.audience?.placed();
    this.#drawWords(scene, isHere);
    this.#live.follow(isHere ? picture : undefined);
    const epoch = JSON.stringify([lesson.reference, number, Boolean(answer) && !scene?.same_link]);
    // Our own words say what a rule is.
    const staged = picture && lesson.ours ? { ...picture, caption: "" } : picture;
    this.#stage.show(isHere ? staged : undefined, { state, epoch, glides: isRevealed && !scene?.same_link, grid });
    // Once for each arrival, and not over what a link or the visitor has already made of the picture.
    const visit = JSON.stringify([lesson.reference, number, Boolean(answer)]);
    const isUntouched = isRevealed || Object.keys(state).length === 0;
    if (isHere && visit !== this.#visit && isUntouched && picture?.shows.controls.includes("play")) this.#stage.play();
    if (isHere) this.#visit = visit;
    if (epoch !== this.#epoch) this.scene.scrollTop = 0;
    this.#epoch = epoch;
    this.#drawFooter();
    this.fit();
    clearTimeout(this.#ahead);
    this.#ahead = setTimeout(() => this.#prepare(), AHEAD_MS);
  }

  /** So that the next turn need neither unpack its frames nor start Plotly. */
  #prepare() {
    const next = [0, 1].flatMap((by) => this.#host.scene(this.place.number + by)?.pictures ?? []);
    if (!this.busy && next.filter((picture) => picture.kind === "grid" && this.#gridOf(picture)).length)
      loadPlotly(this.#host.plotly()).catch(() => {});
  }

  /**
   * @param {Scene | undefined} scene
   * @param {boolean} isHere
   */
  #drawWords(scene, isHere) {
    const { number, part, answer } = this.place;
    const [away, task] = [this.#own?.away, this.work.task?.id];
    const said = JSON.stringify([scene?.words, scene?.fault, this.place, isHere, away, Boolean(this.audience), task]);
    if (said === this.#said) return;
    this.#said = said;
    const guess = (/** @type {number} */ option) => this.go({ number, part, answer: String(option) });
    const remark = (/** @type {string} */ text, role = "note") => element("p", { class: "zv-remark", role }, text);
    this.#words.replaceChildren(
      ...(away
        ? [
            remark(
              "This link has changed the picture, so these words may not fit it. Reset brings back the picture that they describe.",
            ),
          ]
        : []),
      ...(scene
        ? wordNodes(scene.words, this.place, this.audience?.guesses ?? guessButtons(scene.words.options, guess))
        : []),
      ...(answer && scene ? paragraphsOf("", scene.words.moral) : []),
      ...(task ? [this.work.node, this.audience?.solvers ?? ""] : []),
      ...(scene?.leadsTo ? [wayTo(scene.leadsTo)] : []),
      ...(scene?.fault ? [remark(`This step has no picture. ${scene.fault}`, "alert")] : []),
      ...(isHere ? [] : [remark("The picture is on its way…")]),
    );
    this.#words.scrollTop = 0;
  }

  #drawFooter() {
    const { lesson, place } = this;
    const [next, picture] = [placeAfter(lesson, place, 1), this.#picture];
    const reveals = Boolean(next?.answer);
    const [back, onward] = [-1, 1].map((by) => this.audience?.step?.(by));
    this.#back.disabled = !back && !placeAfter(lesson, place, -1);
    this.#onward.disabled = !onward && !next;
    setText(this.#back, back?.label || "Back");
    setText(
      this.#onward,
      onward?.label || (reveals ? (this.audience?.guesses ? "Show the answer" : "Show me") : next ? "Next" : "The end"),
    );
    this.#onward.classList.toggle("zv-primary", !this.#onward.disabled && !this.#words.querySelector(".zv-guesses"));
    this.#reset.hidden = Object.keys({ ...this.state, ...this.work.state }).length === 0;
    this.#open.hidden = !this.#host.open || !picture?.page;
    setText(this.#open, picture?.kind || next ? "Open in the full page" : `Open ${picture?.page}`);
    this.#open.classList.toggle("zv-primary", !next && picture?.kind === "");
  }

  /**
   * Where the words can scroll beside the picture, they do. Otherwise the whole scene scrolls.
   * @returns {boolean} Whether nothing needs to.
   */
  fit() {
    const overflows = (/** @type {HTMLElement} */ node) =>
      node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;
    this.scene.classList.remove("zv-long");
    shrinkWideFormulas(this.#words);
    if (this.scene.classList.contains("zv-polling")) {
      for (const size of [1, 0.85, 0.7, 0.55]) {
        this.#words.style.setProperty("--shrink", size);
        if (!overflows(this.#words)) return true;
      }
      this.#words.scrollTop = this.#words.scrollHeight;
      return false;
    }
    const isLong = overflows(this.scene) || overflows(this.#stage.node);
    this.scene.classList.toggle("zv-long", isLong);
    return !isLong && !overflows(this.#words);
  }
}
