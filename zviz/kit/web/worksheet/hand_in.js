// The homework page's hand-in, and the other work that a student can carry on from.
import { hashOf } from "../documents/changes.js";
import { keysKept, readJson, writeJson } from "../host/storage.js";
import { handedIn } from "./answers.js";
import { LONGEST_NAME, tidied } from "./student.js";

/**
 * @typedef {import("./answers.js").Task} Task
 * @typedef {{seed: number, worksheet: import("./student.js").Worksheet, at?: number, copiedFrom?: string}} Begun
 * @typedef {{id: string, title: string}} Homework
 */

const HAND_IN = { format: "zviz-homework", version: 2 };

const seedsIn = (/** @type {Task[]} */ [{ variants }]) => Object.keys(variants).map(Number);

/**
 * One name gets the same numbers on any device.
 * @param {string} name
 * @param {Task[]} tasks
 * @returns {Begun}
 */
export function begunBy(name, tasks) {
  const seeds = seedsIn(tasks);
  const seed = seeds[(hashOf(tidied(name).normalize("NFKC").toLowerCase()) >>> 8) % seeds.length];
  return { seed, worksheet: { name: tidied(name), answers: [] } };
}

/**
 * @param {Homework} homework
 * @param {Task[]} tasks
 * @param {Begun} work
 */
export function handInText({ id, title }, tasks, { seed, worksheet }) {
  const answers = tasks.map((task, at) => ({
    exercise: task.exercise,
    ...task.own,
    ...handedIn(task, seed, worksheet.answers[at]),
  }));
  return JSON.stringify({ ...HAND_IN, lesson: title, lesson_id: id, name: tidied(worksheet.name), seed, answers });
}

/**
 * @param {string} text
 * @param {Homework} homework
 * @param {Task[]} tasks
 * @returns {Begun} Or it throws an error that says what the file is.
 */
export function readHandIn(text, homework, tasks) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    file = null;
  }
  const { format, version, lesson, lesson_id: id, name, seed, answers } = file ?? {};
  if (format !== HAND_IN.format || !Array.isArray(answers) || typeof name !== "string")
    throw new RangeError("That file is no hand-in. Open the one that “Download my hand-in” gave you.");
  if (version > HAND_IN.version || !seedsIn(tasks).includes(seed))
    throw new RangeError("That hand-in was made by another version of this page.");
  if (id && id !== homework.id) throw new RangeError(`That hand-in belongs to another homework, “${lesson}”.`);
  const given = tasks.map(({ exercise }) => {
    const { typed, scenario } = answers.find((each) => each?.exercise === exercise) ?? {};
    return { id: String(exercise), typed, scenario };
  });
  return { seed, worksheet: { name: name.slice(0, LONGEST_NAME), answers: given } };
}

const releasedAnswers = (/** @type {string} */ key) => keysKept(`${key}/`);

/**
 * Earlier releases kept one record for all homework pages of a site. Those that have answers to other exercises alone
 * are left out.
 * @param {Task[]} tasks
 * @returns {Begun[]}
 */
export function releasedWork(tasks) {
  return keysKept("homework/").flatMap((key) => {
    const { name, seed, at } = readJson(key) ?? {};
    const isHere = tasks.some(({ exercise }) => releasedAnswers(key).includes(`${key}/${exercise}`));
    if (key.split("/").length !== 2 || !seedsIn(tasks).includes(seed) || (!isHere && releasedAnswers(key).length))
      return [];
    const answers = tasks.map(({ exercise }) => ({ ...readJson(`${key}/${exercise}`), id: String(exercise) }));
    return [{ seed, at, copiedFrom: key, worksheet: { name: String(name ?? ""), answers } }];
  });
}

/**
 * @param {string} key
 * @param {Task[]} tasks Answers to other exercises belong to another page, and stay.
 */
export function removeReleasedWork(key, tasks) {
  for (const { exercise } of tasks) writeJson(`${key}/${exercise}`, null);
  if (!releasedAnswers(key).length) writeJson(key, null);
}
