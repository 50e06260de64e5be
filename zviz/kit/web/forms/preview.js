// What was read from a table: its rows with a tick each, each column's role as a menu, and any questions.
import { button, element } from "../common/dom.js";

/**
 * @typedef {Record<string, string>} Said
 * @typedef {{number: number, cells: string[], ticked: boolean, fixed: boolean}} NumberedRow
 * @typedef {{count: number, start: number}} HiddenRows
 * @typedef {{text: string, options: [string, Said][], chosen: number | null, default: number | null}} Asked
 * @typedef {{name: string, key: string, role: string}} PreviewColumn
 * @typedef {object} Reading
 * @property {string} summary
 * @property {PreviewColumn[]} columns
 * @property {Record<string, string>} offered The name of each role.
 * @property {(NumberedRow | HiddenRows)[]} rows
 * @property {{sentence: string, rows: NumberedRow[]}[]} omitted
 * @property {Asked[]} questions
 * @property {string} problem
 * @property {string} notes
 */

export class TablePreview {
  #node = element("div", { class: "zv zv-preview" });
  #asked = element("div", { class: "zv-asked", "aria-live": "polite" });
  #summary = element("summary");
  #scroller = element("div", { class: "zv-preview-rows", tabindex: 0, role: "group", "aria-label": "The rows" });
  #notes = element("p", { class: "zv-preview-notes" });
  #remove = button("Remove the table", () => this.#commit({ remove: "" }));
  #wanted = element("input", { type: "number", min: 1, max: 9_999_999, step: 1, required: "", inputmode: "numeric" });
  #finder = element(
    "form",
    { class: "zv-preview-finder" },
    element("label", {}, "Go to row ", this.#wanted),
    element("button", { class: "zv-button" }, "Show"),
  );
  #beside = element(
    "div",
    {},
    element("p", {}, "Untick a row to leave it out."),
    this.#finder,
    this.#notes,
    this.#remove,
  );
  #body = element("div", { class: "zv-preview-body" }, this.#scroller, this.#beside);
  #details = element("details", { open: "" }, this.#summary, this.#body);
  #shown = "";
  #open = "";
  /** The row that the visitor has asked to see, until it arrives. */
  #sought = 0;
  #commit;

  /**
   * @param {HTMLElement} root
   * @param {(said: Said | {show: number}) => void} commit
   */
  constructor(root, commit) {
    this.#commit = (/** @type {Said | {show: number}} */ said) => {
      this.#shown = ""; // so that a menu or a tick goes back if its choice is not taken
      commit(said);
    };
    this.#finder.addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#show(this.#wanted.valueAsNumber);
    });
    this.#node.append(this.#asked, this.#details);
    root.append(this.#node);
  }

  /** @param {Reading} reading */
  load(reading) {
    if (this.#shown === JSON.stringify(reading)) return;
    this.#shown = JSON.stringify(reading);
    const focused = this.#node.contains(document.activeElement)
      ? document.activeElement?.getAttribute("data-key")
      : null;
    const { summary, questions, problem, notes } = reading;
    const fault = problem ? [element("p", { class: "zv-message zv-fault", role: "alert" }, problem)] : [];
    this.#asked.replaceChildren(...questions.map((each, at) => this.#question(each, at)), ...fault);
    this.#summary.replaceChildren(summary);
    this.#scroller.replaceChildren(this.#table(reading));
    this.#notes.replaceChildren(notes);
    this.#finder.hidden = !reading.rows.some((each) => "start" in each);
    // Only a new question draws the eye, or each tick would scroll the rows away.
    const before = this.#open;
    this.#open = problem + questions.flatMap(({ text, chosen }) => (chosen === null ? text : [])).join();
    if (this.#open && this.#open !== before) {
      this.#details.open = true;
      this.#asked.scrollIntoView({ block: "nearest" });
      const asked = this.#scroller.querySelector("th[data-role='']");
      if (asked) this.#scroller.scrollLeft = asked.offsetLeft - 60;
    }
    if (focused) this.#node.querySelector(`[data-key="${focused}"]`)?.focus({ preventScroll: true });
    if (this.#sought) this.#focusSought();
  }

  /** @param {number} start */
  #show(start) {
    this.#sought = start;
    this.#commit({ show: start });
  }

  #focusSought() {
    const ticks = [...this.#scroller.querySelectorAll("tbody:not(.zv-left-out) input:enabled")];
    (ticks.find((tick) => Number(tick.value) >= this.#sought) ?? ticks.at(-1))?.focus();
    this.#sought = 0;
  }

  /**
   * @param {Asked} question
   * @param {number} number
   */
  #question({ text, options, chosen, default: usual }, number) {
    if (usual !== null) {
      const menu = element(
        "select",
        { "aria-label": text, "data-key": `answer ${number}` },
        ...options.map(([label]) => element("option", {}, label)),
      );
      menu.selectedIndex = chosen;
      menu.addEventListener("change", () => this.#commit(options[menu.selectedIndex][1]));
      return element("label", { class: "zv-choice" }, `${text} `, menu);
    }
    const buttons = options.map(([label, said], at) =>
      button(label, () => this.#commit(said), { "aria-pressed": at === chosen, "data-key": `answer ${number} ${at}` }),
    );
    const kind = chosen === null ? "zv-message zv-question" : "zv-question";
    return element("div", { class: kind }, element("p", {}, text), element("div", {}, ...buttons));
  }

  /** @param {Reading} reading */
  #table({ columns, offered, rows, omitted }) {
    /** @param {PreviewColumn} column */
    const menu = ({ name, key, role }) => {
      const options = Object.entries(offered).map(([value, text]) => element("option", { value }, text));
      const open = role ? [] : [element("option", { value: "", disabled: "" }, "Choose…")];
      const select = element("select", { "aria-label": `Role of ${name}`, "data-key": key }, ...open, ...options);
      select.value = role;
      select.addEventListener("change", () => this.#commit({ [key]: select.value }));
      return element("th", { scope: "col", "data-role": role }, element("div", { title: name }, name), select);
    };
    /** @param {NumberedRow} row */
    const line = ({ number, cells, ticked, fixed }) => {
      const key = `row ${number}`;
      const tick = element("input", { type: "checkbox", value: number, "aria-label": `Use ${key}`, "data-key": key });
      Object.assign(tick, { checked: ticked, disabled: fixed });
      tick.addEventListener("change", () => this.#commit({ [key]: tick.checked ? "keep" : "drop" }));
      const values = columns.map(({ role }, at) => element("td", { "data-role": role }, cells[at] ?? ""));
      return element(
        "tr",
        { "data-ticked": ticked },
        element("th", { scope: "row" }, element("label", {}, tick, String(number))),
        ...values,
      );
    };
    /** @param {Node | string} content */
    const across = (content) =>
      element("tr", {}, element("td", { colspan: Math.min(1000, columns.length + 1) }, element("span", {}, content)));
    /** @param {HiddenRows} hidden */
    const gap = ({ count, start }) =>
      across(button(`${count.toLocaleString("en")} more rows…`, () => this.#show(start), { class: "zv-preview-more" }));
    const leftOut = omitted.map(({ sentence, rows: some }) =>
      element("tbody", { class: "zv-left-out" }, across(sentence), ...some.map(line)),
    );
    const heading = element("tr", {}, element("th", { scope: "col" }, "Row"), ...columns.map(menu));
    const lines = rows.map((each) => ("start" in each ? gap(each) : line(each)));
    return element("table", {}, element("thead", {}, heading), element("tbody", {}, ...lines), ...leftOut);
  }
}
