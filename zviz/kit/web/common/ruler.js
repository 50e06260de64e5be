// How wide a text is, and where it wraps. A canvas measures each letter once, and forces no layout.

/** @typedef {(text: string) => number} Ruler The width of a bold text, in ems. */

const RULER_PIXELS = 100;
// "x ≥ 3" stays on one line.
const WRAPPING_SPACE = /(?<![<≤=≠≥>]) (?![<≤=≠≥>])/;

/**
 * @param {string} family
 * @returns {Ruler}
 */
export function rulerFor(family) {
  const canvas = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  canvas.font = `600 ${RULER_PIXELS}px ${family || "sans-serif"}`;
  /** @type {Map<string, number>} */
  const known = new Map();
  return (text) => {
    let width = 0;
    for (const letter of text) {
      // The page sets all digits equally wide, which a canvas cannot.
      const ems = known.get(letter) ?? canvas.measureText(letter.replace(/\d/, "0")).width / RULER_PIXELS;
      known.set(letter, ems);
      width += ems;
    }
    return width;
  };
}

/**
 * @param {string[]} pieces
 * @param {string} joint
 * @param {number} room In ems.
 * @param {Ruler} ruler
 */
function filledLines([first, ...others], joint, room, ruler) {
  const lines = [first];
  for (const piece of others) {
    const longer = lines[lines.length - 1] + joint + piece;
    if (ruler(longer) <= room) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines;
}

/**
 * The whole of `text`, wrapped at spaces, or no lines if it does not fit.
 * @param {string} text
 * @param {{room: number, rows: number}} limits `room` is in ems.
 * @param {Ruler} ruler
 */
export function linesWithin(text, { room, rows }, ruler) {
  if (ruler(text) > (room + 1) * rows) return [];
  const lines = filledLines(text.split(WRAPPING_SPACE), " ", room, ruler);
  return lines.length <= rows && lines.every((line) => ruler(line) <= room) ? lines : [];
}

/**
 * The whole of `text` on as many lines as it takes. A word that is too long is broken.
 * @param {string} text
 * @param {number} room In ems.
 * @param {Ruler} ruler
 */
export const brokenLines = (text, room, ruler) =>
  filledLines(text.split(" "), " ", room, ruler).flatMap((line) => filledLines([...line], "", room, ruler));

/**
 * `text` on the two lines that are narrowest, or on one if it has nowhere to wrap.
 * @param {string} text
 * @param {Ruler} ruler
 */
export function narrowestLines(text, ruler) {
  const words = text.split(WRAPPING_SPACE);
  const pairs = words.slice(1).map((_, k) => [words.slice(0, k + 1).join(" "), words.slice(k + 1).join(" ")]);
  return pairs.reduce(
    (best, pair) => (Math.max(...pair.map(ruler)) < Math.max(...best.map(ruler)) ? pair : best),
    [text],
  );
}
