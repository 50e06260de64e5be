// What has been typed into a form and not yet taken by Python. kit/page/forms.py is the other side.
import { button, element } from "../common/dom.js";
import { keysKept, readJson, writeKept } from "../host/storage.js";

/**
 * @typedef {Record<string, string>} Texts
 * @typedef {[string, ...(string | any[])[]]} MathTree
 * @typedef {{key: string, label: string, text: string, kind: string, hint: string, limit: number, options: [string, string][], echo: MathTree[]}} Box
 * @typedef {{id: string, problem: string, said?: string, marked?: string[], remedy?: string, emptied?: string[], calm?: boolean}} Verdict
 * @typedef {{draft: string, formerly: string[], boxes: Box[], rows: string[][] | null, buttons: string[], sends: string, look: string, unsent: string, emptier: string, verdict: Verdict | null}} FormPayload
 * @typedef {{id: string, typed: Texts}} Sending
 */

const DRAFTS_KEPT = 50;
const TYPING_PAUSE_MS = 600;
const TURN_MS = 50;

/** @type {Set<Draft>} */
const onShow = new Set();

/** @returns {{typed: Texts, sent: Sending | null, at: number}} Empty if it is not one of ours. */
function storedDraft(/** @type {string} */ key) {
  const isTexts = (/** @type {any} */ texts) => texts?.constructor === Object && Object.values(texts).every((each) => typeof each === "string");
  const { typed, sent, at } = readJson(key) ?? {};
  return isTexts(typed) ? { typed, sent: isTexts(sent?.typed) ? sent : null, at: Number(at) } : { typed: {}, sent: null, at: 0 };
}

/** A new session draws a form anew, and may already have taken a draft, which changes its key. */
function keyWhenSent(/** @type {FormPayload} */ { draft, verdict }) {
  const ofThisForm = verdict ? keysKept(draft.slice(0, draft.lastIndexOf("/") + 1)) : [];
  return ofThisForm.find((key) => storedDraft(key).sent?.id === verdict?.id) ?? draft;
}

