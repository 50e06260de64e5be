// The screen on which a lesson is written: its steps, the boxes of one step, and that step's preview.
import { undoControls } from "../board/history.js";
import { button, element, setAttribute, setText } from "../common/dom.js";
import { saveContents } from "../common/download.js";
import { boxNamed, labelled, showIn } from "../common/inputs.js";
import { refusalIn } from "../common/refusal.js";
import { newId, positionAt, setting, stateOf } from "../documents/changes.js";
import { NOT_UNDONE } from "../documents/editing.js";
import { leftoverDrafts } from "../documents/leftovers.js";
import { keepUnsent } from "../documents/unsent.js";
import { readJson, writeJson } from "../host/storage.js";
import { singleClick } from "../player/words.js";
import { StepPreview } from "./preview.js";
import { bareLink, fieldsUnderText, StepBoxes } from "./step_boxes.js";
import { StepList } from "./step_list.js";
import {
  addingStep,
  bringBack,
  checkLessonLimit,
  FEW_PARTS,
  isStoredLesson,
  lastRemoved,
  lessonEditing,
  lessonFile,
  noteRemoved,
} from "./stored.js";

/**
 * @typedef {import("./stored.js").LessonDoc} LessonDoc
 * @typedef {import("./stored.js").LessonStep} LessonStep
 * @typedef {import("../documents/changes.js").Change} Change
 * @typedef {{preview: import("./preview.js").Previewed, remarks: string[], notes: string[], plain: boolean, parts:
 *   import("./step_boxes.js").Parts[]}} StepFinding
 * @typedef {object} EditorHost
 * @property {import("./stored.js").LessonLimits} limits
 * @property {Record<string, string>} pages Their labels, by route in small letters.
 * @property {URL} appRoot
 * @property {(isTyping: boolean) => void} changed The lesson, or the step that is picked.
 * @property {(then: string, stop?: number) => void} ask Has Python play, present or export the lesson.
 * @property {() => void} close
 * @property {() => void} remove
 */

const PICKED = "tab/lessons/step";
const DRAFTED_FORMS = ["title", "words", "guesses", "answer-link"];

const linksOf = (/** @type {LessonStep} */ { link, answer_link }) => stateOf([link, answer_link]);

