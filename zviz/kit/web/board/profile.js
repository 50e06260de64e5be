// The KL on the straight way from Q to Q★, seen from the side: a floor of selection, and realization above it.
import { svgPath, svgRect, svgText } from "../common/dom.js";
import { divergence } from "../common/format.js";
import { tornEdge } from "./areas.js";
import { mix } from "./edits.js";
import { pixels } from "./mosaic.js";
import { circlePath } from "./sketch.js";
import { kl } from "./split.js";

const PROFILE_STEPS = 32;
const NO_HEIGHT = 1e-12;

/**
 * @param {Record<string, any>} scene One that has a Q★.
 * @param {import("./sketch.js").Box} box
 * @param {{em: number, hatch: string}} look
 */
export function profileShapes(
  { posterior, symmetrized, prior, terms, axis, unit, veiled },
  { x, y, width, height },
  { em, hatch },
) {
  const top = Math.max(axis, ...[terms.total, terms.selection].filter(Number.isFinite));
  const level = (/** @type {number} */ nats) => pixels(y + height * (1 - Math.min(1, nats / top)));
  const [floor, start, bottom, right] = [level(terms.selection), level(terms.total), y + height, x + width];
  const curve = Array.from({ length: PROFILE_STEPS + 1 }, (_, step) => step / PROFILE_STEPS).map(
    (share) =>
      `${pixels(x + width * (terms.total === Infinity && share > 0.95 ? 1 : share))},${level(kl(mix(posterior, symmetrized, share), prior))}`,
  );
  const amount = (/** @type {string} */ term) => (veiled.has(term) ? "?" : divergence(terms[term], unit));
  const [name, isWide] = [veiled.has("z") ? "realization" : "−Z", width > 17 * em];
  const above = isWide
    ? [`Q stands ${name} = ${amount("realization")} above the floor`]
    : [name, amount("realization")];
  const below = isWide ? `The floor is selection, ${amount("selection")}` : `selection ${amount("selection")}`;
  const aboveAt = Math.max(
    y + (terms.total === Infinity ? 3 : 2.2) * em,
    Math.min(start, floor - (isWide ? 0 : 1.4 * em)) - (0.7 + 1.1 * (above.length - 1)) * em,
  );
  const isAtStar = terms.realization < NO_HEIGHT;
  // An infinite KL has no top, so Q stands nowhere, and the slope breaks off in teeth.
  const q =
    terms.total === Infinity
      ? [svgPath("zv-overflow", tornEdge({ x, y, width }, em, 1))]
      : isAtStar
        ? []
        : [
            svgPath("zv-q-dot", circlePath(x, start, 0.45 * em)),
            svgText("zv-name zv-q", x - em, start + 0.35 * em, "Q"),
          ];
  const star = veiled.has("star") ? (isAtStar ? "Q" : "") : isAtStar ? "Q = Q★" : "Q★";
  return [
    svgPath("zv-slope", `M${x},${floor}L${curve.join("L")}z`),
    svgRect("zv-part-selection", x, floor, width, bottom - floor),
    svgPath("zv-ticks", `M${x},${y}V${bottom}H${right}`),
    {
      ...svgRect("zv-part-realization", x - 0.4 * em, start, 0.8 * em, Math.max(0, floor - start)),
      fill: `url(#${hatch})`,
    },
    svgPath("zv-star-dot", circlePath(right, floor, 0.4 * em)),
    ...q,
    svgText("zv-name zv-selection zv-end", right + 0.5 * em, floor - 0.75 * em, star),
    svgText(
      "zv-fine-print zv-start",
      x + 0.65 * em,
      y + (terms.total === Infinity ? 1.6 : 0.75) * em,
      isWide ? "From the side: the KL is the height" : "From the side",
    ),
    ...(isAtStar ? [] : above).map((text, row) =>
      svgText("zv-of-area zv-start", x + 0.65 * em, aboveAt + 1.1 * row * em, text),
    ),
    svgText("zv-name zv-selection", x + width / 2, bottom + 1.25 * em, below),
  ];
}
