// The lessons that this browser keeps, and those that were removed. zviz/course/lesson.py reads the same format.
import { hashOf, newId, positionAt } from "../documents/changes.js";
import { editingOf } from "../documents/editing.js";
import { keysKept, readJson, readKept, writeJson } from "../host/storage.js";

/**
 * @typedef {{id: string} & Record<string, any>} LessonStep
 * @typedef {{id: string, title: string, steps: LessonStep[]}} LessonDoc
 * @typedef {{steps: number, title: number, text: number, reply: number, guesses: number, link: number}} LessonLimits
 */

const LESSON_FORMAT = { format: "zviz-lesson", version: 4 };
const [OWN, REMOVED, OPEN] = ["lessons/own/", "lessons/removed/", "tab/lessons/open"];
const MOST_LESSONS = 40;
const REMOVED_KEPT = { lesson: 40, step: 120 };

export const FEW_PARTS = { controls: "few", pictures: "few", numbers: "few" };

/** @type {Map<string, LessonDoc>} A new lesson, or one from a link, is stored only by its first edit. */
const unedited = new Map();

/**
 * Released lessons have no ids. Every tab gives them the same ones, until an edit stores those.
 * @param {any} file
 * @param {string} id
 * @returns {LessonDoc | null} Null if it is damaged, or from a newer version.
 */
function lessonIn(file, id) {
  if (file?.format !== LESSON_FORMAT.format || !(file.version <= LESSON_FORMAT.version) || !Array.isArray(file.steps))
    return null;
  const steps = file.steps.map((/** @type {any} */ step, /** @type {number} */ at) => ({
    id: `step-${at}`,
    ...(file.version < 2 && { plain: true }),
    ...step,
  }));
  return { id: String(file.id || id), title: String(file.title ?? ""), steps };
}

/** @type {{key: string, text: string | null, lesson: LessonDoc | null}} Each key press asks for it several times. */
let lastRead = { key: "", text: null, lesson: null };

export function lessonAt(/** @type {string} */ key) {
  const text = readKept(key);
  if (key !== lastRead.key || text !== lastRead.text)
    lastRead = { key, text, lesson: lessonIn(readJson(key), key.slice(OWN.length)) };
  return lastRead.lesson ?? unedited.get(key) ?? null;
}

export const isStoredLesson = (/** @type {string} */ key) => key.startsWith(OWN) && readKept(key) !== null;

export const lessonFile = (/** @type {LessonDoc} */ { id, title, steps }) => ({
  ...LESSON_FORMAT,
  id,
  title,
  steps: steps.map((step) => ({ ...step, id: undefined })),
});

/**
 * @param {string} key
 * @param {object} lesson
 */
function storeLesson(key, lesson) {
  writeJson(key, { ...LESSON_FORMAT, ...lesson, at: (Date.now() / 1000).toFixed(3) });
  unedited.delete(key);
}

export const lessonEditing = (/** @type {string} */ key) =>
  editingOf(key, { read: () => lessonAt(key) ?? { steps: [] }, write: (doc) => storeLesson(key, doc) });

const newestFirst = (/** @type {string} */ prefix) =>
  keysKept(prefix)
    .map((key) => ({ ...readJson(key), key }))
    .sort((a, b) => (Number(b.at) || 0) - (Number(a.at) || 0));

/**
 * @returns {{key: string, title: string, lesson: LessonDoc | null}[]} By title. Two of one title are told apart by a
 * number.
 */
export function ownLessons() {
  const all = keysKept(OWN).map((key) => ({
    key,
    title: String(readJson(key)?.title || "Untitled"),
    lesson: lessonAt(key),
  }));
  all.sort((a, b) => a.title.localeCompare(b.title) || a.key.localeCompare(b.key));
  return all.map((each, at) => {
    const before = all.slice(0, at).filter(({ title }) => title === each.title).length;
    return before ? { ...each, title: `${each.title} (${before + 1})` } : each;
  });
}

export const isOwnLesson = (/** @type {string} */ id) => ownLessons().some(({ lesson }) => lesson?.id === id);

/** The one that this tab opened last, or else the one that was changed last. Empty if there is none. */
export function openLessonKey() {
  const key = String(readJson(OPEN));
  return lessonAt(key) ? key : (newestFirst(OWN).find((each) => lessonAt(each.key))?.key ?? "");
}

/** What stands for a lesson in the editor's address. */
export const numberOfKey = (/** @type {string} */ key) => 2 + (hashOf(key) % 999_999_000);

