// The buttons above the board that add and remove a configuration.
import { showDialog } from "../common/dialog.js";
import { button, element } from "../common/dom.js";
import { boxNamed, labelled, offerIn } from "../common/inputs.js";
import { refusalIn } from "../common/refusal.js";
import { newId, setting } from "../documents/changes.js";
import { keepUnsent } from "../documents/unsent.js";
import { OWN_SPACE } from "./own_space.js";
import { addingRow, LONGEST_LABEL, MOST_ROWS, moving, removingRow, sharingWithLastRow } from "./table.js";

/**
 * @param {string} label
 * @param {HTMLElement[]} boxes
 * @param {string} about
 * @param {() => void} act It may throw a RangeError, which is shown.
 */
function showSpaceForm(label, boxes, about, act) {
  const complaint = element("p", { class: "zv-message", role: "alert" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    try {
      act();
      dialog.close();
    } catch (error) {
      complaint.textContent = refusalIn(error);
    }
  };
  const buttons = element(
    "div",
    { class: "zv-row-of" },
    element("button", { class: "zv-button zv-primary" }, label),
    button("Cancel", () => dialog.close()),
  );
  const dialog = showDialog(
    label,
    element(
      "form",
      { class: "zv-stack", onsubmit },
      ...boxes.map(labelled),
      element("p", { class: "zv-aside" }, about),
      complaint,
      buttons,
    ),
  );
}

export class SpaceButtons {
  /** @param {HTMLElement} root */
  constructor(root) {
    root.append(
      element(
        "div",
        { class: "zv zv-row-of zv-space-buttons" },
        button("Add", () => this.#add()),
        button("Remove", () => this.#remove()),
      ),
    );
  }

  load() {}

  #add() {
    const { doc } = OWN_SPACE;
    if (!doc?.configurations.length) return;
    const last = doc.behaviors.find(({ id }) => id === doc.configurations.at(-1)?.behavior);
    const name = boxNamed("Name", { placeholder: "the next free θ", maxlength: LONGEST_LABEL });
    const behavior = boxNamed("Its behavior, old or new", { placeholder: last?.name, maxlength: LONGEST_LABEL });
    const [empty, isByHand] = [keepUnsent("add", { name, behavior }), doc.work.rule === "hand"];
    showSpaceForm(
      "Add configuration",
      isByHand ? [name, behavior] : [name],
      `It gets an even share of P and Q. The board holds ${MOST_ROWS}.`,
      () => {
        const id = newId();
        const isTaken = OWN_SPACE.doc?.configurations.some((row) => row.name.trim() === name.value.trim());
        if (name.value.trim() && isTaken)
          throw new RangeError(`A configuration is already named “${name.value.trim()}”.`);
        OWN_SPACE.edit([
          (table) => addingRow(table, id),
          () => (name.value.trim() ? setting({ name: name.value.trim() }, "configurations", id) : []),
          (table) => moving(table, id, isByHand ? behavior.value : ""),
          sharingWithLastRow,
        ]);
        empty();
      },
    );
  }

  #remove() {
    const rows = OWN_SPACE.doc?.configurations ?? [];
    if (!rows.length) return;
    const menu = boxNamed("Configuration", {}, "select");
    offerIn(menu, rows.map(({ id, name }) => /** @type {[string, string]} */ ([id, name])).reverse());
    showSpaceForm("Remove configuration", [menu], "The others take up its mass in proportion.", () =>
      OWN_SPACE.edit([(table) => removingRow(table, menu.value)]),
    );
  }
}
