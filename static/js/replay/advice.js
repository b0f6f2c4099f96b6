// Dragon's advice in the replay of one's own run. It comes with the debrief.

import { lightLines } from "../coach/lines.js";
import { find, onClick, readJson, setText } from "../table/dom.js";

/** Words the reason for the move that the replay is at, if it has one, and lights its lines. */
export function drawReason(why) {
  setText(find("[data-advice-why]"), why?.text ?? "");
  lightLines(find(".replay [data-board]"), why);
}

/**
 * Calls `onShow` with the judged run by seat, or with null when the heat map is put away, and
 * `onSeek` with the card of a `data-move` that is pressed.
 */
export function bindAdvice(duel, { onShow, onSeek }, signal) {
  const button = find("[data-advice]");
  const isReady = () => Boolean(find("#advice"));

  function show(shown) {
    button.ariaPressed = shown;
    onShow(shown ? { [duel.my_seat]: { moves: readJson("advice") } } : null);
  }

  function enable() {
    button.disabled = !isReady();
  }

  button.addEventListener("click", () => show(button.ariaPressed !== "true"));
  onClick("[data-move]", ({ dataset }) => {
    show(true);
    onSeek(Number(dataset.move) + 1);
  }, signal);
  document.addEventListener("htmx:afterSettle", enable, { signal });
  enable();
}
