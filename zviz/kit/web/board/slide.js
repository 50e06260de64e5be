// The board as one picture for slides: light, of a fixed width, and needing no style sheet.
import { Layer, SVG_NAMESPACE, element, svgElement } from "../common/dom.js";
import { saveFile } from "../common/download.js";
import { Ledger } from "../common/ledger.js";
import { legendEntries, legendShapes } from "./legend.js";
import { Pictures } from "./pictures.js";

const SLIDE = { width: 960, margin: 24, scale: 2, font: "Helvetica, Arial, sans-serif" };
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "text-anchor", "font-size", "font-style", "font-weight"];

function slideOf(scene) {
  const [pictures, ledger] = [new Pictures({}), new Ledger()];
  const style = `color-scheme:light;font:17px ${SLIDE.font};position:fixed;visibility:hidden`;
  const studio = document.body.appendChild(element("div", { class: "zv", style }, pictures.node, ledger.node));
  const inner = SLIDE.width - 2 * SLIDE.margin;
  for (const part of [pictures, ledger]) {
    part.resize(inner);
    part.show({ ...scene, picked: -1, moving: false });
  }
  const { naming, em, ruler } = pictures;
  const top = pictures.svg.viewBox.baseVal.height;
  const legend = legendShapes(legendEntries(scene.space.fibers, naming), { top, width: inner, em, ruler });
  const layer = new Layer();
  layer.paint(legend.shapes);
  pictures.svg.append(layer.node);
  const spans = [...ledger.equation.querySelectorAll(".zv-operator, .zv-term > *, .zv-unit")].map((part) => {
    const { color, fontSize, fontWeight } = getComputedStyle(part);
    return svgElement("tspan", { dx: 10, fill: color, "font-size": fontSize, "font-weight": fontWeight }, part.textContent);
  });
  for (const node of studio.querySelectorAll("svg :is(path, rect, text)")) {
    const computed = getComputedStyle(node);
    for (const name of PAINT) if (!node.hasAttribute(name)) node.setAttribute(name, computed.getPropertyValue(name));
  }
  studio.remove();

  const below = SLIDE.margin + top + legend.height;
  const height = Math.ceil(below + 60 + ledger.bar.viewBox.baseVal.height + SLIDE.margin);
  const placed = (svg, y) => svgElement("g", { transform: `translate(${SLIDE.margin},${y})` }, ...svg.children);
  return svgElement(
    "svg",
    { xmlns: SVG_NAMESPACE, width: SLIDE.width, height, viewBox: `0 0 ${SLIDE.width} ${height}`, "font-family": SLIDE.font },
    svgElement("rect", { width: SLIDE.width, height, fill: "white" }),
    placed(pictures.svg, SLIDE.margin),
    svgElement("text", { x: SLIDE.margin - 10, y: below + 45 }, ...spans),
    placed(ledger.bar, below + 60),
  );
}

export async function saveSlide(scene, format) {
  const source = new XMLSerializer().serializeToString(slideOf(scene));
  let address = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(source)}`;
  if (format === "png") {
    const image = element("img", { src: address });
    await image.decode();
    const canvas = element("canvas", { width: image.width * SLIDE.scale, height: image.height * SLIDE.scale });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    address = canvas.toDataURL();
  }
  saveFile(`zviz-board.${format}`, address);
}
