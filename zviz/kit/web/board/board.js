// The live board. It owns a snapshot {settings, view}, redraws on every input, and hands the
// changes to `commit` when a gesture ends. It knows nothing of Streamlit.
import { deepestUnder } from "./areas.js";
import { regrouped } from "./building.js";
import { Display } from "./display.js";
import { button, element, setAttribute, setText, switcher } from "../common/dom.js";
import { mix, trade } from "./edits.js";
import { shownFibers } from "./fibers.js";
import { probability } from "../common/format.js";
import { Handles } from "./handles.js";
import { historyOf, sameWork, undoControls, workIn } from "./history.js";
import { TERM_NAMES } from "../common/ledger.js";
import { MapGestures } from "./map_gestures.js";
import { isStill } from "./morph.js";
import { isCrowded } from "./mosaic.js";
import { followPointing } from "./pointing.js";
import { sliderLabel, Sliders } from "./sliders.js";
import { expectedRisk, fibersOf, massOf, splitOf } from "./split.js";
import { stripDescribes } from "./strip.js";
import { typedInto } from "./typing.js";

const KEY_PAUSE_MS = 300; // key presses this close together are one gesture
const GLIDE_MS = 700;

/** The most that any posterior can cost, so that the bar's axis holds still. */
const largestCost = (prior) => Math.max(Math.LN2, ...prior.filter(Boolean).map((mass) => -Math.log(mass)));

const isByHand = ({ recipe, rule = "hand" }) => !recipe && rule === "hand";

/** The view of a scenario that may have been regrouped since Python made `view`. */
function viewOf(settings, view) {
  const { behaviors, risks } = settings.scenario;
  return !isByHand(settings) || JSON.stringify([behaviors, risks]) === JSON.stringify([view.behaviors, view.risks]) ? view : { behaviors, risks };
}

