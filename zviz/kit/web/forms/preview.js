// What was read from a table: its first rows, each column's role as a menu, and any questions.
import { button, element } from "../common/dom.js";

/**
 * @typedef {Record<string, string>} Said
 * @typedef {[number, string[]]} NumberedRow
 * @typedef {{text: string, options: [string, Said][], chosen: number | null, default: number | null}} Asked
 * @typedef {{name: string, key: string, role: string}} PreviewColumn
 * @typedef {object} Reading
 * @property {string} summary
 * @property {PreviewColumn[]} columns
 * @property {Record<string, string>} offered The name of each role.
 * @property {NumberedRow[]} rows
 * @property {{sentence: string, rows: NumberedRow[]}[]} omitted
 * @property {Asked[]} questions
 * @property {string} problem
 * @property {string} notes
 */

export class TablePreview {
  #node = element("div", { class: "zv zv-preview" });
  #asked = element("div", { class: "zv-asked", "aria-live": "polite" });
  #summary = element("summary");
  #scroller = element("div", { class: "zv-preview-rows", tabindex: 0, role: "group", "aria-label": "The first rows" });
  #notes = element("p", { class: "zv-preview-notes" });
  #remove = button("Remove the table", () => this.#commit({ remove: "" }));
  #body = element("div", { class: "zv-preview-body" }, this.#scroller, element("div", {}, this.#notes, this.#remove));
  #details = element("details", { open: "" }, this.#summary, this.#body);
  #shown = "";
  #commit;

  /**
   * @param {HTMLElement} root
   * @param {(said: Said) => void} commit
   */
  constructor(root, commit) {
    this.#commit = (/** @type {Said} */ said) => {
      this.#shown = ""; // so that a menu goes back if its choice is not taken
      commit(said);
    };
    this.#node.append(this.#asked, this.#details);
    root.append(this.#node);
  }

  /** @param {Reading} reading */
  load(reading) {
    if (this.#shown === JSON.stringify(reading)) return;
    this.#shown = JSON.stringify(reading);
    const focused = this.#node.contains(document.activeElement) ? document.activeElement?.getAttribute("data-key") : null;
    const { summary, questions, problem, notes } = reading;
    const fault = problem ? [element("p", { class: "zv-message zv-fault", role: "alert" }, problem)] : [];
    this.#asked.replaceChildren(...questions.map((each, at) => this.#question(each, at)), ...fault);
    this.#summary.replaceChildren(summary);
    this.#scroller.replaceChildren(this.#table(reading));
    this.#notes.replaceChildren(notes);
    if (problem || questions.some(({ chosen }) => chosen === null)) {
      this.#details.open = true;
      this.#asked.scrollIntoView({ block: "nearest" });
      const asked = this.#scroller.querySelector("th[data-role='']");
      if (asked) this.#scroller.scrollLeft = asked.offsetLeft - 60;
    }
    if (focused) this.#node.querySelector(`[data-key="${focused}"]`)?.focus({ preventScroll: true });
  }

  /**
   * @param {Asked} question
   * @param {number} number
   */
  #question({ text, options, chosen, default: usual }, number) {
    if (usual !== null) {
      const menu = element("select", { "aria-label": text, "data-key": `answer ${number}` }, ...options.map(([label]) => element("option", {}, label)));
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
    const line = ([number, cells]) =>
      element("tr", {}, element("th", { scope: "row" }, String(number)), ...columns.map(({ role }, at) => element("td", { "data-role": role }, cells[at] ?? "")));
    const leftOut = omitted.map(({ sentence, rows: some }) => {
      const reason = element("td", { colspan: Math.min(1000, columns.length + 1) }, element("span", {}, sentence));
      return element("tbody", { class: "zv-left-out" }, element("tr", {}, reason), ...some.map(line));
    });
    const heading = element("tr", {}, element("th", { scope: "col" }, "Row"), ...columns.map(menu));
    return element("table", {}, element("thead", {}, heading), element("tbody", {}, ...rows.map(line)), ...leftOut);
  }
}
