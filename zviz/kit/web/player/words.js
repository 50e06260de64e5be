// What a scene says, before and after its answer.
import { button, element } from "../common/dom.js";
import { treeNode, treeText } from "../common/tree.js";

/**
 * @typedef {import("../common/tree.js").Tree[]} Typeset
 * @typedef {{title: Typeset, parts: Typeset[], question: Typeset, answer: Typeset, moral: Typeset, options: Typeset[],
 *   replies: Typeset[], right: number}} Words
 */

const SMALLEST_FORMULA = 0.6; // in em

/** The second click of a double click would land on whatever the first one brought. */
export const singleClick =
  (/** @type {() => void} */ action) =>
  (/** @type {MouseEvent} */ { detail }) => {
    if (detail === 0 || detail % 2) action();
  };

/**
 * An empty line starts a paragraph, and each is read in its own direction. Lists and displays stand between them.
 * @param {string} kind
 * @param {Typeset} trees
 */
export function paragraphsOf(kind, trees) {
  const paragraph = (text = "") => element("p", { class: kind, dir: "auto" }, text);
  const blocks = [paragraph()];
  for (const tree of trees) {
    const last = blocks[blocks.length - 1];
    if (typeof tree === "string") {
      const [first, ...later] = tree.split(/\n\s*\n/);
      last.append(last.textContent ? first : first.trimStart());
      blocks.push(...later.map((text) => paragraph(text)));
    } else if (tree[0] === "ul")
      blocks.push(treeNode(["ul", { ...tree[1], class: kind, dir: "auto" }, ...tree.slice(2)]), paragraph());
    else if (["zv-display", "zv-cases"].includes(tree[1].class))
      blocks.push(element("p", { class: kind }, treeNode(tree)), paragraph());
    else last.append(treeNode(tree));
  }
  return blocks.filter((each) => each.textContent.trim());
}

/** A fraction or a matrix cannot wrap, so one that is wider than its line gets smaller type. */
export function shrinkWideFormulas(/** @type {HTMLElement} */ words) {
  const formulas = /** @type {HTMLElement[]} */ ([...words.querySelectorAll("[data-text]")]);
  for (const formula of formulas) formula.style.fontSize = "";
  const shares = formulas.map((formula) => {
    const line = formula.closest("p, li > span, .zv-cases > span") ?? words;
    return line.clientWidth / Math.max(...[...formula.children].map((piece) => piece.scrollWidth));
  });
  formulas.forEach((formula, at) => {
    if (shares[at] < 1) formula.style.fontSize = `${Math.max(SMALLEST_FORMULA, 0.95 * shares[at])}em`;
  });
}

/**
 * @param {Words} words
 * @param {string} given
 */
function verdictOn({ options, replies, right }, given) {
  if (!options[right]) return [];
  const quoted = (/** @type {Typeset} */ trees) => ["“", element("bdi", {}, ...trees.map(treeNode)), "”"];
  const guess = given === "shown" ? undefined : options[Number(given)];
  const isRight = guess === options[right];
  const reply =
    guess && replies[Number(given)]?.length ? [element("bdi", {}, ...replies[Number(given)].map(treeNode)), " "] : [];
  const solution = element("strong", {}, isRight ? "Right: " : "The answer is ", ...quoted(options[right]), ".");
  const parts = isRight
    ? [solution, " ", ...reply]
    : [...(guess ? ["You chose ", ...quoted(guess), ". "] : []), ...reply, solution];
  return [element("p", { class: `zv-verdict${isRight ? " zv-right" : ""}` }, ...parts)];
}

/**
 * @param {Typeset[]} options
 * @param {(option: number) => void} onGuess
 */
export function guessButtons(options, onGuess) {
  const buttons = options.flatMap((trees, at) => {
    const attributes = { value: at, "aria-label": trees.map(treeText).join("") }; // a formula gives a button no name
    return trees.length
      ? [
          button(
            element("bdi", {}, ...trees.map(treeNode)),
            singleClick(() => onGuess(at)),
            attributes,
          ),
        ]
      : [];
  });
  return element("div", { class: "zv-guesses", role: "group", "aria-label": "Your guess" }, ...buttons);
}

/**
 * @param {Words} words
 * @param {{part: number, answer: string}} place
 * @param {HTMLElement} guesses They follow the question, if it has any.
 */
export function wordNodes(words, { part, answer }, guesses) {
  const question = paragraphsOf("zv-asks", words.question);
  if (answer) return [...question, ...verdictOn(words, answer), ...paragraphsOf("", words.answer)];
  const text = paragraphsOf("", words.parts[part] ?? []);
  return part < words.parts.length - 1 ? text : [...text, ...question, ...(words.options.length ? [guesses] : [])];
}
