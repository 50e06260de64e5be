// The homework that this browser keeps for each student, and the hand-in that is made of it.
import { keysKept, readJson, writeJson } from "../host/storage.js";

/**
 * @typedef {{names: string[], behaviors: string[], prior: number[], posterior: number[], risks: [string, number][]}} TaskBoard
 * @typedef {{exercise: number, hint: string, answer: string, board: any, variants: Record<string, {words: string, start: TaskBoard}>}} Task
 * @typedef {{typed?: string, scenario?: TaskBoard}} Answer
 */

const HAND_IN = { format: "zviz-homework", version: 1 };
const AT_THIS_DESK = "tab/homework";
export const LONGEST_NAME = 100;
export const LONGEST_ANSWER = 80;

export const tidied = (/** @type {string} */ text) => text.replace(/[\p{Cc}\p{Cs}\s]+/gu, " ").trim();

/** FNV-1a, so that one name gets the same numbers on any device. */
function hashOfName(/** @type {string} */ name) {
  const bytes = new TextEncoder().encode(tidied(name).normalize("NFKC").toLowerCase());
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619) >>> 0, 2166136261) >>> 8;
}

/**
 * @param {any} scenario
 * @param {TaskBoard} start
 */
function fitsTask(scenario, { names }) {
  const isColumn = (/** @type {any} */ column, /** @type {string} */ type) => Array.isArray(column) && column.length === names.length && column.every((each) => typeof each === type);
  return isColumn(scenario?.prior, "number") && isColumn(scenario.posterior, "number") && isColumn(scenario.behaviors, "string");
}

export class Student {
  /** @param {string} key */
  constructor(key) {
    this.key = key;
  }

  /** @param {string[]} seeds Those that this page has. */
  static all(seeds) {
    return keysKept("homework/").filter((key) => key.split("/").length === 2 && seeds.includes(String(readJson(key)?.seed))).map((key) => new Student(key)).sort((a, b) => b.changed - a.changed);
  }

  static atThisDesk = (/** @type {string[]} */ seeds) => Student.all(seeds).find(({ key }) => key === readJson(AT_THIS_DESK));

  static leave = () => writeJson(AT_THIS_DESK, null);

  /**
   * @param {string} name
   * @param {string[]} seeds
   */
  static begin(name, seeds, seed = Number(seeds[hashOfName(name) % seeds.length])) {
    const student = new Student(`homework/${Date.now().toString(36)}`);
    writeJson(student.key, { name: tidied(name), seed, at: Date.now() });
    return student;
  }

  /**
   * @param {string} text
   * @param {string[]} seeds
   */
  static fromHandIn(text, seeds) {
    const { format, version, name, seed, answers } = JSON.parse(text);
    if (format !== HAND_IN.format || version > HAND_IN.version || !seeds.includes(String(seed))) throw new RangeError();
    /** @type {[number, Answer][]} */
    const given = answers.map((/** @type {any} */ { exercise, typed, scenario }) => [Number(exercise), { typed, scenario }]);
    const student = Student.begin(name.slice(0, LONGEST_NAME), seeds, Number(seed));
    for (const [exercise, answer] of given) writeJson(`${student.key}/${exercise}`, answer);
    return student;
  }

  sitDown() {
    writeJson(AT_THIS_DESK, this.key);
  }

  get name() {
    return String(readJson(this.key)?.name ?? "");
  }

  /** The numbers and the work stay. */
  set name(name) {
    writeJson(this.key, { ...readJson(this.key), name: tidied(name) });
  }

  get changed() {
    return Number(readJson(this.key)?.at ?? 0);
  }

  get seed() {
    return Number(readJson(this.key)?.seed);
  }

  /** @returns {Answer} */
  answerTo(/** @type {Task} */ { exercise, variants }) {
    const { typed, scenario } = readJson(`${this.key}/${exercise}`) ?? {};
    const { start } = variants[this.seed];
    const board = fitsTask(scenario, start) && { ...start, prior: scenario.prior, posterior: scenario.posterior, behaviors: scenario.behaviors };
    const isMoved = board && JSON.stringify(board) !== JSON.stringify(start);
    return { ...(typeof typed === "string" && tidied(typed) && { typed: tidied(typed).slice(0, LONGEST_ANSWER) }), ...(isMoved && { scenario: board }) };
  }

  /**
   * @param {Task} task
   * @param {Answer} changes
   */
  answer(task, changes) {
    writeJson(`${this.key}/${task.exercise}`, { ...this.answerTo(task), ...changes });
    writeJson(this.key, { ...readJson(this.key), at: Date.now() });
  }

  /**
   * @param {string} lesson Its title.
   * @param {Task[]} tasks
   */
  handIn(lesson, tasks) {
    const answers = tasks.map((task) => ({ exercise: task.exercise, ...this.answerTo(task) }));
    return JSON.stringify({ ...HAND_IN, lesson, name: this.name, seed: this.seed, answers });
  }
}
