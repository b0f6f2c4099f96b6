// Lights the lines that a reason is about.

import { markCells } from "../table/board.js";

/** `why` is a reason as the API gives it. With none, the lights go out. */
export function lightLines(board, why) {
  const cells = new Set(why?.lines.flat());
  markCells(board, "is-in-question", (name) => cells.has(name));
  board.classList.toggle("has-reason", cells.size > 0);
}
