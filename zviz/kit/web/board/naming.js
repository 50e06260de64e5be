// What stands for each fiber under the mosaics: its name, on one line or two, or else a key.
// The choice ignores the masses, so that no drag can change it.
import { narrowestLines } from "../common/ruler.js";
import { sum } from "./split.js";

/** @typedef {import("../common/ruler.js").Ruler} Ruler */

/**
 * @typedef {object} Caption
 * @property {string[]} lines
 * @property {boolean} keyed Whether its one line is a key, and not the name.
 * @property {number} slot The ems that it takes, with its distance from its neighbors.
 */

/**
 * @typedef {object} Naming
 * @property {Caption[]} captions One for each fiber.
 * @property {number} rows The lines of the tallest caption.
 * @property {boolean} complete Whether all captions fit side by side.
 */

const KEY_LETTERS = [..."abcdefghjkmnpqrstuvwxyz"]; // i, l and o look like digits

// In ems.
const SHORT_NAME = 1.7; // a key would save next to nothing
export const CAPTION_GAPS = { key: 0.45, short: 0.45, name: 0.8, mass: 0.3 };

/**
 * A key for each fiber, and none that is a word in a name.
 * @param {string[]} labels
 */
function keysFor(labels) {
  const words = new Set(labels.flatMap((label) => label.toLowerCase().split(/[^a-z]+/)));
  const keys = [];
  for (let stems = [""]; keys.length < labels.length; ) {
    stems = stems.flatMap((stem) => KEY_LETTERS.map((letter) => stem + letter));
    keys.push(...stems.filter((key) => !words.has(key)));
  }
  return keys;
}

/** @param {Caption[]} captions */
export const widthOfRow = (captions) => sum(captions.map(({ slot }) => slot));

/**
 * @param {string[]} labels
 * @param {number} room The ems under the narrowest mosaic.
 * @param {Ruler} ruler
 * @returns {Naming}
 */
export function namingOf(labels, room, ruler) {
  /** @param {string[]} lines */
  const named = (lines) => {
    const width = Math.max(...lines.map(ruler));
    return { lines, keyed: false, slot: width + (width > SHORT_NAME ? CAPTION_GAPS.name : CAPTION_GAPS.short) };
  };
  const share = room / labels.length;
  let captions = labels.map((label) => named([label]));
  /**
   * While the row is too wide, long names may take no more than an equal share of it.
   * @param {(position: number) => Caption} narrower
   */
  const narrow = (narrower) => {
    if (widthOfRow(captions) <= room) return;
    captions = captions.map((caption, k) =>
      caption.slot > share && ruler(labels[k]) > SHORT_NAME ? narrower(k) : caption,
    );
  };
  const keys = keysFor(labels);
  narrow((k) => named(narrowestLines(labels[k], ruler)));
  narrow((k) => ({ lines: [keys[k]], keyed: true, slot: ruler(keys[k]) + CAPTION_GAPS.key }));
  return {
    captions,
    rows: Math.max(...captions.map(({ lines }) => lines.length)),
    complete: widthOfRow(captions) <= room,
  };
}
