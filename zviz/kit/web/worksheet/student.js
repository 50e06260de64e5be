// What the browser keeps of one student: a name, and for each seed a worksheet of answers.
import { hashOf, stateOf } from "../documents/changes.js";
import { editingOf, forgetEdits } from "../documents/editing.js";
import { keysKept, readJson, readKept, writeJson, writeKept } from "../host/storage.js";

/**
 * @typedef {{names: string[], behaviors: string[], prior: number[], posterior: number[], risks: [string, number][]}}
 *   TaskBoard
 * @typedef {{id: string, typed?: string, scenario?: TaskBoard, impossible?: boolean, checked?: boolean}} Answer Its id
 *   is the exercise's number.
 * @typedef {{name: string, answers: Answer[]}} Worksheet
 */

export const LONGEST_NAME = 100;
export const LONGEST_ANSWER = 80;

export const tidied = (/** @type {string} */ text) => text.replace(/[\p{Cc}\p{Cs}\s]+/gu, " ").trim();

const textOr = (/** @type {unknown} */ value) => (typeof value === "string" ? value : "");

export class Student {
  /** @param {string} key Under "tab/" for work that lasts as long as the tab. */
  constructor(key) {
    this.key = key;
  }

  /** The name is no answer, so Undo leaves it alone. */
  get typedName() {
    return textOr(readJson(`${this.key}/name`));
  }

  set typedName(name) {
    writeJson(`${this.key}/name`, name || null);
  }

  get name() {
    return tidied(this.typedName).slice(0, LONGEST_NAME);
  }

  /** @returns {{seed?: number, at?: number, copiedFrom?: string, handedIn?: Record<string, number>}} */
  get about() {
    return { ...readJson(`${this.key}/about`) };
  }

  /** @param {Student["about"]} news */
  note(news) {
    writeJson(`${this.key}/about`, { ...this.about, ...news });
  }

  /** The keys of the answers on this seed. A mere press of Check is none. */
  answerKeys(/** @type {number} */ seed) {
    const isAnswer = (/** @type {Answer | null} */ kept) => kept?.typed || kept?.scenario || kept?.impossible;
    return keysKept(`${this.key}/${seed}/`)
      .filter((key) => isAnswer(readJson(key)))
      .sort();
  }

  /** The seeds on which there are answers. */
  get seeds() {
    const named = keysKept(`${this.key}/`).map((key) => key.slice(this.key.length + 1).match(/^(\d+)\//)?.[1]);
    return [...new Set(named.filter(Boolean).map(Number))]
      .filter((seed) => this.answerKeys(seed).length)
      .sort((a, b) => a - b);
  }

  get hasWork() {
    return Boolean(this.name) || this.seeds.length > 0;
  }

  #digest(/** @type {number} */ seed) {
    const answers = this.answerKeys(seed).map((key) => [
      key.slice(this.key.length),
      { ...readJson(key), checked: undefined },
    ]);
    return hashOf(stateOf([this.name, answers]));
  }

  /** The seeds whose answers, as they are now, are in no hand-in that was downloaded. */
  get unsavedSeeds() {
    return this.seeds.filter((seed) => this.about.handedIn?.[seed] !== this.#digest(seed));
  }

  noteHandIn(/** @type {number} */ seed) {
    this.note({ handedIn: { ...this.about.handedIn, [seed]: this.#digest(seed) } });
  }

  /**
   * @param {number} seed
   * @param {{exercise: number}[]} tasks
   * @returns {Worksheet}
   */
  worksheet(seed, tasks) {
    const answers = tasks.map(({ exercise }) => {
      const { typed, scenario, impossible, checked } = readJson(`${this.key}/${seed}/${exercise}`) ?? {};
      return { id: String(exercise), typed: textOr(typed) || undefined, scenario, impossible, checked };
    });
    return { name: this.typedName, answers };
  }

  /**
   * Each answer has a key of its own, so two tabs can work on two exercises.
   * @param {number} seed
   * @param {Worksheet} worksheet
   */
  store(seed, { name, answers }) {
    const put = (/** @type {string} */ key, /** @type {unknown} */ value) =>
      stateOf(readJson(key)) !== stateOf(value) && writeJson(key, value);
    put(`${this.key}/name`, name || null);
    for (const { id, ...answer } of answers)
      put(`${this.key}/${seed}/${id}`, Object.values(answer).some(Boolean) ? answer : null);
    this.note({ at: Date.now() });
  }

  /**
   * @param {number} seed
   * @param {{exercise: number}[]} tasks
   */
  editing(seed, tasks) {
    return editingOf(`${this.key}/${seed}`, {
      read: () => this.worksheet(seed, tasks),
      write: (doc) => this.store(seed, /** @type {Worksheet} */ (doc)),
    });
  }

  /** @param {Student} other */
  copyTo(other) {
    for (const key of keysKept(`${this.key}/`)) writeKept(other.key + key.slice(this.key.length), readKept(key));
    return other;
  }

  remove() {
    for (const key of keysKept(`${this.key}/`)) writeKept(key, null);
    forgetEdits(`${this.key}/`);
  }
}
