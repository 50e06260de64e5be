// Turns a native slider's events into gestures, alike for mouse, finger and keyboard.

const SWIPE_PIXELS = 6;
const ECHO_MS = 200;

/**
 * @typedef {object} Gestures
 * @property {() => void} onHold A pointer has taken the slider.
 * @property {(value: number) => void} onDrag
 * @property {() => void} onRelease
 * @property {(value: number) => void} onStep A change without a pointer, which more may follow.
 */

/**
 * @param {HTMLInputElement} range
 * @param {Gestures} gestures
 */
export function grip(range, { onHold, onDrag, onRelease, onStep }) {
  /** @type {{x: number, y: number, before: string, value: number | null, held: boolean} | null} */
  let press = null;
  let echo = { value: NaN, shown: "", until: 0 };

  const hold = () => {
    if (!press || press.held) return;
    press.held = true;
    onHold();
    if (press.value !== null) onDrag(press.value);
  };
  const release = () => {
    const ended = press;
    press = null;
    if (!ended?.held) return;
    onRelease();
    echo = { value: ended.value ?? Number(ended.before), shown: range.value, until: performance.now() + ECHO_MS };
  };

  // A finger may have come to scroll, so it moves nothing until it goes sideways or lifts.
  range.addEventListener("pointerdown", ({ clientX, clientY, pointerType, button }) => {
    if (button) return;
    press = { x: clientX, y: clientY, before: range.value, value: null, held: false };
    if (pointerType !== "touch") hold();
  });
  range.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (press && Math.abs(clientX - press.x) > Math.max(SWIPE_PIXELS, Math.abs(clientY - press.y))) hold();
  });
  range.addEventListener("pointerup", ({ clientY }) => {
    if (press?.value != null && Math.abs(clientY - press.y) < 2 * SWIPE_PIXELS) hold();
    release();
  });
  range.addEventListener("pointercancel", () => press?.held && release());
  range.addEventListener("change", () => press?.held && release());
  range.addEventListener("touchend", release);
  range.addEventListener("touchcancel", release);
  range.addEventListener("keydown", () => (echo.until = 0));
  range.addEventListener("input", () => {
    const value = range.valueAsNumber;
    // Firefox reports the pointer's place once more after the release, which would undo a snap.
    const repeats = performance.now() < echo.until && Math.abs(value - echo.value) < 0.01 * Number(range.max);
    if (press) press.value = value;
    if (press?.held) onDrag(value);
    else if (press || repeats) range.value = press ? press.before : echo.shown;
    else onStep(value);
  });
}
