// The house's run arrives whole. This deals it out at a pace that is good to watch.

import { runAt } from "./state.js";

const WHOLE_MS = 40000;

// A card that scores is given time to be seen.
const weight = (move) => (move.multiplier > 1 ? 3.5 : move.lines.length ? 2 : 1);

/** Calls `onStep` with the run after each card, then `onEnd`. Returns a function that skips. */
export function playBack(run, { from, onStep, onEnd, signal }) {
  const beat = WHOLE_MS / run.moves.reduce((sum, move) => sum + weight(move), 1);
  let timer;

  function step(placed) {
    onStep({ ...runAt(run, placed), state: "playing" });
    const wait = beat * (placed ? weight(run.moves[placed - 1]) : 1);
    timer = setTimeout(placed < run.moves.length ? step : onEnd, wait, placed + 1);
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  step(Math.min(from, run.moves.length));
  return () => {
    clearTimeout(timer);
    onEnd();
  };
}
