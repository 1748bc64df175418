// One gesture does one thing, whatever the first half of it has put under the finger.

const DOUBLE_TAP_MS = 500;
/** How far apart the two halves of a double tap may land. */
const SLACK_PX = { mouse: 6, touch: 24 };

/** @type {{time: number, x: number, y: number, control: Element | null} | null} */
let last = null;

export function ignoreRepeatedGestures() {
  addEventListener("click", dropSecondHalf, { capture: true });
  addEventListener("keydown", dropHeldKey, { capture: true });
}

/** A second tap on the same control is left to it: a card needs two, and a replay's steps many.
 * @param {MouseEvent} event */
function dropSecondHalf(event) {
  const { timeStamp: time, clientX: x, clientY: y, target } = event;
  const control = target instanceof Element ? target.closest("a, button") : null;
  const byTouch = event instanceof PointerEvent && event.pointerType !== "mouse";
  const slack = SLACK_PX[byTouch ? "touch" : "mouse"];
  // A click that a key made has no `detail`.
  const isSecond =
    event.detail > 0 &&
    last &&
    time - last.time < DOUBLE_TAP_MS &&
    Math.hypot(x - last.x, y - last.y) <= slack;
  if (isSecond && control && control !== last?.control) drop(event);
  else last = event.detail ? { time, x, y, control } : null;
}

/** A held key would press each control that the focus moves to. @param {KeyboardEvent} event */
function dropHeldKey(event) {
  if (event.repeat && event.key === "Enter") drop(event);
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
