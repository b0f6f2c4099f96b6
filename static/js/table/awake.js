// Keeps the screen awake for as long as anything asks for it, where the browser allows that.

const reasons = new Set();
let held = null; // the promise of a lock

/** `stayAwake("run", true)`, and later `stayAwake("run", false)`. Saying it twice changes nothing. */
export function stayAwake(reason, wanted) {
  if (wanted) reasons.add(reason);
  else reasons.delete(reason);
  update();
}

// The browser lets go of the lock when the tab is hidden, so it is asked for again on return.
function update() {
  if (reasons.size && !document.hidden) {
    // A device that saves its battery refuses, which is no fault.
    held ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    held?.then((lock) => lock?.release());
    held = null;
  }
}

document.addEventListener("visibilitychange", update);
