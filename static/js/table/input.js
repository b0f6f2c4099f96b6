// Clicks and taps on the grid. The first marks a cell and the second places the card, at any
// pace, so a double-click needs no case of its own.

import { markCells } from "./board.js";
import { find } from "./dom.js";

// With single taps on, a second one this soon on the same cell is a double-tap from habit.
const DOUBLE_TAP_MS = 400;
// Two taps this close in time and place are one double tap, whatever lies under each.
const ECHO_MS = 500;
const ECHO_PX = 32;

/** Returns a function that takes the mark away. */
export function bindClicks(board, { isPlaying, isOneTap, place }, signal) {
  let marked = null;
  let pointer = "mouse";
  let placed = null;
  let dismissing = false; // a tap that closes a menu is not a move
  let outside = null; // the last click on anything but the grid

  function mark(cell) {
    marked = cell;
    markCells(board, "is-marked", (name) => name === cell);
  }

  // The rest of a double-click must not place the next card on a cell that the first cleared.
  function isEcho(cell, event) {
    if (cell !== placed?.cell) return false;
    if (pointer === "mouse") return event.detail > 1;
    return isOneTap() && event.timeStamp - placed.at < DOUBLE_TAP_MS;
  }

  // Nor must the rest of one on a button that lay over the grid, such as Start.
  function isButtonsEcho({ timeStamp, clientX, clientY, detail }) {
    if (!outside || timeStamp - outside.timeStamp > ECHO_MS) return false;
    const near = Math.hypot(clientX - outside.clientX, clientY - outside.clientY) < ECHO_PX;
    return near && (isOneTap() || detail > 1);
  }

  document.addEventListener("click", (event) => {
    if (!board.contains(event.target)) outside = event;
  }, { capture: true, signal });
  board.addEventListener("pointerdown", (event) => {
    pointer = event.pointerType;
    dismissing = Boolean(find(":popover-open"));
  });
  board.addEventListener("contextmenu", (event) => pointer !== "mouse" && event.preventDefault());
  board.addEventListener("click", (event) => {
    const { cell, card } = event.target.dataset;
    if (!cell || dismissing || !isPlaying() || isEcho(cell, event) || isButtonsEcho(event)) return;
    placed = null;
    if (cell === marked || isOneTap() || (event.detail > 1 && card)) {
      if (place(cell)) placed = { cell, at: event.timeStamp };
    } else mark(card ? null : cell);
  });

  return () => mark(null);
}
