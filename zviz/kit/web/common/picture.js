// A picture for slides, as SVG or PNG. The board and every chart leave by this way.
import { element, SVG_NAMESPACE, svgElement } from "./dom.js";
import { fileStem, saveFile } from "./download.js";

export const SLIDE = { width: 960, margin: 24, scale: 2, font: "Helvetica, Arial, sans-serif" };

/**
 * @param {{about: string, width: number, height: number, parts: Element[]}} picture `about` names its file.
 * @param {string} format
 */
export async function savePicture({ about, width, height, parts }, format) {
  const looks = { xmlns: SVG_NAMESPACE, width, height, viewBox: `0 0 ${width} ${height}`, "font-family": SLIDE.font };
  const svg = svgElement("svg", looks, svgElement("rect", { width, height, fill: "white" }), ...parts);
  let address = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  if (format === "png") {
    const image = element("img", { src: address });
    await image.decode();
    const canvas = element("canvas", { width: width * SLIDE.scale, height: height * SLIDE.scale });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    address = canvas.toDataURL();
  }
  saveFile(`${fileStem(`zviz ${about.replaceAll("'", "").replaceAll("★", " star")}`)}.${format}`, address);
}
