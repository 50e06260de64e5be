// A board's numbers as a table, for an exercise that asks the student to work something out from them.
import { fibersOf } from "../board/split.js";
import { element } from "../common/dom.js";

// Enough for the smallest tolerance, also where 48 of them add up.
const givenNumber = (/** @type {number} */ value) => String(Number(value.toPrecision(6)));

/**
 * @param {import("./student.js").TaskBoard} board
 * @param {boolean} withRisks
 */
export function givensTable({ names, behaviors, prior, posterior, risks }, withRisks) {
  const riskOf = new Map(risks);
  const row = (/** @type {string} */ tag, /** @type {string[]} */ texts) =>
    element("tr", {}, ...texts.slice(0, withRisks ? 5 : 4).map((text) => element(tag, { dir: "auto" }, text)));
  const rows = fibersOf(behaviors).flatMap(({ label, members }) =>
    members.map((/** @type {number} */ at) =>
      row("td", [names[at], label, ...[prior[at], posterior[at], riskOf.get(label) ?? 0].map(givenNumber)]),
    ),
  );
  const counted = names.length > 1 ? `The board has ${names.length} configurations.` : "";
  const head = element("thead", {}, row("th", ["Name", "Behavior", "P", "Q", "Its risk"]));
  return element(
    "div",
    { class: "zv-givens" },
    element("table", {}, element("caption", {}, counted), head, element("tbody", {}, ...rows)),
  );
}
