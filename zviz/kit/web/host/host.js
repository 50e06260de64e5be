// Connects views to Streamlit. A view has load(payload), and calls commit(changes). One with
// gestures also has `busy` and finish(), and may preload() a payload that has to wait for them.
import { Board } from "../board/board.js";
import { offerMeanings } from "../common/meanings.js";
import { keepSwitchesInOneEntry } from "./entries.js";
import { Files } from "./files.js";
import { Guide, Invitation } from "../player/guide.js";
import { LiveView } from "../charts/live.js";
import { AddToLesson } from "../editor/add_to_lesson.js";
import { RoomSession } from "../room/session.js";
import { APP_ROSTER } from "../worksheet/roster.js";
import { noteOutagesQuietly } from "./outage.js";
import { Share } from "./share.js";
import { isFirstTime } from "./storage.js";
import { Store, takeArrivingParcels } from "./store.js";

const VIEWS = {
  board: (...given) => Object.assign(new Board(...given), { isCued: isFirstTime("board") }),
  collect: (...given) => new AddToLesson(...given, quiet),
  downloads: (...given) => new Files(...given, settled),
  invitation: (...given) => new Invitation(...given, { isPresenting, quiet }),
  live: (...given) => new LiveView(...given, appRoot(), settled),
  player: (...given) => new Guide(...given, { appRoot: appRoot(), quiet }),
  share: (...given) => new Share(...given),
  store: (...given) => new Store(...given),
};
const RESEND_MS = 3000;
const SLOW_BYTES_PER_MS = 50;
const ORPHAN_MS = 10_000;
const WAKING_MS = 100;
const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">
  <path d="M0 1h5v14H0z" fill="#0b67a8"/><path d="M6 1h10v8H6zM6 10h10v5H6z" fill="#e06a10"/></svg>`;

// Not from the page's address, which may or may not end in a slash.
const appRoot = () => new URL("../..", document.querySelector("script[src*='static/js/']").src);

// Between two pages, only the address says so.
const isPresenting = () => /[?&]present=1/.test(location.search) || document.querySelector(".st-key-unseen-presenting");

let serverIsAway = false;
// A new session takes the views away until the browser has told it what it keeps.
const orphans = new Map();
const theStore = () => [...connections.values()].find(({ view }) => view instanceof Store);

class Connection {
  #component = null;
  #pending = null;
  #timer = 0;

  constructor(parent, kind) {
    this.view = VIEWS[kind](parent, (changes) => {
      const { epoch } = this.#component.data;
      const before = this.#pending?.changes;
      this.#send({ id: String(Math.random()), epoch, changes: { ...before, ...changes } });
    });
  }

  get settled() {
    return !this.#pending && !this.view.busy;
  }

  receive(component) {
    // In a new epoch, what the person was doing belongs to a board that is gone.
    const { key, epoch, acknowledged } = component.data;
    const movedOn = epoch !== this.#component?.data.epoch;
    const isNew = component !== this.#component;
    const wasTelling = this.view instanceof Store && this.#pending;
    const orphan = orphans.get(key);
    orphans.delete(key);
    this.#component = component;
    if (movedOn || acknowledged === this.#pending?.id) this.#pending = null;
    if (orphan?.commit.epoch === epoch && orphan.commit.id !== acknowledged && performance.now() < orphan.until) this.#send(orphan.commit);
    if (wasTelling && !this.#pending) queueMicrotask(() => connections.forEach((each) => each !== this && each.resend()));
    clearTimeout(this.waiting);
    // Anything older than the person's latest change would pull the view back.
    if (this.#pending) return;
    if (!this.view.busy || this.view.loadsWhileBusy || movedOn) return this.view.load(JSON.parse(component.data.payload));
    if (isNew) this.view.preload?.(JSON.parse(component.data.payload));
    this.waiting = setTimeout(() => this.receive(component), 100);
  }

  /** Start a run of the part of the page that holds this view. */
  wake() {
    this.#component.setTriggerValue("commit", this.#pending ?? {});
  }

  resend() {
    if (this.#pending) this.#send(this.#pending);
  }

  close() {
    this.view.dispose?.();
    clearTimeout(this.#timer);
    clearTimeout(this.waiting);
    if (this.#pending && !this.view.isDoneOnceGone) orphans.set(this.#component.data.key, { commit: this.#pending, until: performance.now() + ORPHAN_MS });
  }

  // Sent until it is acknowledged, so that a change made while the server is away is not lost.
  #send(commit, pause = RESEND_MS) {
    clearTimeout(this.#timer);
    this.#pending = commit;
    // Python may build on what the browser keeps, so news of that goes first.
    const waits = serverIsAway || (theStore() !== this && theStore()?.settled === false);
    if (!waits) this.#component.setTriggerValue("commit", commit);
    // Each sending is answered by a whole run, which a slow line needs ever more time to catch up with.
    const next = waits ? pause : Math.min(2 * pause, 8 * RESEND_MS);
    this.#timer = setTimeout(() => this.#pending && this.#send(commit, next), pause + JSON.stringify(commit).length / SLOW_BYTES_PER_MS);
  }
}

const connections = new Map();

const isSettled = () => [...connections.values()].every((each) => each.settled);

async function settled() {
  while (!isSettled()) await new Promise((resolve) => setTimeout(resolve, 20));
}

function quiet() {
  for (const { view } of connections.values()) if (view.busy) view.finish();
  return settled();
}

/** A gesture by keys, or an animation, must be committed before whatever the person turns to. */
function finishOthers({ target }) {
  for (const [parent, { view }] of connections) if (view.busy && !parent.contains(target)) view.finish();
}

/** Leaving a page or its picture could overtake the last change, and drop it. */
function holdClick(event) {
  const control = event.target.closest?.(".stPageLink a, .stButton button");
  const doubled = event.detail === 2 && control?.closest("[class*=st-key-once]");
  if (!control || (isSettled() && !doubled) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  if (!doubled) settled().then(() => control.click());
}

/**
 * A restarted server knows no part of the page, and drops its commits, until all of it has run.
 * Commits wait for that request to leave, as Streamlit would merge it into one for their part.
 */
function wakeOnReconnect() {
  const app = document.querySelector("[data-test-connection-state]");
  if (!app) throw new Error("zviz cannot run on this Streamlit, whose page does not say whether it is connected.");
  noteOutagesQuietly(app);
  let timer = 0;
  const resume = () => {
    serverIsAway = false;
    connections.forEach((each) => each.resend());
  };
  new MutationObserver(() => {
    clearTimeout(timer);
    serverIsAway = true;
    if (app.dataset.testConnectionState !== "CONNECTED") return;
    theStore()?.wake();
    timer = setTimeout(resume, WAKING_MS);
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

if (!window.zviz) {
  takeArrivingParcels();
  RoomSession.resume(appRoot());
  offerMeanings();
  APP_ROSTER.warnBeforeWorkIsLost();
  wakeOnReconnect();
  keepSwitchesInOneEntry();
  addEventListener("click", holdClick, true);
  // Streamlit opens its popovers outside the element that has the theme.
  addEventListener("click", () => (document.body.style.colorScheme = getComputedStyle(document.querySelector(".stApp")).colorScheme), true);
  addEventListener("pointerdown", finishOthers, true);
  addEventListener("focusin", finishOthers, true);
  // Set here, as Streamlit's page_icon would make the first visit wait for an imaging library.
  document.querySelector("link[rel~=icon]")?.setAttribute("href", `data:image/svg+xml,${encodeURIComponent(ICON)}`);
}

window.zviz ??= {
  views: VIEWS,
  appRoot,
  quiet,
  isSettled: () => isSettled() && ![...connections.values()].some(({ view }) => view.isAhead),
  mount(component) {
    const { parentElement, data } = component;
    if (!connections.has(parentElement)) connections.set(parentElement, new Connection(parentElement, data.kind));
    connections.get(parentElement).receive(component);
  },
  unmount(parentElement) {
    // Streamlit also cleans up after a payload that the next one has overtaken, while the view stays.
    if (parentElement.isConnected) return;
    connections.get(parentElement)?.close();
    connections.delete(parentElement);
    parentElement.querySelectorAll(":scope > .zv").forEach((node) => node.remove());
  },
};
