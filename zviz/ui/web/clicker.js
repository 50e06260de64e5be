// In presenter mode, a clicker's keys press the lesson's buttons.

const CLICKER_KEYS = { PageDown: "forward", PageUp: "back", ArrowRight: "forward", ArrowLeft: "back" };

export function followClicker(event) {
  const direction = CLICKER_KEYS[event.key];
  if (!direction || event.altKey || event.ctrlKey || event.metaKey || !document.querySelector(".st-key-unseen-presenting")) return;
  // The arrows belong to a control that has the focus. The page keys, which clickers send, do not.
  if (event.key.startsWith("Arrow") && event.target.closest("input, select, textarea, [role=slider]")) return;
  if (!document.querySelector(".st-key-lesson-forward")) return;
  event.preventDefault();
  event.stopPropagation();
  document.querySelector(`.st-key-lesson-${direction} button`)?.click();
}
