// Numbers as people read and type them, by the rules of zviz/text.py.

export const UNITS = { nats: 1, bits: Math.LN2 };

export function fixed(value, digits = 3) {
  if (value === null || Number.isNaN(value)) return "undefined";
  const size = Number.isFinite(value) ? Math.abs(value).toFixed(digits) : "∞";
  return value < 0 && Number(size) !== 0 ? `−${size}` : size;
}

export const divergence = (nats, unit) => fixed(nats === null ? null : nats / UNITS[unit]);

/** Short, and never 0 for a mass that is not. */
export function probability(value) {
  if (value > 0 && value < 0.0005) return value.toExponential(1);
  return fixed(value).replace(/\.?0+$/, "");
}

export function equalsSign(total, ...parts) {
  const gap = parts.reduce((rest, part) => rest - Number(part), Number(total));
  return Math.abs(gap) > 1e-7 ? "≈" : "=";
}

const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const TYPED = new RegExp(String.raw`^([+-]?${DECIMAL})\s*(?:/\s*(${DECIMAL}))?\s*(%?)$`, "i");

export function parseNumber(typed) {
  const plain = typed.trim().replaceAll("−", "-").replaceAll("⁄", "/").replaceAll(",", ".");
  const match = TYPED.exec(plain);
  if (!match) throw new RangeError(`“${typed}” is not a number. Write it as 0.25, 1/4 or 25%.`);
  const divisor = Number(match[2] ?? 1) * (match[3] ? 100 : 1);
  if (divisor === 0) throw new RangeError(`“${typed}” divides by zero.`);
  const value = Number(match[1]) / divisor;
  if (!Number.isFinite(value) || (value === 0 && /^[^e]*[1-9]/i.test(match[1]))) {
    throw new RangeError(`“${typed}” is too large or too small to compute with.`);
  }
  return value + 0;
}
