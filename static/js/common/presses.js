// A press acts only on what its maker could see. The second half of a double tap may land on what
// the first has put there, such as the next invitation's ✕, even on the page that follows.
// This script blocks, so that no button is shown before it.
(() => {
  const DOUBLE_MS = 500;
  const DOUBLE_PX = 32;
  const CONTROLS = "a, button, label, summary";

  let last = null; // the last click that counted: {at, x, y}
  let pressed = null; // what it was on, if that was on this page
  let byTouch = false;

  // A touch screen may not count taps across a change of page, so their time and place do.
  function isSecondHalf({ at, x, y }, count) {
    if (!byTouch) return count > 1;
    return last && Math.abs(at - last.at) < DOUBLE_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_PX;
  }

  function guard(event) {
    // The keyboard's and the scripts' clicks are no presses.
    if (!event.detail) return;
    const click = { at: performance.timeOrigin + event.timeStamp, x: event.clientX, y: event.clientY };
    const firstHasGone = !pressed?.getClientRects().length;
    if (firstHasGone && isSecondHalf(click, event.detail)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      // Only one press is the second half: someone who keeps pressing means it.
      [last, pressed] = [null, document.body];
    } else [last, pressed] = [click, event.target.closest(CONTROLS) ?? document.body];
    try {
      sessionStorage.setItem("press", JSON.stringify(last));
    } catch {
      // Storage is forbidden, so only this page is guarded.
    }
  }

  try {
    last = JSON.parse(sessionStorage.getItem("press"));
  } catch {
    // As above.
  }
  addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType !== "mouse"), { capture: true });
  addEventListener("click", guard, { capture: true });
})();
