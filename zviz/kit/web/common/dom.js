// Small helpers for the page. Text only ever goes in as text, never as markup.

export const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const element = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svgElement = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);

export function setText(node, text) {
  if (!node.firstChild) node.append(text);
  else if (node.firstChild.data !== text) node.firstChild.data = text;
}

/** Writing an equal value would still cost a style pass. */
export function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

export const button = (label, onclick, attributes = {}) =>
  element("button", { type: "button", class: "zv-button", onclick, ...attributes }, label);

/** Buttons of which one is pressed. */
export function switcher(label, options, onPick) {
  const buttons = Object.entries(options).map(([value, text]) =>
    button(text, () => onPick(value), { value }),
  );
  return {
    node: element("div", { class: "zv-switch", role: "group", "aria-label": label }, ...buttons),
    show: (picked) => buttons.forEach((each) => setAttribute(each, "aria-pressed", each.value === picked)),
  };
}

/** Call `redraw` when the width of `node` changes, or its height from a `filled` one. */
export function onResize(node, redraw, filled = () => 0) {
  let width = 0;
  new ResizeObserver(([entry]) => {
    const next = Math.floor(entry.contentRect.width);
    // A frame later, as the redraw may itself change the height.
    if (next > 0 && (next !== width || (filled() && filled() !== node.clientHeight))) requestAnimationFrame(() => redraw(width));
    width = next || width;
  }).observe(node);
}

/**
 * An SVG group that shows a list of shapes, each {tag, text, ...attributes}. It reuses its nodes
 * by position and writes only what changed, which keeps a drag smooth and keeps focus in place.
 */
export class Layer {
  node = svgElement("g");
  #shown = [];

  paint(shapes) {
    shapes.forEach((shape, position) => {
      let [node, before] = [this.node.children[position], this.#shown[position]];
      if (before?.tag !== shape.tag) {
        const fresh = svgElement(shape.tag);
        if (node) node.replaceWith(fresh);
        else this.node.append(fresh);
        [node, before] = [fresh, {}];
      }
      for (const name in before) if (!(name in shape)) node.removeAttribute(name);
      for (const name in shape) {
        if (name === "tag" || shape[name] === before[name]) continue;
        if (name === "text") setText(node, shape.text);
        else node.setAttribute(name, shape[name]);
      }
    });
    while (this.node.children.length > shapes.length) this.node.lastChild.remove();
    this.#shown = shapes;
  }
}

export const svgText = (kind, x, y, text) => ({ tag: "text", class: kind, x, y, text });
export const svgPath = (kind, d) => ({ tag: "path", class: kind, d });
export const svgRect = (kind, x, y, width, height) => ({ tag: "rect", class: kind, x, y, width, height });