/** A kind of form adds `shownText`, `draw`, and perhaps `taken`. */
export class Draft {
  loadsWhileBusy = true;
  node = element("div", { class: "zv zv-form", onfocusout: () => setTimeout(() => this.#drawOutcome()) });
  outcome = element("div", { class: "zv-outcome" });
  /** @type {Texts} */
  typed = {};
  /** @type {FormPayload} */
  data = /** @type {any} */ (null);
  #commit;
  /** @type {Sending | null} One at a time, as taking one may rename what the next is about. */
  #sent = null;
  /** @type {string | null} The button of the next. */
  #queued = null;
  /** @type {Verdict | null} */
  #verdict = null;
  #judged = ""; // what was on show when that verdict came
  #told = "";
  #timer = 0;
  /** @type {object | null} A commit that waits for its turn. */
  #waiting = null;
  #inOtherTab = (/** @type {StorageEvent} */ { key }) => {
    if (!this.data || this.#sent || (key && !key.endsWith(this.data.draft))) return;
    [this.typed, this.#verdict] = [storedDraft(this.data.draft).typed, null];
    this.redraw();
  };

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   */
  constructor(root, commit) {
    this.#commit = commit;
    root.append(this.node);
    onShow.add(this);
    addEventListener("storage", this.#inOtherTab);
  }

  dispose() {
    clearTimeout(this.#timer);
    onShow.delete(this);
    this.#commitInTurn(); // for the form that a new session draws in its place
    removeEventListener("storage", this.#inOtherTab);
  }

  get busy() {
    return Boolean(this.#timer || this.#waiting) || this.#queued !== null;
  }

  finish() {
    if (this.#timer) this.send();
  }

  /** @type {(key: string) => string | undefined} What Python shows in a box, if there is that box. */
  shownText = () => undefined;

  draw() {}

  /** @type {(sent: Texts) => void} Called once Python has taken a draft. */
  taken = () => {};

  get isDirty() {
    return Object.entries(this.typed).some(([key, text]) => text !== (this.shownText(key) ?? text));
  }

  /** @param {FormPayload} data */
  load(data) {
    const { draft, verdict } = data;
    const isNew = !this.data;
    const before = isNew ? keyWhenSent(data) : this.data.draft;
    const showing = JSON.stringify([draft, data.rows, data.boxes.map(({ text }) => text)]);
    if (isNew) ({ typed: this.typed, sent: this.#sent } = storedDraft(before));
    const sent = this.#sent?.id === verdict?.id ? this.#sent : null;
    const storedAt = data.formerly.includes(before) ? draft : before;
    this.data = data;
    if (storedAt !== before) this.#moveFrom(before);
    if (sent || isNew) this.#sent = null;
    if (sent && verdict) [this.#verdict, this.#judged] = [verdict, showing];
    else if (showing !== this.#judged) this.#verdict = null;
    if (sent && !verdict?.problem) {
      for (const key in sent.typed) if (this.typed[key] === sent.typed[key]) delete this.typed[key];
      if (storedAt === draft) this.taken(sent.typed);
    } else if (sent) {
      for (const key of verdict?.emptied ?? []) this.typed[key] ??= "";
    }
    if (sent) this.#save(storedAt);
    if (storedAt !== draft) {
      // What was typed meanwhile is about something else, and waits there.
      [this.typed, this.#sent, this.#queued] = [storedDraft(draft).typed, null, null];
      if (verdict?.problem) this.#verdict = null;
    }
    this.redraw();
    if (this.#queued !== null && !this.#sent) this.send(this.#queued);
    else if ((isNew || before !== draft) && data.sends === "typing" && this.isDirty && !this.#timer) this.send();
  }

  redraw() {
    this.draw();
    this.#drawOutcome();
  }

  /** An edit has changed what this draft is about, perhaps while it was being typed. */
  #moveFrom(/** @type {string} */ key) {
    this.typed = { ...storedDraft(this.data.draft).typed, ...this.typed };
    writeKept(key, null);
    this.#save();
  }

  #save(key = this.data.draft) {
    const { typed } = this;
    writeKept(key, Object.keys(typed).length ? JSON.stringify({ typed, sent: this.#sent, at: Date.now() }) : null);
    const all = keysKept("draft/");
    if (all.length > DRAFTS_KEPT) writeKept(all.sort((a, b) => storedDraft(a).at - storedDraft(b).at)[0], null);
    dispatchEvent(new Event("zviz-written"));
  }

  /** @param {Texts} texts */
  type(texts) {
    Object.assign(this.typed, texts);
    this.#save();
    clearTimeout(this.#timer);
    this.#timer = this.data.sends === "typing" ? setTimeout(() => this.send(), TYPING_PAUSE_MS) : 0;
  }

  /**
   * @param {string} pressed
   * @param {Texts} unkept Sent beside the draft, as a file is.
   */
  send(pressed = "", unkept = {}) {
    clearTimeout(this.#timer);
    [this.#timer, this.#queued] = [0, null];
    if (this.#sent && !("file" in unkept)) return void (this.#queued = pressed);
    if (!pressed && !Object.keys({ ...this.typed, ...unkept }).length) return;
    this.#sent = { id: String(Math.random()), typed: "file" in unkept ? {} : { ...this.typed } };
    this.#save();
    this.#waiting = { id: this.#sent.id, draft: this.data.draft, typed: { ...this.#sent.typed, ...unkept }, button: pressed };
    this.#commitInTurn();
  }

  /** A menu or a button may lead away from what was just typed in another form, so that goes first. */
  #commitInTurn() {
    const changes = this.#waiting;
    if (!changes) return;
    const isTyped = (/** @type {Draft} */ form) => form.data?.sends === "typing";
    const waits = onShow.has(this) && !isTyped(this) && [...onShow].some((form) => isTyped(form) && (form.#sent || form.busy));
    if (waits) return void setTimeout(() => this.#commitInTurn(), TURN_MS);
    this.#waiting = null;
    this.#commit(changes);
  }

  /** @param {string} problem */
  refuse(problem) {
    this.#verdict = { id: "", problem };
    this.#drawOutcome();
  }

  #discard() {
    [this.typed, this.#verdict] = [{}, null];
    this.send("discard");
    this.redraw();
  }

  #drawOutcome() {
    if (this.#sent) return;
    const { problem = "", said = "", marked, remedy, calm } = this.#verdict ?? {};
    const { unsent } = this.data;
    const isLeft = Boolean(unsent) && this.isDirty && !this.node.querySelector(":is(input, textarea):focus");
    const told = JSON.stringify([problem, said, marked, !problem && isLeft]);
    if (told === this.#told) return;
    this.#told = told;
    const pointer = marked ? [element("code", {}, marked[0], element("mark", {}, marked[1]), marked[2]), " "] : [];
    const words = problem || isLeft ? `${problem} ${unsent}`.trim() : said;
    const offers = [
      ...(remedy ? [button(remedy, () => this.send(remedy))] : []),
      ...(isLeft && !problem ? [button("Use these edits", () => this.send())] : []),
      ...(unsent && (problem || isLeft) ? [button("Discard these edits", () => this.#discard())] : []),
    ];
    const message = element("p", { class: "zv-message", role: problem && !calm ? "alert" : "status" }, ...pointer, words);
    this.outcome.replaceChildren(...(words ? [message, ...offers] : []));
  }
}
