// The keyboard: arrows and Enter, or a cell's name.

import { cellOf, markCells } from "./board.js";
import { find, findAll, isGameKey, letterOf } from "./dom.js";

const COLUMNS = "abcde";
// A second Enter this soon belongs to the button that the first one pressed.
const ECHO_MS = 500;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const cursorOf = (board) => find('[tabindex="0"]', board);

/** A grid is one tab stop, and the arrows move within it. */
export function bindArrows(board) {
  board.addEventListener("focusin", ({ target }) => {
    for (const cell of findAll("[data-cell]", board)) cell.tabIndex = cell === target ? 0 : -1;
  });
  board.addEventListener("keydown", (event) => {
    if (!STEPS[event.key] || !isGameKey(event)) return;
    event.preventDefault();
    step(board, event.key);
  });
}

function step(board, key) {
  const [column, row] = cursorOf(board).dataset.cell;
  const [across, down] = STEPS[key];
  const next = cellOf(board, `${COLUMNS[COLUMNS.indexOf(column) + across]}${Number(row) + down}`);
  (next ?? cursorOf(board)).focus();
}

/** Returns a function that forgets a column typed without its row. */
export function bindKeys(board, { isPlaying, place, tell }, signal) {
  let column = null;
  let pressedAt = -Infinity; // when Enter or Space last went to anything but the grid

  function isEcho({ key, target, timeStamp }) {
    const presses = key === "Enter" || key === " ";
    const echo = presses && timeStamp - pressedAt < ECHO_MS;
    pressedAt = echo || (presses && !board.contains(target)) ? timeStamp : -Infinity;
    return echo;
  }

  function aim(letter) {
    column = letter;
    markCells(board, "is-aimed", (name) => name[0] === letter);
  }

  document.addEventListener("keydown", (event) => {
    const echo = isEcho(event);
    if (event.defaultPrevented || !isPlaying() || !isGameKey(event) || event.key === "Shift") return;
    const key = letterOf(event);
    // On a French keyboard the digits need Shift, so the key's place counts too.
    const row = /^[1-5]$/.test(key) ? key : event.code.match(key.length > 1 ? /^Digit([1-5])$/ : /^(?:Digit|Numpad)([1-5])$/)?.[1];
    const typed = column && row && column + row;
    aim(/^[a-e]$/.test(key) ? key : null);
    if (typed) {
      cellOf(board, typed).focus();
      place(typed);
    } else if ((key === "enter" || key === " ") && board.contains(event.target)) {
      if (!event.repeat && !echo) place(event.target.dataset.cell);
    } else if (STEPS[event.key]) step(board, event.key);
    else if (key === "t") tell();
    else if (!column) return;
    event.preventDefault();
  }, { signal });
  board.addEventListener("pointerdown", () => aim(null));
  bindArrows(board);

  return () => column && aim(null);
}
