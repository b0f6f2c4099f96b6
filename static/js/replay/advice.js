// Dragon's advice in the replay of one's own run. It comes with the debrief.

import { find, onClick, readJson } from "../table/dom.js";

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
