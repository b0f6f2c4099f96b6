// One run at one card of the replay. The lines that the card completed stay lit on the grid,
// and the review's heat map shows where else that same card could have gone.

import { drawBoard } from "../table/board.js";
import { element, find, setText } from "../table/dom.js";
import { clearedCells, judgedAt, missedCells, runAt } from "../table/state.js";
import { figuresText, pointsText, text } from "../table/words.js";

const ROOM_FOR = 4;

/** Returns the caption. `judged` is the review of this move, if it is shown. */
export function drawFrame(section, run, placed, judged) {
  const { board, score, moves } = runAt(run, placed);
  const move = run.moves[placed - 1];
  const before = move && { ...runAt(run, placed - 1).board, [move.cell]: move.card };
  const lit = move && Object.fromEntries([...clearedCells(move)].map((cell) => [cell, before[cell]]));
  drawBoard(find("[data-board]", section), { cards: board, lit, last: move?.cell, missed: missedCells(moves), advice: judged });

  const caption = captionOf(move, placed, judged);
  setText(find("[data-running]", section), pointsText(score));
  setText(find("[data-caption]", section), caption);
  return `${pointsText(score)}. ${caption}`;
}

/** Lays the longest captions unseen under the one that shows, so that none is cut or moves a button. */
export function makeRoom(section, run, judgedMoves) {
  const captions = run.moves.map((move) => captionOf(move, move.n + 1, judgedAt(judgedMoves, move.n + 1)));
  const longest = [text("stopped"), ...captions].sort((a, b) => b.length - a.length).slice(0, ROOM_FOR);
  const lines = longest.map((caption) => element("p", "", element("b", "number", pointsText(run.score)), ` ${caption}`));
  find("[data-room]", section).replaceChildren(...lines);
}

function captionOf(move, placed, judged) {
  const sentences = [];
  if (move?.lines.length) sentences.push(`${text("named", { name: figuresText(move), text: pointsText(move.points) })}.`);
  if (move?.missed) sentences.push(text("missedMove"));
  if (judged) sentences.push(judgement(judged));
  if (placed && !move) sentences.push(text("stopped"));
  return sentences.join(" ");
}

function judgement({ best, loss }) {
  const lost = Math.round(loss);
  return lost ? text("betterMove", { best, points: pointsText(lost) }) : text("bestMove");
}
