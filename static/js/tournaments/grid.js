// A leader's grid in the broadcast. Each move is `[cell]`, or `[cell, points, cleared cells]`.

import { cardElement, element } from "../table/dom.js";

const CELLS = [..."12345"].flatMap((row) => [..."abcde"].map((column) => column + row));

/** While the last move is `fresh`, its card is lit and the lines that it completed are still there. */
export function drawGrid(grid, cards, moves, fresh) {
  if (grid.dataset.drawn === `${moves.length} ${fresh}`) return;
  grid.dataset.drawn = `${moves.length} ${fresh}`;
  if (!grid.firstChild) grid.append(...CELLS.map(() => element("span")));
  const [last, points = 0, leaving = []] = (fresh && moves.at(-1)) || [];
  const board = {};
  moves.forEach(([cell, , cleared = []], n) => {
    board[cell] = cards[n];
    if (!fresh || n < moves.length - 1) for (const gone of cleared) delete board[gone];
  });
  CELLS.forEach((name, index) => {
    const cell = grid.children[index];
    if (name === last || cell.dataset.holds !== (board[name] ?? "")) {
      cell.dataset.holds = board[name] ?? "";
      cell.replaceChildren(board[name] ? cardElement(board[name]) : "");
    }
    cell.classList.toggle("is-last", name === last);
    cell.classList.toggle("is-leaving", leaving.includes(name));
  });
  if (!points) return;
  const gain = element("b", "leader-gain", `+${points}`);
  grid.querySelector(".leader-gain")?.remove();
  grid.append(gain);
  setTimeout(() => gain.remove(), 1600);
}
