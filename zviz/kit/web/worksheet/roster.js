// Who is at work in this tab, and whether their work may outlast it. One student's is never shown to the next.
import { newId } from "../documents/changes.js";
import { keysKept, readJson, unstored, writeJson } from "../host/storage.js";
import { Student } from "./student.js";

export const LINKED_WORK = "tab/linked";

function studentsUnder(/** @type {string} */ prefix) {
  const ids = keysKept(`${prefix}/`).map((key) => key.slice(prefix.length + 1).split("/")[0]);
  const students = [...new Set(ids)].map((id) => new Student(`${prefix}/${id}`));
  return students.filter((each) => each.hasWork).sort((a, b) => (b.about.at ?? 0) - (a.about.at ?? 0));
}

export class Roster {
  #prefix;

  /** @param {string} prefix Where its students are kept. The app has one, and so has each homework. */
  constructor(prefix) {
    this.#prefix = prefix;
  }

  /** @returns {{computer?: string, student?: string}} */
  get #said() {
    return { ...readJson(`tab/at-work/${this.#prefix}`) };
  }

  #say(/** @type {object} */ news) {
    writeJson(`tab/at-work/${this.#prefix}`, { ...this.#said, ...news });
  }

  /** "own" or "shared", and empty until the student has said which. */
  get computer() {
    return this.#said.computer ?? "";
  }

  /** Work that was begun before the answer moves to where it is kept. */
  set computer(computer) {
    const { student } = this;
    this.#say({ computer });
    if (computer !== "own" || !student?.key.startsWith("tab/")) return;
    this.student = student.hasWork ? student.copyTo(this.newStudent()) : null;
    student.remove();
  }

  get student() {
    const { student } = this.#said;
    return typeof student === "string" ? new Student(student) : null;
  }

  set student(student) {
    this.#say({ student: student?.key });
  }

  newStudent() {
    return new Student(`${this.computer === "own" ? "" : "tab/"}${this.#prefix}/${newId()}`);
  }

  /** The students whose work this browser keeps, the latest first. There are none to see on a shared computer. */
  get kept() {
    return this.computer === "own" ? studentsUnder(this.#prefix) : [];
  }

  /** The worksheet in use, any other that is kept under its name, and what this tab has changed of work from links. */
  get allWork() {
    const { student } = this;
    const isNamesake = (/** @type {Student} */ { key, name }) =>
      key !== student?.key && name && name.toLowerCase() === student?.name.toLowerCase();
    return [...(student ? [student] : []), ...this.kept.filter(isNamesake), ...studentsUnder(LINKED_WORK)];
  }

  /** The next person is asked about the computer again. Work that was only this tab's goes with its student. */
  leave() {
    for (const each of this.allWork) if (each.key.startsWith("tab/")) each.remove();
    writeJson(`tab/at-work/${this.#prefix}`, null);
  }

  warnBeforeWorkIsLost() {
    const isFleeting = (/** @type {Student} */ { key }) =>
      key.startsWith("tab/") || [...unstored.keys()].some((each) => each.startsWith(`${key}/`));
    addEventListener("beforeunload", (event) => {
      if (this.allWork.some((each) => isFleeting(each) && each.unsavedSeeds.length)) event.preventDefault();
    });
  }
}

export const APP_ROSTER = new Roster("students");