export class LessonEditor {
  key = "";
  node;
  about = element("div", { class: "zv-who zv-row-of" });
  #host;
  #pickedId = "";
  #pickedAt = Number(readJson(PICKED)) || 0;
  /** @type {Map<string, StepFinding & {step: LessonStep}>} What Python said of each step, and of which state of it. */
  #found = new Map();
  /** @type {Map<string, boolean>} */
  #isFaulty = new Map();
  #drawn = { remarks: "", bringing: "" };
  #list = new StepList({ pick: (id) => this.#pick(id), move: (id, to) => this.#move(id, to) });
  #boxes;
  #preview;
  #title;
  #undo = undoControls((/** @type {string} */ direction) => this.#travel(direction));
  #count = element("b", { "data-readout": "steps" });
  #complaint = element("p", { class: "zv-message", role: "alert" });
  #remarks = element("div", { class: "zv-stack zv-step-remarks" });
  #leftovers = element("div", { class: "zv-stack" });
  #bringing = element("div", { class: "zv-stack" });
  #noSteps = element(
    "p",
    { class: "zv-message" },
    "This lesson has no steps yet. Paste the address of a view, or set up any page and pick “Add to my lesson” in its menu.",
  );
  #moving = [
    button("Move up", () => this.#move(this.#pickedId, this.#pickedAt - 1)),
    button("Move down", () => this.#move(this.#pickedId, this.#pickedAt + 1)),
  ];
  /** @type {HTMLButtonElement[]} */
  #needingSteps;
  #removing;

  /** @param {EditorHost} host */
  constructor(host) {
    this.#host = host;
    const endTyping = () => this.#editing.endTyping();
    this.#boxes = new StepBoxes({ set: (fieldsFor, box) => this.#setInStep(fieldsFor, box), endTyping }, host.limits);
    this.#preview = new StepPreview(host.appRoot);
    this.#preview.tools.append(button("Show this step", () => host.ask("play", this.#pickedAt + 1)));
    const retitle = () => this.#edit(() => setting({ title: this.#title.value }), "lesson");
    this.#title = boxNamed("Title of the lesson", {
      maxlength: host.limits.title,
      placeholder: "Title of the lesson",
      oninput: retitle,
      onblur: endTyping,
    });
    const save = () => saveContents("zviz-lesson.json", JSON.stringify(lessonFile(this.lesson), null, 1));
    const giving = [
      button("Play it", () => host.ask("play"), { class: "zv-button zv-primary" }),
      button("Present it", () => host.ask("present")),
      button("Download this lesson as a web page", () => host.ask("export")),
      button("Save as a file", save),
    ];
    const onStep = [
      button(
        "Duplicate the step",
        singleClick(() => this.#duplicate()),
      ),
      button(
        "Remove the step",
        singleClick(() => this.#removeStep()),
      ),
    ];
    this.#needingSteps = [...giving, ...onStep];
    this.#removing = button("Remove this lesson", singleClick(host.remove), { class: "zv-button zv-link" });
    const back = button("← Your lessons", host.close, { "aria-label": "Your lessons" });
    const head = element(
      "div",
      { class: "zv-editor-head" },
      element("div", { class: "zv-row-of" }, back, this.#title, ...this.#undo.buttons),
      element("div", { class: "zv-row-of" }, ...giving),
    );
    const steps = element(
      "div",
      { class: "zv-steps zv-stack" },
      this.#list.node,
      element("div", { class: "zv-step-tools" }, ...this.#moving, ...onStep),
      this.#bringing,
    );
    const adding = element(
      "div",
      { class: "zv-adding zv-stack" },
      ...this.#addingControls(),
      element("p", { class: "zv-aside" }, "Steps: ", this.#count, ` of ${host.limits.steps}. `, this.#removing),
    );
    const middle = element(
      "div",
      { class: "zv-step-boxes zv-stack" },
      this.#leftovers,
      this.#noSteps,
      this.#boxes.node,
      this.#remarks,
    );
    const columns = element(
      "div",
      { class: "zv-editor-columns" },
      element("div", { class: "zv-editor-side" }, steps, adding),
      middle,
      this.#preview.node,
    );
    this.node = element(
      "div",
      { class: "zv-editor zv-stack" },
      element("h1", { class: "zv-spoken" }, "Edit a lesson"),
      this.about,
      head,
      this.#complaint,
      columns,
    );
    // The preview's board has an Undo of its own, and the address box is no part of the lesson.
    this.node.addEventListener(
      "keydown",
      (/** @type {any} */ event) => event.target.closest(".zv-screen, .zv-adding input") || this.#undo.onkeydown(event),
    );
  }

  #addingControls() {
    const address = boxNamed("The address of a view", {
      maxlength: this.#host.limits.link,
      placeholder: "Paste a link from this app",
    });
    const empty = keepUnsent("address", { link: address });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const link = bareLink(address.value);
      const title = this.#pageOf({ id: "", link });
      if (!link) this.complain("Paste the address of a view first.");
      else if (!title)
        this.complain(`That step cannot be added. “${link.split("?")[0].slice(0, 60)}” is no page with a picture.`);
      else if (this.#add({ title, link, ...FEW_PARTS })) empty();
    };
    const form = element(
      "form",
      { class: "zv-stack", onsubmit },
      labelled(address),
      element("button", { class: "zv-button" }, "Add it as a step"),
    );
    return [
      form,
      button(
        "Add a step of words alone",
        singleClick(() => this.#add({ title: "New step" }) && this.#boxes.boxes.title.select()),
      ),
    ];
  }

  /** The label of the page that a step's link leads to. Under a base path, the first page's route ends in that path. */
  #pageOf(/** @type {LessonStep} */ { link = "" }) {
    const { pages, appRoot } = this.#host;
    const [path, query] = String(link).split("?");
    const route = (path.replace(/\/$/, "").split("/").pop() ?? "").toLowerCase();
    return Object.hasOwn(pages, route)
      ? pages[route]
      : query || appRoot.pathname.toLowerCase().endsWith(`/${route}/`)
        ? pages[""]
        : "";
  }

  dispose() {
    this.#preview.dispose();
  }

  get #editing() {
    return lessonEditing(this.key);
  }

  get lesson() {
    return /** @type {LessonDoc} */ (this.#editing.doc);
  }

  /** What Python needs to check the lesson, and to make the preview. */
  describe() {
    return { lesson: lessonFile(this.lesson), step: this.#pickedAt };
  }

  /**
   * @param {string} key
   * @param {number} [at]
   */
  open(key, at) {
    if (key === this.key && at === undefined) return;
    [this.key, this.#pickedId, this.#pickedAt] = [key, "", at ?? this.#pickedAt];
    this.#found.clear();
    this.#isFaulty.clear();
    this.complain("");
    this.#drawLeftovers();
  }

  /** @param {{faulty: boolean[], step: StepFinding | null}} answer To the lesson as it is now. */
  take({ faulty, step: finding }) {
    const { steps } = this.lesson;
    this.#isFaulty = new Map(steps.map(({ id }, at) => [id, faulty[at]]));
    if (finding) this.#found.set(this.#pickedId, { ...finding, step: steps[this.#pickedAt] });
  }

  complain(/** @type {string} */ text) {
    this.#complaint.textContent = text;
    if (text) this.#complaint.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {(lesson: LessonDoc) => Change[]} changesTo It may throw a RangeError, which is shown.
   * @param {string} box The one that is being typed in.
   * @returns {boolean} Whether it was done.
   */
  #edit(changesTo, box = "") {
    return this.#attempt(() => {
      if (!isStoredLesson(this.key)) checkLessonLimit();
      this.#editing.apply((doc) => changesTo(/** @type {LessonDoc} */ (doc)), box && `${this.#pickedId} ${box}`);
    }, box);
  }

  /**
   * @param {() => void} act
   * @param {string} box
   */
  #attempt(act, box = "") {
    let isDone = true;
    this.complain("");
    try {
      act();
    } catch (error) {
      this.complain(refusalIn(error));
      isDone = false;
    }
    this.draw();
    this.#host.changed(Boolean(box));
    return isDone;
  }

  /**
   * @param {(step: LessonStep) => Record<string, any>} fieldsFor
   * @param {string} [box]
   */
  #setInStep(fieldsFor, box) {
    const id = this.#pickedId;
    this.#edit(
      ({ steps }) => steps.flatMap((step) => (step.id === id ? setting(fieldsFor(step), "steps", id) : [])),
      box,
    );
  }

  #pick(/** @type {string} */ id) {
    this.#editing.endTyping();
    if (id !== this.#pickedId) this.#attempt(() => (this.#pickedId = id));
  }

  /**
   * @param {Record<string, any>} step
   * @param {number} at
   */
  #add(step, at = Infinity) {
    const isDone = this.#edit((lesson) => {
      const changes = addingStep(lesson, { ...step, id: newId() }, at, this.#host.limits.steps);
      this.#pickedId = /** @type {any} */ (changes[0]).item.id;
      return changes;
    });
    if (isDone) this.#list.node.scrollIntoView({ block: "nearest" }); // on a phone, it is far above the buttons
    return isDone;
  }

  #duplicate() {
    this.#add(this.lesson.steps[this.#pickedAt], this.#pickedAt + 1);
  }

  /**
   * @param {string} id
   * @param {number} to
   */
  #move(id, to) {
    this.#pickedId = id;
    this.#edit(({ steps }) => [
      {
        kind: "move",
        list: "steps",
        id,
        to: positionAt(
          steps.filter((step) => step.id !== id),
          to,
        ),
      },
    ]);
  }

  #removeStep() {
    this.#edit(({ steps }) => {
      noteRemoved({ from: this.key, number: this.#pickedAt, step: steps[this.#pickedAt] });
      return [{ kind: "remove", list: "steps", id: this.#pickedId }];
    });
  }

  /** @param {string} direction */
  #travel(direction) {
    this.#attempt(() => {
      const changes = this.#editing.travel(direction);
      if (!changes) throw new RangeError(NOT_UNDONE);
      this.#pickedId =
        changes.map((each) => (each.kind === "add" ? each.item.id : each.id)).find(Boolean) ?? this.#pickedId;
    });
  }

  #drawLeftovers() {
    const use = (/** @type {string} */ box, /** @type {string} */ text, /** @type {string} */ form) => {
      /** @type {[string, () => void]} */
      const inStep = ["Use it in this step", () => this.#setInStep((step) => fieldsUnderText(step, box, text))];
      return form === "title"
        ? /** @type {typeof inStep} */ ([
            "Use it as the lesson's title",
            () => this.#edit(() => setting({ title: text })),
          ])
        : box in this.#boxes.boxes
          ? inStep
          : null;
    };
    this.#leftovers.replaceChildren(...leftoverDrafts(DRAFTED_FORMS, () => this.#drawLeftovers(), use));
  }

  draw() {
    const { title, steps } = this.lesson;
    const known = steps.findIndex(({ id }) => id === this.#pickedId);
    this.#pickedAt = known >= 0 ? known : Math.max(0, Math.min(this.#pickedAt, steps.length - 1));
    const step = steps.at(this.#pickedAt);
    this.#pickedId = step?.id ?? "";
    if (readJson(PICKED) !== this.#pickedAt) writeJson(PICKED, this.#pickedAt);
    showIn(this.#title, title);
    setText(this.#count, String(steps.length));
    setAttribute(this.#count, "data-value", steps.length);
    const row = (/** @type {LessonStep} */ each) => ({
      id: each.id,
      title: String(each.title ?? "").trim(),
      about: this.#isFaulty.get(each.id)
        ? "needs a look"
        : each.task
          ? "your exercise"
          : each.link
            ? this.#pageOf(each)
            : "words alone",
      isFaulty: Boolean(this.#isFaulty.get(each.id)),
    });
    this.#list.show(steps.map(row), this.#pickedId);
    this.#undo.show(this.#editing);
    [this.#moving[0].disabled, this.#moving[1].disabled] = [this.#pickedAt === 0, this.#pickedAt >= steps.length - 1];
    for (const each of this.#needingSteps) each.disabled = !step;
    [this.#noSteps.hidden, this.#boxes.node.hidden, this.#preview.node.hidden, this.#removing.hidden] = [
      Boolean(step),
      !step,
      !step,
      !isStoredLesson(this.key),
    ];
    this.#drawBringingBack();
    const found = this.#found.get(this.#pickedId);
    this.#drawRemarks(found);
    if (!step) return this.#preview.show("", undefined, true);
    this.#boxes.show(step, found && linksOf(found.step) === linksOf(step) ? found : undefined);
    this.#preview.show(step.id, found?.preview, stateOf(found?.step) === stateOf(step));
  }

  /** @param {StepFinding | undefined} found */
  #drawRemarks(found) {
    const { remarks = [], notes = [], parts = [] } = found ?? {};
    if (this.#drawn.remarks === (this.#drawn.remarks = stateOf([remarks, notes]))) return;
    const message = (/** @type {string} */ role) => (/** @type {string} */ text) =>
      element("p", { class: "zv-message", role }, text);
    this.#remarks.replaceChildren(
      ...remarks.map(message("alert")),
      ...this.#boxes.partsAfresh(parts),
      ...notes.map(message("note")),
    );
  }

  #drawBringingBack() {
    const removed = lastRemoved(this.key);
    if (this.#drawn.bringing === (this.#drawn.bringing = removed?.key ?? "")) return;
    const bring = () =>
      this.#attempt(
        () => (this.#pickedId = bringBack(/** @type {any} */ (removed), this.#host.limits.steps).stepId ?? ""),
      );
    this.#bringing.replaceChildren(
      ...(removed ? [button(removed.label, singleClick(bring), { class: "zv-button zv-link zv-aside" })] : []),
    );
  }
}