/** Empty if this browser has no such lesson. */
export const keyOfNumber = (/** @type {number} */ number) =>
  [...keysKept(OWN), ...unedited.keys()].find((key) => numberOfKey(key) === number && lessonAt(key)) ?? "";

export const noteOpenLesson = (/** @type {string} */ key) => writeJson(OPEN, key);

/** Throws an error that says so if this browser may keep no further lesson. */
export function checkLessonLimit() {
  if (keysKept(OWN).length >= MOST_LESSONS)
    throw new RangeError(`A browser keeps ${MOST_LESSONS} lessons. Save one as a file, and remove it.`);
}

/**
 * Give a lesson a key, without storing it yet. A second copy of one gets an id of its own, as homework is told apart by
 * that.
 * @param {object} file
 */
export function beginLesson(file = { title: "My lesson", steps: [] }) {
  const key = `${OWN}${Date.now().toString(16)}${newId().slice(0, 4)}`;
  const lesson = /** @type {LessonDoc} */ (lessonIn({ ...file, ...LESSON_FORMAT }, newId()));
  unedited.set(key, isOwnLesson(lesson.id) ? { ...lesson, id: newId() } : lesson);
  return key;
}

export function keepLesson(/** @type {string} */ key) {
  checkLessonLimit();
  storeLesson(key, /** @type {LessonDoc} */ (lessonAt(key)));
  return key;
}

/**
 * @param {LessonDoc} lesson
 * @param {Record<string, any>} step
 * @param {number} at
 * @param {number} most
 * @returns {import("../documents/changes.js").Change[]}
 */
export function addingStep({ steps }, step, at, most) {
  if (steps.length >= most) throw new RangeError(`A lesson has up to ${most} steps.`);
  return [
    { kind: "add", list: "steps", item: { id: newId(), ...step }, to: positionAt(steps, Math.min(at, steps.length)) },
  ];
}

/** @param {{from: string, lesson?: object, step?: LessonStep, number?: number}} what */
export function noteRemoved(what) {
  const kind = what.step ? "step" : "lesson";
  for (const { key } of newestFirst(REMOVED)
    .filter((each) => each[kind])
    .slice(REMOVED_KEPT[kind] - 1))
    writeJson(key, null);
  writeJson(REMOVED + newId(), { ...what, at: (Date.now() / 1000).toFixed(3) });
}

export function removeLesson(/** @type {string} */ key) {
  const lesson = readJson(key);
  writeJson(key, null); // first, so that a full storage has room for the copy
  if (lesson) noteRemoved({ from: key, lesson });
}

/**
 * What was removed last and is not back yet. Unlike Undo, this outlasts the tab.
 * @param {string} from The key of a lesson, for its steps. Or empty, for lessons and for steps whose lesson is gone.
 * @returns {{label: string, key: string, from: string, lesson?: object, step?: LessonStep, number?: number} |
 *   undefined}
 */
export function lastRemoved(from) {
  const present = new Set(lessonAt(from)?.steps.map(({ id }) => id));
  const belongs = (/** @type {any} */ each) =>
    from
      ? each.step && each.from === from && !present.has(each.step.id)
      : each.lesson || (each.step && !isStoredLesson(String(each.from)));
  const found = newestFirst(REMOVED).find(belongs);
  return (
    found && {
      ...found,
      label: `Undo: bring back the ${found.step ? "step" : "lesson"} “${(found.step ?? found.lesson).title || "Untitled"}”`,
    }
  );
}

/**
 * @param {NonNullable<ReturnType<typeof lastRemoved>>} removed
 * @param {number} mostSteps
 * @returns {{key: string, stepId?: string}} Where it is now.
 */
export function bringBack({ key: entry, from, lesson, step, number }, mostSteps) {
  if (lesson || !lessonAt(from)) checkLessonLimit();
  const isHome = lesson ? String(from).startsWith(OWN) && !isStoredLesson(from) : Boolean(lessonAt(from));
  const key = isHome ? from : beginLesson();
  const item = { id: newId(), plain: true, ...step }; // one that does not say is from before there was markup
  if (lesson) writeJson(key, lesson);
  else
    lessonEditing(key).apply((doc) =>
      addingStep(/** @type {LessonDoc} */ (doc), step?.id ? step : item, Number(number) || 0, mostSteps),
    );
  writeJson(entry, null);
  return { key, stepId: item.id };
}
