// Typeset words, which Python sends as trees. A text is only ever a text.

/** @typedef {string | any[]} Tree A text, or a tag with its attributes, if any, and its children. */

const MATHML = "http://www.w3.org/1998/Math/MathML";
const HTML_TAGS = ["strong", "em", "dfn", "bdi", "a", "ul", "li", "span", "b", "i", "s", "u", "code"];

/**
 * @param {Tree} tree
 * @returns {Element | string}
 */
export function treeNode(tree) {
  if (typeof tree === "string") return tree;
  const [tag, ...rest] = tree;
  const node = HTML_TAGS.includes(tag) ? document.createElement(tag) : document.createElementNS(MATHML, tag);
  for (const [name, value] of Object.entries(rest[0]?.constructor === Object ? rest.shift() : {}))
    node.setAttribute(name, value);
  node.append(...rest.map(treeNode));
  return node;
}

/**
 * For a place that holds only text. A formula brings its own, as its letters alone would make 12 of a half.
 * @param {Tree} tree
 * @returns {string}
 */
export function treeText(tree) {
  if (typeof tree === "string") return tree;
  return tree[1]["data-text"] ?? tree.slice(2).map(treeText).join("");
}
