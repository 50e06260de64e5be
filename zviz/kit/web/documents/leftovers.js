// Words that an earlier release kept as an unsent draft. They are offered, and never put anywhere unasked.
import { button, element } from "../common/dom.js";
import { keysKept, readJson, writeJson } from "../host/storage.js";

/**
 * @param {string[]} forms The names that the drafts were kept under.
 * @param {() => void} redraw
 * @param {(box: string, text: string, form: string) => [string, () => void] | null} use A button that puts a text into
 *   its box.
 * @returns {HTMLElement[]} None if there are no such drafts.
 */
export function leftoverDrafts(forms, redraw, use) {
  const rows = forms
    .flatMap((form) => keysKept(`draft/${form}/`))
    .flatMap((key) => {
      const typed = readJson(key)?.typed ?? {};
      const texts = Object.entries(typed).filter(([, text]) => typeof text === "string" && text.trim());
      return texts.map(([box, text]) => {
        const drop = (act = () => {}) => {
          act();
          const rest = { ...readJson(key)?.typed, [box]: "" };
          writeJson(key, Object.values(rest).some(Boolean) ? { ...readJson(key), typed: rest } : null);
          redraw();
        };
        const [label, act] = use(box, text, key.split("/")[1]) ?? [];
        const where = box.trim().replace("\n", ", ").replace(/[-_]/g, " ");
        const using = label ? [button(label, () => drop(act))] : [];
        return element(
          "li",
          {},
          element("small", {}, where),
          element("q", { dir: "auto" }, text),
          ...using,
          button("Discard", () => drop()),
        );
      });
    });
  const about = element("p", {}, "This was typed on an earlier visit, and never became part of your work.");
  return rows.length ? [element("div", { class: "zv-leftovers" }, about, element("ul", {}, ...rows))] : [];
}
