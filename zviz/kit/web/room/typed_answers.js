// The class on the projector, where it has typed numbers: the commonest ones, and which are right.
import { element } from "../common/dom.js";
import { tallyNodes } from "./tally.js";

const MOST_NUMBERS_SHOWN = 6;

export class TypedAnswers {
  plot = element("div", { class: "zv-crowd zv-typed-answers" });
  picked = element("div", { hidden: "" });

  constructor() {
    this.show({});
  }

  dispose() {
    for (const node of [this.plot, this.picked]) node.remove();
  }

  /**
   * @param {import("./crowd.js").Boards} boards Each holds one list, with the number that was read, if any.
   * @param {string[]} solved
   */
  show(boards, solved = []) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const [tag, [[value]]] of Object.entries(boards)) {
      const number = String(Number(value?.toPrecision(3))).replace("-", "−");
      const label = `${number}${solved.includes(tag) ? " ✓" : ""}`;
      if (value !== undefined) counts.set(label, (counts.get(label) ?? 0) + 1);
    }
    const sorted = [...counts].sort(([a, these], [b, those]) => those - these || a.localeCompare(b));
    const others = sorted.splice(MOST_NUMBERS_SHOWN).reduce((all, [, count]) => all + count, 0);
    if (others) sorted.push(["Others", others]);
    const [tally] = tallyNodes(
      sorted.map(([label]) => [label]),
      [sorted.map(([, count]) => count)],
    );
    const caption = sorted.length
      ? "These are the class's answers, to three digits. A ✓ marks those that are right."
      : "No one has typed a number yet.";
    this.plot.replaceChildren(element("p", { class: "zv-stage-caption" }, caption), tally);
  }
}
