// The boxes of one step: its words, its guesses, and what its scene shows.
import { button, element, setText } from "../common/dom.js";
import { boxNamed, labelled, offerIn, showIn } from "../common/inputs.js";
import { stateOf } from "../documents/changes.js";
import { FEW_PARTS } from "./stored.js";

/**
 * @typedef {import("./stored.js").LessonStep} LessonStep
 * @typedef {{offers: Record<string, Record<string, string>>, shown: Record<string, string[]>, unknown: boolean} | null}
 *   Parts
 * @typedef {object} BoxesHost
 * @property {(fieldsFor: (step: LessonStep) => Record<string, any>, box?: string) => void} set
 * @property {() => void} endTyping
 */

const MARKUP_HINT =
  "Write $\\log 2$ for a formula, $$…$$ for one on its own line, **two stars** for bold and *one* for italics. Lists and https links work too. Put --- on a line of its own to hide what follows until the reader presses Next.";
const LISTS_OF_BOXES = { guess: "options", reply: "replies" };

/** Of a pasted address, a step needs only the route and the query. */
export const bareLink = (/** @type {string} */ text) =>
  text
    .trim()
    .replace(/^https?:\/\/[^/?#]*\/?/i, "/")
    .replace(/#.*/, "");

/** @param {string} box */
function listOf(box) {
  const [name, at] = box.split("-");
  return { list: LISTS_OF_BOXES[/** @type {keyof LISTS_OF_BOXES} */ (name)], at: Number(at) };
}

/**
 * @param {LessonStep} step
 * @param {string} box
 */
function textOfBox(step, box) {
  const { list, at } = listOf(box);
  return String((list ? step[list]?.[at] : step[box]) ?? "");
}

/**
 * The fields of the step once this text stands in that box. A first version's moral goes with the words that it
 * followed.
 * @param {LessonStep} step
 * @param {string} box
 * @param {string} text
 */
export function fieldsUnderText(step, box, text) {
  const { list, at } = listOf(box);
  if (!list)
    return {
      [box]: text,
      unread: undefined,
      ...(["link", "question", "answer"].includes(box) && { moral: undefined }),
    };
  const texts = Array.from({ length: Math.max(at + 1, step[list]?.length ?? 0) }, (_, index) =>
    index === at ? text : (step[list]?.[index] ?? ""),
  );
  const isFirstGuess = list === "options" && !step.options?.length;
  return {
    [list]: texts.slice(0, texts.findLastIndex(Boolean) + 1),
    unread: undefined,
    ...(isFirstGuess && { right: step.right ?? 0 }),
  };
}

export class StepBoxes {
  node;
  /** @type {Record<string, HTMLInputElement>} */
  boxes = {};
  #host;
  #hint = element("p", { class: "zv-aside" });
  #unplain = button("Read them as formulas, bold and italics", () => this.#host.set(() => ({ plain: false })));
  #right = boxNamed(
    "The right guess",
    { onchange: () => this.#host.set(() => ({ right: Number(this.#right.value), unread: undefined })) },
    "select",
  );
  #parts = [element("div", { class: "zv-stack" }), element("div", { class: "zv-stack" })];

  /**
   * @param {BoxesHost} host
   * @param {import("./stored.js").LessonLimits} limits
   */
  constructor(host, limits) {
    this.#host = host;
    const box = (
      /** @type {string} */ key,
      /** @type {string} */ label,
      /** @type {number} */ maxlength,
      { tag = "input", placeholder = "" } = {},
    ) => {
      const oninput = (/** @type {InputEvent} */ { inputType }) => {
        const { value } = this.boxes[key];
        host.set(
          (step) =>
            fieldsUnderText(
              step,
              key,
              key.endsWith("link") && inputType === "insertFromPaste" ? bareLink(value) : value,
            ),
          key,
        );
        if (/[.?!:]\s$/.test(value)) host.endTyping(); // so that Undo takes back one sentence
      };
      return labelled(
        (this.boxes[key] = boxNamed(label, { maxlength, placeholder, oninput, onblur: host.endTyping }, tag)),
      );
    };
    const section = (/** @type {string} */ title, /** @type {HTMLElement[]} */ ...nodes) =>
      element("details", {}, element("summary", {}, title), element("div", { class: "zv-stack" }, ...nodes));
    const guesses = Array.from({ length: limits.guesses }, (_, at) => at);
    offerIn(
      this.#right,
      guesses.map((at) => [String(at), `Guess ${at + 1}`]),
    );
    this.node = element(
      "div",
      { class: "zv-stack" },
      box("title", "Title", limits.title),
      box("text", "Text", limits.text, { tag: "textarea" }),
      this.#hint,
      this.#unplain,
      box("question", "Question, if any", limits.text, { tag: "textarea" }),
      box("answer", "Its answer", limits.text, { tag: "textarea" }),
      box("link", "Link", limits.link, { placeholder: "None, for a step of words alone" }),
      section(
        "Guesses to offer",
        ...guesses.flatMap((at) => [
          box(`guess-${at}`, `Guess ${at + 1}`, limits.title),
          box(`reply-${at}`, `What to tell those who pick guess ${at + 1}`, limits.reply),
        ]),
        labelled(this.#right),
      ),
      section("What the scene shows", this.#parts[0]),
      section(
        "Another picture for the answer",
        box("answer_link", "The answer's link", limits.link, { placeholder: "None, to keep the question's" }),
        this.#parts[1],
      ),
    );
  }

  /**
   * @param {LessonStep} step
   * @param {{plain: boolean, parts: Parts[]} | undefined} found What Python said of this step with these links, if it
   *   has.
   */
  show(step, found) {
    for (const [key, box] of Object.entries(this.boxes)) showIn(box, textOfBox(step, key));
    // An exercise brings its own board.
    for (const node of [this.boxes.link.parentElement, ...this.#parts.map((each) => each.closest("details"))])
      node.hidden = Boolean(step.task);
    this.#right.value = String(step.right ?? (step.options?.length ? "" : 0));
    this.#unplain.hidden = !(found?.plain && step.plain);
    setText(
      this.#hint,
      this.#unplain.hidden
        ? MARKUP_HINT
        : "This step is from an older lesson, so its $, * and _ are shown as they are.",
    );
    this.#parts.forEach((node, at) => this.#showParts(node, step, found?.parts[at], at ? "answer_" : ""));
  }

  /**
   * @param {HTMLElement} node
   * @param {LessonStep} step
   * @param {Parts | undefined} parts
   * @param {string} prefix Of its fields.
   */
  #showParts(node, step, parts, prefix) {
    const layout = stateOf([parts === undefined, parts?.offers]);
    if (node.dataset.layout !== layout) node.replaceChildren(...this.#partNodes(parts, prefix));
    node.dataset.layout = layout;
    for (const tick of node.querySelectorAll("input")) {
      const named = step[prefix + tick.name] ?? step[tick.name];
      tick.checked = (Array.isArray(named) ? named : (parts?.shown[tick.name] ?? [])).includes(tick.value);
    }
  }

  /**
   * @param {Parts | undefined} parts
   * @param {string} prefix
   */
  #partNodes(parts, prefix) {
    if (!parts)
      return [
        element(
          "p",
          { class: "zv-aside" },
          parts === null
            ? "Give the step a link first. Then you can pick the parts of its view here."
            : "The parts of its view are on their way…",
        ),
      ];
    return Object.entries(parts.offers)
      .filter(([, offered]) => Object.keys(offered).length)
      .map(([kind, offered]) => {
        const onchange = () =>
          this.#host.set(() => ({
            [prefix + kind]: [...group.querySelectorAll(":checked")].map(({ value }) => value),
          }));
        const ticks = Object.entries(offered).map(([value, label]) =>
          element("label", {}, element("input", { type: "checkbox", name: kind, value }), label),
        );
        const legend = `${kind[0].toUpperCase()}${kind.slice(1)}${prefix ? " with the answer" : ""}`;
        const group = element("fieldset", { class: "zv-checks", onchange }, element("legend", {}, legend), ...ticks);
        return group;
      });
  }

  /** For a step whose link now leads to another view than its parts were picked from. */
  partsAfresh(/** @type {Parts[]} */ parts) {
    const fields = parts.flatMap((each, at) =>
      each?.unknown ? Object.entries(FEW_PARTS).map(([kind, few]) => [(at ? "answer_" : "") + kind, few]) : [],
    );
    return fields.length
      ? [button("Start from a few parts of this view", () => this.#host.set(() => Object.fromEntries(fields)))]
      : [];
  }
}
