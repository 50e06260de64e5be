// Tells the visitor where their work is kept, and lets them clear it.
import { askInDialog } from "../common/dialog.js";
import { button, element } from "../common/dom.js";
import { clearEverything } from "../host/storage.js";
import { forgetEdits } from "./editing.js";

export const MAY_BE_CLEARED =
  "A browser may clear what it keeps. Safari does so after seven days without a visit, and when it closes if the page is shown inside another site.";

export const clearingButton = () =>
  button(
    "Clear this browser",
    () =>
      askInDialog(
        "This removes all lessons, answers, names and drafts that zviz keeps in this browser, whoever made them. It cannot be undone.",
        {
          "Clear everything": () => {
            forgetEdits();
            clearEverything();
          },
          Cancel: () => {},
        },
      ),
    { class: "zv-button zv-link" },
  );

/** A sentence that holds only while the browser does store things, and is hidden otherwise. */
export const keptSentence = (/** @type {string} */ text) => element("span", { class: "zv-while-stored" }, text, " ");
