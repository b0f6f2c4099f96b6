// A countdown on the browser's monotonic timer, which the system's date cannot move.

export function createClock() {
  let deadline = null;
  let resting = 0;
  return {
    /** News can be late but never early, so the earliest deadline heard is the truest. */
    run(msLeft, heardAt = performance.now()) {
      deadline = Math.min(deadline ?? Infinity, heardAt + msLeft);
    },
    rest(msLeft) {
      deadline = null;
      resting = msLeft;
    },
    isRunning: () => deadline !== null,
    left: () => (deadline === null ? resting : Math.max(0, deadline - performance.now())),
  };
}

export function clockText(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Calls back often enough for seconds to fall evenly, and at once when a hidden tab returns. */
export function everyTick(tick, signal) {
  const timer = setInterval(tick, 100);
  document.addEventListener("visibilitychange", tick, { signal });
  signal?.addEventListener("abort", () => clearInterval(timer));
}
