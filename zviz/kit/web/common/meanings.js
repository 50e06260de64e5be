// A word of the glossary shows its meaning where it stands.
import { element } from "./dom.js";

const MEANING_MARGIN = 8;

export function offerMeanings() {
  const note = element("p", { class: "zv zv-meaning-note", role: "status" });
  /** @type {Element | null} */
  let asked = null;
  const show = (/** @type {Event} */ { target }) => {
    const word = target instanceof Element ? target.closest("dfn[data-meaning]") : null;
    asked = word === asked ? null : word;
    if (!asked) return note.remove();
    const { fontSize, fontFamily, colorScheme } = getComputedStyle(asked);
    Object.assign(note.style, { fontSize, fontFamily, colorScheme, left: 0 });
    document.body.append(note);
    note.textContent = asked.getAttribute("data-meaning");
    const { left, top, bottom } = asked.getBoundingClientRect();
    const fitsBelow = bottom + note.offsetHeight + MEANING_MARGIN < innerHeight;
    note.style.left = `${Math.max(MEANING_MARGIN, Math.min(left, innerWidth - note.offsetWidth - MEANING_MARGIN))}px`;
    note.style.top = `${fitsBelow ? bottom + 4 : Math.max(0, top - note.offsetHeight - 4)}px`;
  };
  const hide = () => {
    asked = null;
    note.remove();
  };
  addEventListener("click", show, true);
  addEventListener("scroll", hide, true);
  addEventListener(
    "keydown",
    (event) => {
      if (!["Enter", " "].includes(event.key) || !(event.target instanceof Element) || !event.target.matches("dfn"))
        return hide();
      event.preventDefault();
      show(event);
    },
    true,
  );
}
