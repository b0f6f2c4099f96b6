// Motion. It is laid over a grid that is already up to date, so nothing ever waits for it.

import { cellOf } from "./board.js";
import { cardElement, element } from "./dom.js";
import { clearedCells } from "./state.js";
import { words } from "./words.js";

const GHOST_MS = 850;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function animate(target, frames, options) {
  if (!reducedMotion.matches) target?.animate(frames, { easing: "ease-out", ...options });
}

/** Moves an element to where it already is, from another box on the screen. */
export function slideFrom(target, from) {
  const to = target.getBoundingClientRect();
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  const still = { transformOrigin: "0 0", zIndex: 8 };
  animate(target, [{ ...still, transform: start }, { ...still, transform: "none" }], { duration: 150 });
}

export function land(card) {
  animate(card, { scale: [1.14, 1] }, { duration: 130 });
}

export function turnOver(card) {
  animate(card, { scale: ["0.55 1", "1 1"] }, { duration: 110 });
}

/** Lights the lines that a move completed, names them, and sends the points to the score. */
export function celebrate(board, move, cards, score) {
  const area = board.parentElement;
  const paying = move.lines.filter((line) => line.points);
  for (const name of clearedCells(move)) {
    const ghost = cardElement(cards[name]);
    ghost.classList.add("ghost", "is-leaving");
    ghost.classList.toggle("is-worthless", !paying.some((line) => line.cells.includes(name)));
    showFor(GHOST_MS, cellOf(board, name), ghost);
  }
  for (const line of paying) showFor(GHOST_MS, area, stroke(board, line));

  const big = move.multiplier > 1;
  const lasts = big ? 1700 : 1200;
  const note = big ? multipleCallout(move) : singleCallout(move);
  clearCallout(board);
  note.style.setProperty("--lasts", `${lasts}ms`);
  showFor(lasts, area, note);
  // Over cells that were just cleared, where it hides the least.
  position(note, centre(board, big ? move.cell : (paying[0] ?? move.lines[0]).cells[2]), area);
  if (move.points) fly(`+${move.points}`, cellOf(board, move.cell), score);
}

export function clearCallout(board) {
  board.parentElement.querySelector(".callout")?.remove();
}

function showFor(ms, parent, child) {
  parent.append(child);
  setTimeout(() => child.remove(), ms);
}

function centre(board, name) {
  const [cell, frame] = [cellOf(board, name), board].map((box) => box.getBoundingClientRect());
  return { x: cell.x - frame.x + cell.width / 2, y: cell.y - frame.y + cell.height / 2 };
}

function position(note, { x, y }, area) {
  const within = (value, size, room) => Math.max(size / 2, Math.min(value, room - size / 2));
  note.style.left = `${within(x, note.offsetWidth, area.offsetWidth)}px`;
  note.style.top = `${within(y, note.offsetHeight, area.offsetHeight)}px`;
}

function stroke(board, { cells }) {
  const [first, middle, last] = [0, 2, 4].map((index) => centre(board, cells[index]));
  const [across, down] = [last.x - first.x, last.y - first.y];
  const line = element("span", "stroke");
  Object.assign(line.style, {
    left: `${middle.x}px`,
    top: `${middle.y}px`,
    width: `${Math.hypot(across, down) * 1.2}px`,
    rotate: `${Math.atan2(down, across)}rad`,
  });
  return line;
}

function singleCallout({ lines }) {
  const rows = lines.map(({ figure, points }) =>
    element("span", "", `${words.figures[figure]} `, element("b", "", points ? `+${points}` : "0")),
  );
  const note = element("div", "callout", ...rows);
  note.ariaHidden = "true";
  return note;
}

function multipleCallout(move) {
  const note = singleCallout(move);
  note.prepend(element("b", "callout-times", `×${move.multiplier}`));
  note.append(element("span", "callout-total", `+${move.points}`));
  const count = move.multiplier * 8;
  for (let index = 0; index < count; index++) {
    const spark = element("i", "spark");
    spark.style.setProperty("--angle", `${index / count}turn`);
    spark.style.setProperty("--reach", `${5 + move.multiplier + (index % 3) * 1.5}em`);
    note.append(spark);
  }
  return note;
}

function fly(label, origin, score) {
  const [from, to] = [origin, score].map((box) => {
    const { x, y, width, height } = box.getBoundingClientRect();
    return { left: `${x + width / 2}px`, top: `${y + height / 2}px` };
  });
  const flyer = element("span", "flyer", label);
  flyer.ariaHidden = "true";
  showFor(700, document.body, flyer);
  animate(flyer, [{ ...from, opacity: 1, scale: 1.3 }, { ...to, opacity: 0.7, scale: 0.8 }], { duration: 550, easing: "ease-in" });
  animate(score, { scale: [1.35, 1] }, { duration: 300, delay: 550 });
}
