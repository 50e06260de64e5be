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
    const answers = Object.entries(boards).flatMap(([tag, [[value]]]) =>
      value === undefined ? [] : [{ value, isRight: solved.includes(tag) }],
    );
    // Enough digits that no wrong answer looks like a right one.
    const apart = (/** @type {number} */ digits) => {
      const right = new Set(answers.flatMap(({ value, isRight }) => (isRight ? [value.toPrecision(digits)] : [])));
      return answers.every(({ value, isRight }) => isRight || !right.has(value.toPrecision(digits)));
    };
    const digits = [3, 4, 5, 6].find(apart) ?? 12;
    for (const { value, isRight } of answers) {
      const label = `${String(Number(value.toPrecision(digits))).replace("-", "−")}${isRight ? " ✓" : ""}`;
      counts.set(label, (counts.get(label) ?? 0) + 1);
    }
    const sorted = [...counts].sort(([a, these], [b, those]) => those - these || a.localeCompare(b));
    const others = sorted.splice(MOST_NUMBERS_SHOWN).reduce((all, [, count]) => all + count, 0);
    if (others) sorted.push(["Others", others]);
    const [tally] = tallyNodes(
      sorted.map(([label]) => [label]),
      [sorted.map(([, count]) => count)],
    );
    const caption = sorted.length
      ? `These are the class's answers, to ${digits} digits. A ✓ marks those that are right.`
      : "No one has typed a number yet.";
    this.plot.replaceChildren(element("p", { class: "zv-stage-caption" }, caption), tally);
  }
}
