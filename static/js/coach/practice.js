// A run on one's own. The attempt says which cells are wanted, and the server what they make.

import { Refusal, api, reasonFor } from "../table/api.js";
import { createClock, everyTick } from "../table/clock.js";
import { find, isGameKey, letterOf, onClick, readJson, setText, shield, showPhase } from "../table/dom.js";
import { createIntro } from "../table/intro.js";
import { createStage } from "../table/stage.js";
import { PILE_SIZE, UNSTARTED } from "../table/state.js";
import { flash, pointsText, say, text } from "../table/words.js";
import { createAids } from "./aids.js";
import { forget, lastScore, markAddress, noteScore, resumed, save } from "./attempt.js";
import { createEnding } from "./ending.js";
import { lightLines } from "./lines.js";

const LINGER_MS = 1500;
const RETRY_MS = 2000;

const page = readJson("practice");
const root = find("[data-stage]");
const clock = createClock();
const intro = createIntro();
const aids = createAids(root);
const ending = createEnding();
const stage = createStage(root, (cell) => play([...attempt.cells, cell], busy ? null : cell));

const attempt = resumed(PILE_SIZE) ?? { ...page.start, phase: "waiting", msLeft: null, search: location.search };
let run = UNSTARTED;
let busy = false;
let pending = null;
let hint = null;
let hinting = false;
let endTimer;

const cellsOf = ({ moves }) => moves.map((move) => move.cell);
const isTimed = () => attempt.msLeft !== null;
const hasTime = () => !isTimed() || clock.left() > 0;
const isPlaying = () => attempt.phase === "playing" && run !== UNSTARTED && run.placed < PILE_SIZE && hasTime();
const canUndo = () => attempt.phase !== "waiting" && attempt.cells.length > 0 && hasTime();

function ask(path, cells) {
  const { seed, duel } = attempt;
  return duel ? api(`duels/${duel}/${path}`, { cells }) : api(path, { ...(seed && { seed }), cells });
}

function draw() {
  const { phase, seed, duel } = attempt;
  showPhase(root, phase);
  find('[data-deal="fresh"]').hidden = Boolean(seed ?? duel);
  find('[data-deal="known"]').hidden = !(seed ?? duel);
  setText(find("[data-final]"), run === UNSTARTED ? "" : pointsText(run.score));
  stage.showPrompt(phase !== "playing");
  const advice = hint && { best: hint.cell, losses: hint.losses };
  stage.show({ run, mine: true, playing: isPlaying(), pending, advice });
  lightLines(find("[data-board]"), hint?.why);
  find("[data-hint-note]").hidden = !hint;
  setText(find("[data-best]"), hint?.cell ?? "");
  setText(find("[data-reason]"), hint?.why.text ?? "");
  aids.count(run);
  find("[data-undo]").setAttribute("aria-disabled", !canUndo());
  find("[data-hint]").setAttribute("aria-disabled", !isPlaying());
  drawTime();
}

function drawTime() {
  stage.showTime(isTimed() ? clock.left() : null, isTimed() && isPlaying());
}

function remember() {
  if (isTimed()) attempt.msLeft = clock.left();
  save(attempt);
}

/** Asks for the run after these cells, and shows it. `cell` takes the face-up card meanwhile. */
async function play(cells, cell = null) {
  [attempt.cells, pending, hint] = [cells, cell, null];
  clearTimeout(endTimer);
  remember();
  draw();
  if (busy) return;
  busy = true;
  try {
    // More may be wanted before an answer comes, as when Undo is pressed quickly.
    for (let asked; asked !== attempt.cells; ) {
      asked = attempt.cells;
      const answer = await ask("practice", asked);
      if (attempt.phase !== "waiting" && asked === attempt.cells) run = answer;
      attempt.seed ??= attempt.duel ? null : answer.seed;
    }
  } catch (error) {
    failed(error);
  }
  [busy, pending] = [false, null];
  settle();
}

