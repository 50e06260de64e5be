// The live board. It owns a snapshot {settings, view}, redraws on every input, and hands the
// settings to `commit` when a gesture ends. It knows nothing of Streamlit.
import { Display } from "./display.js";
import { button, element, setAttribute, setText, switcher } from "./dom.js";
import { mix, trade } from "./edits.js";
import { Handles } from "./handles.js";
import { UndoHistory } from "./history.js";
import { Sliders } from "./sliders.js";
import { expectedRisk, fibersOf, splitOf } from "./split.js";

const KEY_PAUSE_MS = 300; // key presses this close together are one gesture
const GLIDE_MS = 700;
const WAYS_OF_LOOKING = ["unit", "locked", "editing", "panel", "veiled"];

const sameWork = (a, b) =>
  JSON.stringify([a.settings.scenario, a.view]) === JSON.stringify([b.settings.scenario, b.view]);

/** The most that any posterior can cost, so that the bar's axis holds still. */
const largestCost = (prior) => Math.max(Math.LN2, ...prior.filter(Boolean).map((mass) => -Math.log(mass)));

export class Board {
  #commit;
  #options = {};
  #snapshot = null;
  #home = null;
  #arrived = null; // the latest work from outside that has no home of its own
  #history = new UndoHistory();
  #gesture = null; // {control, start} from the first input until the commit
  #held = false;
  #timer = 0;
  #frame = 0;

