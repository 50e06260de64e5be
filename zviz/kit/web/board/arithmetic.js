// Worked arithmetic that a reader can check from the digits on screen.
import { fixed, probability } from "../common/format.js";

/** The number that a reader takes from a text of ours. */
export const asRead = (/** @type {string} */ text) => Number(text.replace("−", "-").replace("∞", "Infinity"));

export const massAsRead = (/** @type {number} */ mass) => asRead(probability(mass));

/**
 * "=" if working with the printed numbers gives the printed result, and else "≈".
 * @param {number} worked
 * @param {string} result
 */
export const relationTo = (worked, result) => (fixed(worked) === fixed(asRead(result)) ? "=" : "≈");

/**
 * log(q/p) in nats, for q > 0. The quotient itself could overflow.
 * @param {number} q
 * @param {number} p
 */
export const logRatio = (q, p) => Math.log(q) - Math.log(p);

export const logName = (/** @type {string} */ unit) => (unit === "bits" ? "log₂" : "log");

/**
 * @param {number} q
 * @param {number} p
 * @param {string} unit
 */
export const logRatioText = (q, p, unit) => `${logName(unit)}(${probability(q)} / ${probability(p)})`;

/** A printed number as a later term of a sum. */
export const asSummand = (/** @type {string} */ text) => (text.startsWith("−") ? `− ${text.slice(1)}` : `+ ${text}`);