function failed(error) {
  stage.refuse(reasonFor(error));
  if (run !== UNSTARTED) attempt.cells = cellsOf(run);
  else if (!attempt.cells.length || error instanceof Refusal) Object.assign(attempt, { phase: "waiting", msLeft: null });
  // A run that is being resumed is not lost to a moment without the network.
  else endTimer = setTimeout(() => play(attempt.cells), RETRY_MS);
}

/** Brings the clock and the ending in line with the run. */
function settle() {
  if (run !== UNSTARTED) {
    // The clock stops on the last card, and goes on if that card is taken back.
    if (run.placed === PILE_SIZE || attempt.phase === "done") clock.rest(clock.left());
    else if (isTimed()) clock.run(clock.left());
    if (attempt.phase === "done" || !hasTime()) return end();
    if (!isPlaying()) endTimer = setTimeout(end, LINGER_MS);
  }
  remember();
  draw();
}

function end() {
  clearTimeout(endTimer);
  [attempt.phase, hint] = ["done", null];
  clock.rest(clock.left());
  remember();
  draw();
  find("[data-final]").focus({ preventScroll: true });
  // A card on its way still counts, and its answer comes back here.
  if (busy) return;
  if (run.placed) noteScore(attempt, run.score);
  ending.show(attempt, run.score);
}

function begin(cells, msLeft) {
  Object.assign(attempt, { phase: "playing", msLeft, before: lastScore(attempt) });
  clock.rest(msLeft ?? 0);
  ending.hide();
  play(cells);
}

function undo() {
  if (!canUndo()) return;
  attempt.phase = "playing";
  ending.hide();
  play(attempt.cells.slice(0, -1));
}

/** From the debrief. What arrives under the pointer must not take the rest of a double-click. */
function backToTheGrid() {
  shield(root);
  scrollTo(0, 0);
}

async function askForHint() {
  if (!isPlaying() || busy || hinting || hint) return;
  const asked = attempt.cells;
  hinting = true;
  try {
    const answer = await ask("practice/hint", asked);
    if (asked === attempt.cells && isPlaying()) {
      hint = answer;
      draw();
      say(find("[data-hint-note] > p").textContent);
    }
  } catch (error) {
    flash(reasonFor(error));
  }
  hinting = false;
}

onClick("[data-begin]", ({ dataset }) => {
  if (attempt.phase === "waiting") begin(attempt.cells, dataset.begin === "timed" ? page.seconds * 1000 : null);
});
onClick("[data-undo]", undo);
onClick("[data-hint]", askForHint);
onClick("[data-end]", () => run !== UNSTARTED && end());
onClick("[data-new]", forget);
onClick("[data-again]", () => {
  Object.assign(attempt, { phase: "waiting", cells: [], msLeft: null });
  run = UNSTARTED;
  ending.hide();
  settle();
  backToTheGrid();
  find("[data-begin]").focus({ preventScroll: true });
});
document.addEventListener("click", (event) => {
  const retry = event.target.closest("[data-retry]");
  if (!retry) return;
  event.preventDefault();
  begin(attempt.cells.slice(0, Number(retry.dataset.retry)), null);
  backToTheGrid();
});
document.addEventListener("keydown", (event) => {
  const keys = { u: undo, h: askForHint, s: () => aids.toggle("star"), r: () => aids.toggle("unseen") };
  if (isGameKey(event)) keys[letterOf(event)]?.();
});
addEventListener("hashchange", () => markAddress(attempt));
everyTick(() => {
  if (!root.matches(".is-playing") || hasTime()) return drawTime();
  flash(text("timeUp"));
  end();
});

markAddress(attempt);
clock.rest(attempt.msLeft ?? 0);
if (attempt.phase !== "waiting") {
  // The clock does not wait for the server's answer, or each reload would give a little back.
  if (isTimed() && attempt.phase === "playing" && attempt.cells.length < PILE_SIZE) clock.run(clock.left());
  play(attempt.cells);
} else if (attempt.cells.length) begin(attempt.cells, null);
else {
  settle();
  intro.offer();
}