  constructor(root, commit) {
    this.#commit = commit;
    const gesture = {
      hold: () => {
        this.#finish();
        this.#held = true;
      },
      move: (control, edit) => this.#move(control, edit),
      finish: () => this.#finish(),
      finishSoon: () => (this.#timer = setTimeout(() => this.#finish(), KEY_PAUSE_MS)),
    };
    this.sliders = new Sliders(gesture, (message) => {
      this.#draw();
      setText(this.complaint, message);
    });
    this.display = new Display({
      redraw: () => this.#draw(),
      onPick: ({ members }) => "inspected" in this.#snapshot.settings && this.#set({ inspected: members[0], panel: "fibers" }),
      onUnit: (unit) => this.#set({ unit }),
      onVeil: (veiled) => this.#set({ veiled }),
    });
    this.handles = new Handles(this.display.pictures.svg, gesture);
    this.editing = switcher("Distribution to edit", { posterior: "Posterior Q", prior: "Prior P" }, (editing) => this.#set({ editing }));
    this.buttons = {
      symmetrize: button("Symmetrize", () => this.#symmetrize(), { class: "zv-button zv-primary", title: "Move Q to Q★: keep its widths, take the prior's cuts" }),
      lock: button("Lock behaviors", () => this.#set({ locked: !this.#snapshot.settings.locked }), { title: "Sliders trade mass only inside their own fiber" }),
      undo: button("Undo", () => this.#travel("undo")),
      redo: button("Redo", () => this.#travel("redo")),
      reset: button("Reset", () => this.#reset()),
    };
    const { symmetrize, lock, undo, redo, reset } = this.buttons;
    this.complaint = element("p", { class: "zv-complaint", role: "alert" });
    this.node = element(
      "div",
      { class: "zv zv-board", onkeydown: (event) => this.#shortcut(event) },
      element(
        "div",
        { class: "zv-panel" },
        this.editing.node,
        this.sliders.node,
        this.complaint,
        element("div", { class: "zv-actions" }, symmetrize, lock),
        element("div", { class: "zv-actions zv-quiet" }, undo, redo, reset),
      ),
      ...this.display.nodes,
    );
    root.append(this.node);
  }

  get busy() {
    return this.#held || this.#gesture !== null;
  }

  /** Take a snapshot from outside. If it changes the work, Undo can bring the old work back. */
  load({ settings, view, home, options }) {
    const next = { settings, view };
    const restarted = options.epoch !== this.#options.epoch;
    const changed = !this.#snapshot || !sameWork(this.#snapshot, next);
    if (restarted) [this.#history, this.#gesture, this.#held] = [new UndoHistory(), null, false];
    else if (changed) this.#history.record(this.#snapshot);
    if (!home && (changed || !this.#arrived)) this.#arrived = next;
    this.#home = home ?? this.#arrived;
    const before = this.#snapshot?.settings.scenario.posterior;
    const glides = options.glide && this.#options.glide === false && before.length === view.behaviors.length;
    this.#options = options;
    this.#snapshot = next;
    if (glides) this.#glide(before, settings.scenario.posterior);
    else this.#draw();
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (!this.#snapshot) return;
    const { settings, view } = this.#snapshot;
    const { names, prior, posterior } = settings.scenario;
    const { unit, locked } = settings;
    const editing = this.#options.editPrior ? settings.editing : "posterior";
    const fibers = fibersOf(view.behaviors);
    const terms = splitOf({ posterior, prior, fibers });
    const axis = largestCost((this.#gesture?.start ?? this.#snapshot).settings.scenario.prior);
    const { symmetrized } = terms;
    const scene = {
      space: { names, fibers }, prior, posterior, symmetrized, terms, unit, axis, editing, locked,
      picked: settings.panel === "fibers" ? fibers.findIndex(({ members }) => members.includes(settings.inspected)) : -1,
      risk: expectedRisk({ posterior, fibers, risks: view.risks }),
      riskLabel: this.#options.riskLabel,
      veiled: new Set([...this.#options.veiled, ...(settings.veiled ?? [])]),
      mayUnveil: "veiled" in settings,
      mayVeil: "veiled" in settings && this.#options.presenting,
      moving: this.#gesture !== null,
    };
    this.scene = scene;

    this.sliders.show(scene);
    this.display.show(scene);
    const { boxes, em } = this.display.pictures;
    if (boxes) this.handles.show({ ...scene, box: boxes[editing], em, masses: scene[editing] });
    setText(this.complaint, "");
    this.editing.node.toggleAttribute("hidden", !this.#options.editPrior);
    this.editing.show(editing);
    const { symmetrize, lock, undo, redo } = this.buttons;
    setAttribute(lock, "aria-pressed", locked);
    symmetrize.toggleAttribute("disabled", symmetrized === null);
    symmetrize.toggleAttribute("hidden", !this.#options.offerSymmetrize || scene.veiled.has("symmetrized"));
    undo.toggleAttribute("disabled", this.#history.past.length === 0 && !this.#gesture);
    redo.toggleAttribute("disabled", this.#history.future.length === 0);
  }

  #begin(control) {
    if (this.#gesture && this.#gesture.control !== control) this.#finish();
    clearTimeout(this.#timer);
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

  #move(control, edit) {
    const start = this.#begin(control);
    const { editing } = this.scene;
    const earlier = this.#history.past
      .map(({ settings }) => settings.scenario)
      .filter(({ names }) => names.length === start.names.length)
      .reverse();
    const memory = [...earlier.map((scenario) => scenario[editing]), start.prior];
    this.#preview(editing, trade(start[editing], { ...edit, memory }));
  }

  #finish() {
    clearTimeout(this.#timer);
    this.#held = false;
    if (!this.#gesture) return;
    const { start, destination } = this.#gesture;
    if (destination) this.#preview("posterior", destination);
    this.#gesture = null;
    if (sameWork(start, this.#snapshot)) return this.#draw();
    this.#history.record(start);
    this.#publish();
  }

  #publish() {
    this.#draw();
    this.display.announce();
    this.#commit(this.#snapshot.settings);
  }

  #set(changes) {
    this.#finish();
    this.#snapshot = { ...this.#snapshot, settings: { ...this.#snapshot.settings, ...changes } };
    this.#publish();
  }

  /** Go to other work, keeping the way that the person looks at it. */
  #restore(snapshot) {
    const kept = Object.entries(this.#snapshot.settings).filter(([name]) => WAYS_OF_LOOKING.includes(name));
    this.#snapshot = snapshot;
    this.#set(Object.fromEntries(kept));
  }

  #travel(direction) {
    this.#finish();
    if (!this.buttons[direction].disabled) this.#restore(this.#history[direction](this.#snapshot));
  }

  #reset() {
    this.#finish();
    if (!sameWork(this.#snapshot, this.#home)) this.#history.record(this.#snapshot);
    this.#restore(this.#home);
  }

  #symmetrize() {
    this.#finish();
    this.#glide(this.scene.posterior, this.scene.symmetrized);
  }

  #glide(from, destination) {
    this.#begin("glide");
    const gesture = Object.assign(this.#gesture, { destination });
    const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : GLIDE_MS;
    const started = performance.now();
    const step = () => {
      if (this.#gesture !== gesture) return;
      const elapsed = performance.now() - started;
      if (elapsed >= duration) return this.#finish();
      this.#preview("posterior", mix(from, destination, (1 - Math.cos((Math.PI * elapsed) / duration)) / 2));
      requestAnimationFrame(step);
    };
    step();
  }

  #shortcut(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.dataset.typing) return;
    event.preventDefault();
    this.#travel(key === "y" || event.shiftKey ? "redo" : "undo");
  }
}
