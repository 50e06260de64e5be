// The editors of lessons, worksheets and spaces, and the forms. Only a page that has one is sent this, after host.js.
import { LessonsPage } from "../editor/page.js";
import { SetExercise } from "../editor/set_exercise.js";
import { Boxes } from "../forms/boxes.js";
import { TablePreview } from "../forms/preview.js";
import { SpacePicture } from "../space/picture.js";
import { SpaceSheet } from "../space/sheet.js";
import { WorksheetPage } from "../worksheet/page.js";

/** @type {Record<string, (root: HTMLElement, commit: (changes: object) => void) => object>} */
const EDITOR_VIEWS = {
  form: (root, commit) => new Boxes(root, commit),
  preview: (root, commit) => new TablePreview(root, commit),
  library: (root, commit) => new LessonsPage(root, commit, /** @type {any} */ (window).zviz.appRoot()),
  setter: (root, commit) => new SetExercise(root, commit, /** @type {any} */ (window).zviz.quiet),
  sheet: (root) => new SpaceSheet(root),
  space: (root, commit) => new SpacePicture(root, commit),
  worksheet: (root, commit) => new WorksheetPage(root, commit),
};

Object.assign(/** @type {any} */ (window).zviz.views, EDITOR_VIEWS);
