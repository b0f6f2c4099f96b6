// Draws a grid. It changes only the cells that differ, so cards in motion are left alone.

import { cardElement, element, find, findAll, setAttribute } from "./dom.js";
import { cardName, pointsText, text } from "./words.js";

// The loss, in points, at which a cell of the heat map is fully red.
const HOTTEST = 150;

export const cellOf = (board, name) => find(`[data-cell="${name}"]`, board);

/**
 * `cards` and `previews` are by cell. `lit` holds cards that a replay shows as they are cleared,
 * and `advice` is the house's `{best, losses}`.
 */
export function drawBoard(board, { cards, last, missed, previews, lit, advice }) {
  for (const cell of findAll("[data-cell]", board)) {
    const name = cell.dataset.cell;
    const card = cards[name] ?? lit?.[name];
    const loss = card ? undefined : advice?.losses[name];
    const shown = {
      card,
      lit: Boolean(lit?.[name]),
      last: name === last,
      missed: Boolean(card && missed?.[name]),
      preview: card ? undefined : previews?.[name],
      loss: loss === undefined ? loss : Math.round(loss),
      best: !card && name === advice?.best,
    };
    const key = JSON.stringify(shown);
    if (cell.drawn !== key) drawCell(cell, shown);
    cell.drawn = key;
  }
}

function drawCell(cell, { card, lit, last, missed, preview, loss, best }) {
  const keep = card && !lit && cell.dataset.card === card ? find(".card:not(.ghost)", cell) : null;
  for (const child of [...cell.children]) {
    if (child !== keep && !child.matches(".is-leaving")) child.remove();
  }
  const label = [cell.dataset.cell, card ? cardName(card) : text("empty")];
  if (card && !keep) {
    const face = cardElement(card);
    face.classList.toggle("ghost", lit);
    cell.append(face);
  }
  if (preview !== undefined) {
    cell.append(element("span", preview ? "preview" : "preview is-nothing", preview ? `+${preview}` : "0"));
    label.push(text("earns", { points: pointsText(preview) }));
  }
  if (loss !== undefined) {
    cell.append(element("span", "loss", best ? "✓" : loss ? `−${loss}` : "0"));
    cell.style.setProperty("--heat", Math.sqrt(Math.min(1, loss / HOTTEST)));
    label.push(best ? text("best") : text("loses", { points: pointsText(loss) }));
  }
  if (missed) label.push(text("wasMissed"));
  if (last) label.push(text("lastMove"));
  setAttribute(cell, "data-card", !lit && card);
  cell.setAttribute("aria-label", label.join(", "));
  cell.classList.toggle("is-last", last);
  cell.classList.toggle("is-missed", missed);
  cell.classList.toggle("is-lit", lit);
  cell.classList.toggle("has-heat", loss !== undefined);
  cell.classList.toggle("is-best", best);
}

/** Gives a class to these cells and to no other. */
export function markCells(board, className, isMarked) {
  for (const cell of findAll("[data-cell]", board)) cell.classList.toggle(className, isMarked(cell.dataset.cell));
}
