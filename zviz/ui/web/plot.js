// One Plotly figure, in the page's colors. A color is written var(--name), after style.css.
import { element, onResize, setText } from "./dom.js";
import { inLightTheme, saveButtons, saveFile } from "./download.js";

const PLOT_CONFIG = { displayModeBar: false, typesetMath: false, doubleClick: false, showTips: false };

// Streamlit fetches Plotly for the hidden chart that ui/live.py places, and leaves it on window.
const plotlyLoaded = async () => {
  while (!window.Plotly) await new Promise((resolve) => setTimeout(resolve, 30));
  return window.Plotly;
};

function paletteOf(node) {
  const probe = node.appendChild(element("span", { hidden: "" }));
  const known = new Map();
  const color = (variable) => {
    if (!known.has(variable)) {
      probe.style.color = variable;
      known.set(variable, getComputedStyle(probe).color);
    }
    return known.get(variable);
  };
  const painted = (value, key) => {
    if (typeof value === "string") return /color/.test(key) && value.startsWith("var(") ? color(value) : value;
    if (Array.isArray(value)) {
      const numeric = !/color/.test(key) && typeof value[0] !== "object";
      return numeric ? value : value.map((each) => painted(each, key));
    }
    if (value === null || typeof value !== "object") return value;
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, painted(each, name)]));
  };
  return (figure) => {
    known.clear();
    return painted(figure, "");
  };
}

export class Plot {
  #title = element("span");
  area = element("div", { class: "zv-plot-area", role: "img" });
  node = element(
    "figure",
    { class: "zv-plot" },
    element("figcaption", {}, this.#title, saveButtons("chart", (format) => this.#save(format))),
    this.area,
  );
  #paint = paletteOf(this.node);
  #figure = null;
  #width = 0;
  #scheduled = false;

  constructor() {
    onResize(this.node, (width) => {
      this.#width = width;
      this.show(this.#figure);
    });
  }

  async show(figure) {
    this.#figure = figure;
    setText(this.#title, figure.layout.meta);
    this.area.setAttribute("aria-label", figure.layout.meta);
    this.area.style.height = `${figure.layout.height}px`;
    if (this.#scheduled || !this.#width) return;
    this.#scheduled = true;
    const Plotly = await plotlyLoaded();
    await new Promise(requestAnimationFrame);
    this.#scheduled = false;
    if (!this.node.isConnected) return;
    const { data, layout } = this.#paint(this.#figure);
    const { fontFamily, fontSize } = getComputedStyle(this.area);
    const font = { ...layout.font, family: fontFamily, size: parseFloat(fontSize) };
    Plotly.react(this.area, data, { ...layout, font, width: this.#width }, PLOT_CONFIG);
  }

  /** The point under a click on the first axes, or null outside them. */
  pointAt({ clientX, clientY }) {
    const box = this.area.querySelector(".nsewdrag")?.getBoundingClientRect();
    if (!box) return null;
    const shares = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    if (shares.some((share) => share < 0 || share > 1)) return null;
    const { xaxis, yaxis } = this.area.layout;
    return [xaxis.range, yaxis.range].map(([low, high], axis) => low + shares[axis] * (high - low));
  }

  dispose() {
    window.Plotly?.purge(this.area);
  }

  async #save(format) {
    const Plotly = await plotlyLoaded();
    const { data, layout } = inLightTheme(this.node, () => this.#paint(this.#figure));
    const title = { text: element("p", {}, layout.meta).innerHTML, x: 0.01, y: 0.97, yanchor: "top" };
    const slide = {
      ...layout,
      title,
      font: { ...layout.font, family: "Helvetica, Arial, sans-serif", size: 16 },
      margin: { l: 24, r: 24, t: 96, b: 24 },
      paper_bgcolor: "white",
    };
    const size = { width: 960, height: 540, scale: format === "png" ? 2 : 1 };
    saveFile(`zviz-chart.${format}`, await Plotly.toImage({ data, layout: slide }, { format, ...size }));
  }
}
