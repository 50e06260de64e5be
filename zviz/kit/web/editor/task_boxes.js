// The boxes in which a lecturer says what her exercise asks. They hold texts, which Python reads.
import { button, element, switcher } from "../common/dom.js";
import { boxNamed, labelled, offerIn } from "../common/inputs.js";

/**
 * @typedef {Record<string, string>} TypedCondition
 * @typedef {{kind: string, change: string, conditions: TypedCondition[], find: string, tolerance: string}} TaskForm
 * @typedef {{menus: Record<string, Record<string, string>>, most: number}} TaskChoices
 */

const TASK_KINDS = { goal: "Reach a goal", number: "Find a number" };
const USUAL_TOLERANCE = "0.01";

export class TaskBoxes {
  node = element("div", { class: "zv-stack" });
  #form;
  #choices;
  #edited;

  /**
   * @param {TaskForm} form The boxes change it in place.
   * @param {TaskChoices} choices
   * @param {(field: string, isTyping: boolean) => void} edited
   */
  constructor(form, choices, edited) {
    this.#form = form;
    this.#choices = choices;
    this.#edited = edited;
    this.#build();
  }

  /**
   * A menu for a field that has one, and otherwise a box to type in.
   * @param {Record<string, any>} holder
   * @param {string} field
   * @param {string} label
   */
  #box(holder, field, label) {
    const options = this.#choices.menus[field];
    const oninput = () => {
      holder[field] = box.value;
      box.closest(".zv-condition")?.setAttribute("data-relation", holder.relation);
      this.#edited(field, !options);
    };
    const box = boxNamed(label, { oninput, maxlength: 20 }, options ? "select" : "input");
    if (options) offerIn(box, Object.entries(options));
    box.value = holder[field];
    return box;
  }

  /** @param {() => void} change */
  #reshape(change) {
    change();
    this.#build();
    this.#edited("", false);
  }

  /**
   * @param {TypedCondition} condition
   * @param {number} at
   */
  #row(condition, at) {
    const { conditions } = this.#form;
    const named = (/** @type {string} */ field) => this.#box(condition, field, `Condition ${at + 1}, ${field}`);
    condition.tolerance ??= USUAL_TOLERANCE;
    const remove = () => {
      this.#reshape(() => conditions.splice(at, 1));
      this.node.querySelector(".zv-condition select")?.focus();
    };
    return element(
      "div",
      { class: "zv-condition", "data-relation": condition.relation },
      ...["number", "relation", "value"].map(named),
      element("label", {}, "±", named("tolerance")),
      ...(conditions.length > 1
        ? [button("✕", remove, { class: "zv-button zv-link", "aria-label": `Remove condition ${at + 1}` })]
        : []),
    );
  }

  #goalNodes() {
    const { conditions } = this.#form;
    const add = () => {
      const unused = Object.keys(this.#choices.menus.number).find((name) =>
        conditions.every(({ number }) => number !== name),
      );
      this.#reshape(() => conditions.push({ number: unused ?? "total", relation: "at most", value: "" }));
      this.node.querySelector(".zv-condition:last-of-type input")?.focus();
    };
    return [
      labelled(this.#box(this.#form, "change", "The student may change")),
      element("span", { class: "zv-aside" }, "The goal, with each KL in nats"),
      ...conditions.map((condition, at) => this.#row(condition, at)),
      ...(conditions.length < this.#choices.most
        ? [button("Add a condition", add, { class: "zv-button zv-link" })]
        : []),
    ];
  }

  #build() {
    const form = this.#form;
    const kinds = switcher("Kind of exercise", TASK_KINDS, (/** @type {string} */ kind) => {
      this.#reshape(() => (form.kind = kind));
      this.node.querySelector("[aria-pressed=true]")?.focus();
    });
    kinds.show(form.kind);
    const ofNumber = () =>
      [this.#box(form, "find", "The student works out"), this.#box(form, "tolerance", "Tolerance")].map(labelled);
    this.node.replaceChildren(kinds.node, ...(form.kind === "goal" ? this.#goalNodes() : ofNumber()));
  }
}