export class Board {
  #commit;
  #options = {};
  #snapshot = null;
  #home = null;
  #arrived = null; // where work that has no home of its own began
  #history = null;
  #owner;
  undo = undoControls((direction) => this.#travel(direction));
  #gesture = null; // {control, start} from the first input until the commit
  #held = false;
  #timer = 0;
  #frame = 0;
  #pointed = null;
  isCued = false; // whether to show where to drag, until the first change
  #trial = null; // the move that a thing on the map would make, if it were let go
  #grouped = { view: null, fibers: [], tiles: null }; // what was worked out from the last view
  #typing = null; // {editing, masses, typed, yielded, remark} after the last typed value

  /** An `owner` keeps the Undo of a document that the board is a part of: {edits(), travel(direction), admit?(), notice?()}. */
  constructor(root, commit, owner) {
    this.#commit = commit;
    this.#owner = owner;
    const gesture = {
      hold: () => {
        this.finish();
        this.#held = true;
      },
      move: (control, edit) => this.#move(control, edit),
      type: (entry) => this.#type(entry),
      finish: () => this.finish(),
      finishSoon: () => (this.#timer = setTimeout(() => this.finish(), KEY_PAUSE_MS)),
      use: (label) => this.handles.use(label),
    };
    this.sliders = new Sliders(gesture, (remark) => {
      this.finish();
      const { editing } = this.scene;
      this.#typing = { editing, masses: this.settings.scenario[editing], typed: this.#typing?.typed ?? [], yielded: [], remark };
      this.#draw();
    });
    this.display = new Display({
      redraw: () => this.#draw(),
      onPick: (inspected) => "inspected" in this.#snapshot.settings && this.#set({ inspected, panel: "fibers" }),
      onView: (picture) => this.#set({ picture }),
      onUnit: (unit) => this.#set({ unit }),
      onVeil: (veiled) => this.#set({ veiled }),
    });
    this.handles = new Handles(this.display.pictures.svg, gesture);
    this.onMap = new MapGestures(this.display.map, {
      hold: gesture.hold,
      finish: gesture.finish,
      tryOut: (move) => {
        this.#trial = move;
        this.#draw();
      },
      build: (edit) => this.#build(edit),
      hint: (text) => this.display.hint(text),
    });
    this.display.landscape.movedBy({
      ...gesture,
      put: (posterior) => {
        this.#begin("landscape");
        this.#preview("posterior", posterior);
      },
    });
    this.editing = switcher("Distribution to edit", { posterior: "Posterior Q", prior: "Prior P" }, (editing) => this.#set({ editing }));
    this.buttons = {
      symmetrize: button("Symmetrize", () => this.#symmetrize(), { class: "zv-button zv-primary", title: "Move Q to Q★: keep its widths, take the prior's cuts" }),
      lock: button("Lock behaviors", () => this.#set({ locked: !this.#snapshot.settings.locked }), { title: "Sliders then move belief only inside their own column" }),
    };
    const { symmetrize, lock } = this.buttons;
    this.complaint = element("p", { class: "zv-complaint", role: "alert" });
    this.node = element(
      "div",
      { class: "zv zv-board", onkeydown: this.undo.onkeydown },
      element(
        "div",
        { class: "zv-panel" },
        this.editing.node,
        this.sliders.node,
        this.complaint,
        element("div", { class: "zv-actions" }, symmetrize, lock),
        element("div", { class: "zv-actions zv-quiet" }, ...this.undo.buttons, button("Reset", () => this.reset())),
      ),
      ...this.display.nodes,
    );
    root.append(this.node);
    const leaveMap = ({ target }) => {
      if (this.display.map.node.contains(target)) return;
      removeEventListener("pointerdown", leaveMap, true);
      this.onMap.cancel();
    };
    this.display.map.node.addEventListener("pointerdown", () => addEventListener("pointerdown", leaveMap, true));
    this.display.map.node.addEventListener("focusout", ({ relatedTarget }) => relatedTarget && leaveMap({ target: relatedTarget }));
    followPointing(this.node, (event) => this.display.pictures.configurationAt(event), (index) => {
      this.#pointed = index;
      if (["strip", "chain", "map"].includes(this.scene?.picture)) this.#draw();
    });
  }

  get settings() {
    return this.#snapshot.settings;
  }

  get grouping() {
    return this.#snapshot.view;
  }

  get busy() {
    return this.#held || this.#gesture !== null;
  }

  /** Take a snapshot from outside. If it changes the work, Undo can bring the old work back. */
  load({ settings, view, home, options }) {
    const next = { settings, view: viewOf(settings, view) };
    const restarted = options.epoch !== this.#options.epoch;
    const changed = !this.#snapshot || !sameWork(this.#snapshot, next);
    if (restarted) [this.#gesture, this.#held, this.#typing] = [null, false, null];
    this.#history = historyOf(options.epoch);
    this.#history.visit(next);
    if (changed) this.display.hush();
    if (changed || restarted) this.#trial = null;
    if (home || options.imports !== this.#options.imports) this.#arrived = null;
    if (!home) this.#arrived ??= next;
    this.#home = home ?? this.#arrived;
    const before = this.#snapshot?.settings.scenario.posterior;
    const glides = options.glides && before?.length === view.behaviors.length;
    if (options.calm && !this.#options.calm) this.display.gather(this.buttons.lock);
    this.#options = options;
    this.#snapshot = next;
    if (glides) this.#glide(before, settings.scenario.posterior);
    else this.#draw();
  }

  #fibersAndTiles(view) {
    if (view === this.#grouped.view) return this.#grouped;
    const fibers = shownFibers(view, this.#grouped.fibers);
    const fiberOf = view.tiles?.members.map((index) => fibers.findIndex(({ members }) => members.includes(index)));
    return (this.#grouped = { view, fibers, tiles: view.tiles && { ...view.tiles, fiberOf } });
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (!this.#snapshot) return;
    const { settings, view } = this.#snapshot;
    const { names, prior, posterior } = settings.scenario;
    const { unit } = settings;
    const { strip, shows } = this.#options;
    const { fibers, tiles } = this.#fibersAndTiles(view);
    const wanted = shows ? ["bars", "strip", "chain", "tiles", "map", "landscape"].find((each) => shows.pictures.includes(each)) : settings.picture || this.#options.picture;
    const veiled = new Set([...this.#options.veiled, ...(settings.veiled ?? [])]);
    const standIn = { tiles: !tiles && "map", areas: "mosaics", strip: !shows && "mosaics", landscape: veiled.has("symmetrized") && "mosaics" };
    const picture = standIn[wanted] || (wanted ?? "mosaics");
    const offers = (control) => !shows || shows.controls.includes(control);
    const grouped = picture !== "bars" && (offers("sliders") || !offers("first-slider"));
    const locked = settings.locked && grouped;
    const editPrior = this.#options.editPrior && offers("prior");
    const editing = editPrior ? (this.#options.onlyPrior ? "prior" : settings.editing) : "posterior";
    const tried = this.#trial ? regrouped(this.#shownScenario, this.#trial) : view;
    const split = { posterior, prior, fibers: this.#trial ? fibersOf(tried.behaviors) : fibers.map(({ behavior, members }) => ({ label: behavior, members })), risks: tried.risks };
    const terms = splitOf(split);
    const stillPrior = (this.#gesture?.start ?? this.#snapshot).settings.scenario.prior;
    const axis = largestCost(stillPrior);
    const { symmetrized } = terms;
    const space = { names, fibers };
    if (this.#typing?.editing !== editing || String(this.#typing.masses) !== String(settings.scenario[editing])) this.#typing = null;
    const isExam = strip && stripDescribes(strip, { space, risks: view.risks });
    const regroups = Boolean(this.#options.regroups) && offers("regroup");
    const onTiles = (masses) => tiles.members.map((index) => masses[index]);
    const scene = {
      epoch: this.#options.epoch,
      calm: this.#options.calm,
      offersAreas: this.#options.areas,
      deepest: deepestUnder(stillPrior, fibers),
      isCued: this.isCued,
      behaviors: tried.behaviors,
      risks: view.risks,
      trial: this.#trial,
      regroups,
      builds: regroups && this.#options.builds && isByHand(settings),
      notice: this.#owner?.notice?.(),
      isBuiltIn: !isByHand(settings),
      views: shows ? [] : this.#options.views,
      exam: isExam ? strip : null,
      sketching: view.sketching,
      tiles: tiles && {
        ...tiles,
        prior: onTiles(prior),
        posterior: onTiles(posterior),
        fibers,
        fiberPrior: fibers.map(({ members }) => massOf(prior, members)),
        fiberPosterior: fibers.map(({ members }) => massOf(posterior, members)),
      },
      yielded: this.#typing?.yielded ?? [],
      space, prior, posterior, symmetrized, terms, unit, axis, editing, locked, grouped, strip, shows,
      firstOnly: !offers("sliders"),
      walls: offers("widths"),
      cuts: offers("cuts"),
      picture: picture === "strip" && !isExam ? "mosaics" : picture,
      pointed: this.#pointed,
      picked: settings.panel === "fibers" ? fibers.findIndex(({ members }) => members.includes(settings.inspected)) : -1,
      risk: this.#options.conceals && veiled.has("risk") ? null : expectedRisk(split),
      riskLabel: this.#options.riskLabel,
      veiled,
      mayUnveil: "veiled" in settings && !shows,
      mayVeil: "veiled" in settings && this.#options.presenting,
      frozen: this.#options.frozen,
      conceals: this.#options.conceals,
      handlesOnDemand: !this.#options.frozen && isCrowded({ names }),
      moving: this.#gesture !== null,
    };
    this.scene = scene;

    setAttribute(this.node, "data-picture", scene.picture);
    this.node.classList.toggle("zv-switching", scene.views.length > 0 && !["bars", "chain"].includes(picture));
    this.node.classList.toggle("zv-calm", Boolean(scene.calm));
    this.sliders.node.toggleAttribute("hidden", !offers("sliders") && !offers("first-slider"));
    if (!this.sliders.node.hidden) this.sliders.show(scene);
    this.display.show(scene);
    const { boxes, em } = this.display.pictures;
    if (boxes && !this.display.pictures.node.hidden) this.handles.show({ ...scene, frozen: scene.frozen || !boxes[editing], box: boxes[editing], em, masses: scene[editing] });
    setText(this.complaint, this.#typing?.remark ?? "");
    this.editing.node.toggleAttribute("hidden", !editPrior || Boolean(this.#options.onlyPrior));
    this.editing.show(editing);
    const { symmetrize, lock } = this.buttons;
    setAttribute(lock, "aria-pressed", locked);
    lock.toggleAttribute("hidden", Boolean(scene.frozen) || !offers("lock"));
    symmetrize.toggleAttribute("disabled", symmetrized === null);
    symmetrize.toggleAttribute("hidden", !this.#options.offerSymmetrize || scene.veiled.has("symmetrized") || !offers("symmetrize"));
    symmetrize.parentNode.toggleAttribute("hidden", picture === "bars" || ((lock.hidden || Boolean(scene.calm)) && symmetrize.hidden));
    this.undo.show(this.#owner?.edits() ?? this.#history, scene.moving);
  }

  get #shownScenario() {
    const { settings, view } = this.#snapshot;
    return { ...settings.scenario, behaviors: view.behaviors, risks: view.risks };
  }

  /** Whatever map is on show becomes a hand-made one. */
  #build(edit) {
    this.finish();
    this.#owner?.admit?.();
    const scenario = edit(this.#shownScenario);
    const { behaviors, risks } = scenario;
    this.#publish({ scenario, ...("rule" in this.settings && { rule: "hand", recipe: null }) }, { behaviors, risks });
  }

  #begin(control) {
    if (this.#gesture && this.#gesture.control !== control) this.finish();
    clearTimeout(this.#timer);
    this.isCued = false;
    this.#gesture ??= { control, start: this.#snapshot };
    return this.#gesture.start.settings.scenario;
  }

  #preview(which, masses) {
    const { settings, view } = this.#snapshot;
    this.#snapshot = { settings: { ...settings, scenario: { ...settings.scenario, [which]: masses } }, view };
    // A pointer can report several times a frame.
    if (this.#held) this.#frame ||= requestAnimationFrame(() => this.#draw());
    else this.#draw();
  }

  #memory(start) {
    const earlier = this.#history.past
      .map(({ settings }) => settings.scenario)
      .filter(({ names }) => names.length === start.names.length)
      .reverse();
    const home = this.#options.shows && this.#home ? [this.#home.settings.scenario] : [];
    return [...[...earlier, ...home].map((scenario) => scenario[this.scene.editing]), start.prior];
  }

  #move(control, edit) {
    const start = this.#begin(control);
    const { editing } = this.scene;
    this.#preview(editing, trade(start[editing], { ...edit, memory: this.#memory(start) }));
  }

  #type(entry) {
    const start = this.#begin("typing");
    const { editing } = this.scene;
    const next = typedInto(start[editing], { ...entry, typed: this.#typing?.typed ?? [], memory: this.#memory(start) });
    const changes = next.yielded.map((at) => `${sliderLabel(start.names[at], editing)} from ${probability(start[editing][at])} to ${probability(next.masses[at])}`);
    const whole = this.scene.locked ? "A locked behavior keeps its width" : "The numbers must add up to 1";
    const remark = changes.length ? `${whole}, so this changed ${changes.slice(0, 2).join(" and ")}${changes.length > 2 ? `, and ${changes.length - 2} more` : ""}.` : "";
    this.#typing = { ...next, editing, remark };
    this.#preview(editing, next.masses);
    this.finish();
  }

  finish() {
    clearTimeout(this.#timer);
    this.#held = false;
    if (!this.#gesture) return;
    const { start, destination } = this.#gesture;
    if (destination) this.#preview("posterior", destination);
    this.#gesture = null;
    if (sameWork(start, this.#snapshot)) return this.#draw();
    this.#publish({ scenario: this.settings.scenario });
  }

  /** Only the changes are sent, as a control outside the board may just have changed the rest. */
  #publish(changes, view = this.#snapshot.view) {
    this.#snapshot = { settings: { ...this.settings, ...changes }, view };
    this.#history.visit(this.#snapshot);
    this.#draw();
    this.display.announce();
    this.#commit(changes);
  }

  #set(changes) {
    this.finish();
    this.#publish(changes);
  }

  #restore(snapshot, looks = {}) {
    this.#publish({ ...workIn(snapshot), ...looks }, snapshot.view);
  }

  #travel(direction) {
    this.finish();
    if (this.#owner) return this.#owner.travel(direction);
    const snapshot = this.#history.travel(direction);
    if (snapshot) this.#restore(snapshot);
  }

  reset() {
    this.finish();
    // A link may have chosen a picture, or left names out. The numbers that a presenter hid stay hidden.
    const { veiled, picture } = this.settings;
    this.#restore(this.#home, veiled ? { picture: this.#options.views.includes(picture) ? picture : this.#home.settings.picture, veiled: veiled.filter((each) => each in TERM_NAMES) } : {});
  }

  /** What a scene does by itself. */
  play() {
    if (!this.buttons.symmetrize.hidden && this.scene.symmetrized) this.#symmetrize();
  }

  #symmetrize() {
    this.finish();
    this.#glide(this.scene.posterior, this.scene.symmetrized);
  }

  #glide(from, destination) {
    this.#begin("glide");
    const gesture = Object.assign(this.#gesture, { destination });
    const duration = isStill() ? 0 : GLIDE_MS;
    const started = performance.now();
    const step = () => {
      if (this.#gesture !== gesture) return;
      const elapsed = performance.now() - started;
      if (elapsed >= duration) return this.finish();
      this.#preview("posterior", mix(from, destination, (1 - Math.cos((Math.PI * elapsed) / duration)) / 2));
      requestAnimationFrame(step);
    };
    step();
  }
}
