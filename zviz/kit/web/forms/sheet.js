// A form that is a table. forms.edited_rows says how its draft names the cells.
import { button, element, setAttribute } from "../common/dom.js";
import { Draft } from "./draft.js";

const rowOfCell = (/** @type {string} */ key) => key.slice(0, key.indexOf("\n"));

export class Sheet extends Draft {
  #body = element("tbody");
  /** @type {string[]} The rows on show, by name. A new one's is a tab and a number. */
  #names = [];
  /** @type {string[]} */
  #given = [];

  /** @override */
  shownText = (/** @type {string} */ key) => {
    const name = rowOfCell(key);
    const row = this.data.rows?.find(([first]) => first === name) ?? (name.startsWith("\t") ? [] : null);
    return row ? (row[this.data.boxes.findIndex((box) => key === `${name}\n${box.key}`)] ?? "") : undefined;
  };

  /**
   * What was typed meanwhile follows its row, which now may have another name.
   * @override
   */
  taken = (/** @type {import("./draft.js").Texts} */ sent) => {
    const rows = this.#rowsUnder(sent, this.#given);
    const renamed = (/** @type {string} */ name) => this.data.rows?.[rows.indexOf(name)]?.[0] ?? name;
    this.typed = Object.fromEntries(Object.entries(this.typed).map(([key, text]) => [renamed(rowOfCell(key)) + key.slice(key.indexOf("\n")), text]));
  };

  /**
   * @param {import("./draft.js").Texts} typed
   * @param {string[]} given
   */
  #rowsUnder(typed, given) {
    const added = new Set(Object.keys(typed).filter((key) => key.startsWith("\t") && typed[key]).map(rowOfCell));
    return [...given, ...[...added].sort((a, b) => Number(a) - Number(b))].filter((name) => !typed[`${name}\n`]);
  }

  get #grows() {
    return this.data.boxes[0].kind !== "fixed";
  }

  /** @override */
  draw() {
    const { boxes, rows } = this.data;
    if (!this.#body.isConnected) {
      const heading = element("tr", {}, ...boxes.map(({ label }) => element("th", { scope: "col" }, label)), ...(this.#grows ? [element("td")] : []));
      this.node.replaceChildren(element("table", { class: "zv-sheet" }, element("thead", {}, heading), this.#body), this.outcome);
    }
    this.#given = (rows ?? []).map(([name]) => name);
    this.#names = this.#rowsUnder(this.typed, this.#given);
    const used = [...this.#names, ...Object.keys(this.typed).filter((key) => this.typed[key]).map(rowOfCell)].filter((name) => name.startsWith("\t"));
    if (this.#grows) this.#names.push(`\t${Math.max(0, ...used.map(Number)) + 1}`);
    while (this.#body.children.length > this.#names.length) this.#body.lastChild.remove();
    this.#names.forEach((name, at) => {
      const line = this.#body.children[at] ?? this.#body.appendChild(this.#line(at));
      const isBlank = this.#grows && at === this.#names.length - 1;
      boxes.forEach(({ key }, column) => {
        const field = line.children[column].firstChild;
        const value = this.typed[`${name}\n${key}`] ?? this.shownText(`${name}\n${key}`);
        if (field.value !== value) field.value = value;
        setAttribute(field, "placeholder", isBlank && !column ? "Add a row" : "");
      });
      line.querySelector("button")?.toggleAttribute("hidden", isBlank);
    });
  }

  /** @param {number} at */
  #line(at) {
    const cells = this.data.boxes.map(({ label, kind, limit }, column) => {
      const field = element("input", { "aria-label": kind === "fixed" ? `Name of row ${at + 1}` : `${label} in row ${at + 1}`, maxlength: limit, autocomplete: "off", dir: "auto" });
      field.disabled = kind === "fixed";
      field.addEventListener("input", () => this.#fill(at, column, [[field.value]]));
      field.addEventListener("change", () => this.send());
      field.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => {
        const below = this.#body.children[at + ({ Enter: 1, ArrowDown: 1, ArrowUp: -1 }[key] ?? NaN)];
        below?.children[column].firstChild.select();
      });
      field.addEventListener("paste", (/** @type {ClipboardEvent} */ event) => {
        const pasted = (event.clipboardData?.getData("text") ?? "").replace(/\r?\n$/, "");
        if (!/[\t\n]/.test(pasted)) return;
        event.preventDefault();
        this.#fill(at, column, pasted.split(/\r?\n/, 100).map((line) => line.split("\t")));
        this.send();
      });
      return element("td", {}, field);
    });
    const remove = (/** @type {MouseEvent} */ { detail }) => {
      if (detail === 2) return;
      this.type({ [`${this.#names[at]}\n`]: "removed" });
      this.send();
      this.draw();
    };
    return element("tr", {}, ...cells, ...(this.#grows ? [element("td", {}, button("✕", remove, { "aria-label": `Remove row ${at + 1}` }))] : []));
  }

  /**
   * @param {number} top
   * @param {number} left
   * @param {string[][]} block
   */
  #fill(top, left, block) {
    block.forEach((texts, down) => {
      const name = this.#names[top + down];
      const columns = this.data.boxes.slice(left, left + texts.length);
      if (name !== undefined) this.type(Object.fromEntries(columns.map(({ key }, at) => [`${name}\n${key}`, texts[at]])));
      this.draw();
    });
  }
}
