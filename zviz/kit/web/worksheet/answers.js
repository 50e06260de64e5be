// What a stored answer amounts to. The app and the homework page hand in by the same rule.
import { stateOf } from "../documents/changes.js";
import { LONGEST_ANSWER, tidied } from "./student.js";

/**
 * @typedef {import("./student.js").Answer} Answer
 * @typedef {import("./student.js").TaskBoard} TaskBoard
 * @typedef {object} Task
 * @property {number} exercise
 * @property {string} hint
 * @property {string} answer What is typed, "number" or "formula", or else the part of the board that is changed.
 * @property {Record<string, any>} options The board's.
 * @property {string} unit
 * @property {Record<string, {words: string, start: TaskBoard}>} variants By seed.
 * @property {{words: string, start: TaskBoard}} [forAll] In a file, in place of the variants of a lecturer's own task.
 * @property {{title: string, task: any}} [own] What a hand-in carries of such a task.
 */

export const IMPOSSIBLE = "impossible";

export const isTypedTask = (/** @type {Task} */ { answer }) => answer === "number" || answer === "formula";

/**
 * The board that the student has made, if it is another than the start. One of another shape counts as none.
 * @param {Answer} answer
 * @param {TaskBoard} start
 */
export function boardIn({ scenario }, start) {
  const fits = (/** @type {any} */ column, /** @type {string} */ type) =>
    Array.isArray(column) && column.length === start.names.length && column.every((each) => typeof each === type);
  if (
    !scenario ||
    !fits(scenario.prior, "number") ||
    !fits(scenario.posterior, "number") ||
    !fits(scenario.behaviors, "string")
  )
    return undefined;
  const board = { ...start, prior: scenario.prior, posterior: scenario.posterior, behaviors: scenario.behaviors };
  return stateOf(board) === stateOf(start) ? undefined : board;
}

/** Released work holds the tick as a typed word. */
export const isTicked = (/** @type {Answer} */ { impossible, typed }) => impossible ?? typed === IMPOSSIBLE;

/**
 * The one answer that is handed in: the typed text, or the tick as long as it is there, or else the board.
 * @param {Task} task
 * @param {number} seed
 * @param {Answer} answer
 * @returns {{typed?: string, scenario?: TaskBoard}} Empty if there is none yet.
 */
export function handedIn(task, seed, answer) {
  const typed = tidied(answer.typed ?? "").slice(0, LONGEST_ANSWER);
  if (isTypedTask(task)) return typed ? { typed } : {};
  const scenario = boardIn(answer, task.variants[seed].start);
  return isTicked(answer) ? { typed: IMPOSSIBLE } : scenario ? { scenario } : {};
}

/**
 * @param {Task[]} tasks
 * @param {number} seed
 * @param {import("./student.js").Worksheet} worksheet
 */
export const countAnswered = (tasks, seed, { answers }) =>
  tasks.filter((task, at) => Object.keys(handedIn(task, seed, answers[at])).length).length;
