// The keyboard: arrows and Enter, or a cell's name.

import { cellOf, markCells } from "./board.js";
import { find, findAll, isGameKey } from "./dom.js";

const COLUMNS = "abcde";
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

export function bindKeys(board, { isPlaying, place, tell }) {
  let column = null;

  function aim(letter) {
    column = letter;
    markCells(board, "is-aimed", (name) => name[0] === letter);
  }

  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !isPlaying() || !isGameKey(event) || event.key === "Shift") return;
    const key = event.key.toLowerCase();
    // On a French keyboard the digits need Shift, so the key's place counts too.
    const row = /^[1-5]$/.test(key) ? key : event.code.match(/^Digit([1-5])$/)?.[1];
    const typed = column && row && column + row;
    aim(/^[a-e]$/.test(key) ? key : null);
    if (typed) {
      cellOf(board, typed).focus();
      place(typed);
    } else if ((key === "enter" || key === " ") && board.contains(event.target)) {
      if (!event.repeat) place(event.target.dataset.cell);
    } else if (STEPS[event.key]) step(board, event.key);
    else if (key === "t") tell();
    else if (!column) return;
    event.preventDefault();
  });
  board.addEventListener("pointerdown", () => aim(null));
  bindArrows(board);
}
