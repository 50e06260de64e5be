// Typeset words, which Python sends as trees. A text is only ever a text.

/** @typedef {string | any[]} Tree A text, or a tag with its attributes, if any, and its children. */

const MATHML = "http://www.w3.org/1998/Math/MathML";

/**
 * @param {Tree} tree
 * @returns {Element | string}
 */
export function treeNode(tree) {
  if (typeof tree === "string") return tree;
  const [tag, ...rest] = tree;
  const node = ["strong", "em", "dfn", "bdi"].includes(tag) ? document.createElement(tag) : document.createElementNS(MATHML, tag);
  for (const [name, value] of Object.entries(rest[0]?.constructor === Object ? rest.shift() : {})) node.setAttribute(name, value);
  node.append(...rest.map(treeNode));
  return node;
}
