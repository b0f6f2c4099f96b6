// A run on one's own. A seed and a list of cells are its whole state, kept in the tab's history
// so that a reload carries on.

import { api, reasonFor } from "./table/api.js";
import { createClock, everyTick } from "./table/clock.js";
import { find, isGameKey, onClick, readJson, showPhase } from "./table/dom.js";
import { createIntro } from "./table/intro.js";
import { createStage } from "./table/stage.js";
import { PILE_SIZE, UNSTARTED } from "./table/state.js";
import { flash, pointsText, text } from "./table/words.js";

const LINGER_MS = 1500;

const page = readJson("practice");
const root = find("[data-stage]");
const clock = createClock();
const intro = createIntro();
const stage = createStage(root, (cell) => play([...cells(), cell], cell));

let seed = page.seed;
let run = UNSTARTED;
let phase = "waiting";
let timed = false;
let busy = false;
let pending = null;
let advice = null;
let endTimer;

const cells = () => run.moves.map((move) => move.cell);
const hasTime = () => !timed || clock.left() > 0;
const isPlaying = () => phase === "playing" && run.placed < PILE_SIZE && hasTime();
const canUndo = () => run.placed > 0 && hasTime();

function draw() {
  showPhase(root, phase);
  stage.showPrompt(phase !== "playing");
  stage.show({ run, mine: true, playing: isPlaying(), pending, advice });
  find("[data-undo]").ariaDisabled = !canUndo();
  find("[data-hint]").ariaDisabled = !isPlaying();
  drawTime();
}

function drawTime() {
  stage.showTime(timed ? clock.left() : null, timed && isPlaying());
}

/** Asks for the run after these cells, and shows it. `cell` takes the face-up card meanwhile. */
async function play(wanted, cell = null, onReady = null) {
  if (busy) return;
  [busy, pending] = [true, cell];
  draw();
  try {
    run = await api("practice", { ...(seed && { seed }), cells: wanted });
    [seed, phase, advice] = [run.seed, "playing", null];
    onReady?.();
    runClock();
    remember();
  } catch (error) {
    stage.refuse(reasonFor(error));
  }
  [busy, pending] = [false, null];
  clearTimeout(endTimer);
  if (phase === "playing" && !isPlaying()) endTimer = setTimeout(end, LINGER_MS);
  draw();
}

// The clock stops on the last card, and goes on if that card is taken back.
function runClock() {
  if (run.placed === PILE_SIZE) clock.rest(clock.left());
  else if (timed) clock.run(clock.left());
}

function remember() {
  history.replaceState(phase === "waiting" ? null : { seed, cells: cells(), timed, msLeft: clock.left() }, "");
}

function begin(state) {
  play(state.cells, null, () => {
    timed = state.timed;
    clock.rest(state.msLeft);
  });
}

function end() {
  phase = "done";
  find("[data-final]").textContent = pointsText(run.score);
  draw();
  find("[data-final]").focus();
}

function undo() {
  if (canUndo()) play(cells().slice(0, -1));
}

async function hint() {
  if (!isPlaying() || busy) return;
  const asked = run;
  try {
    const { cell, losses } = await api("practice/hint", { seed, cells: cells() });
    if (run !== asked) return;
    advice = { best: cell, losses };
    flash(text("hint", { cell }));
    draw();
  } catch (error) {
    flash(reasonFor(error));
  }
}

onClick("[data-begin]", ({ dataset }) => begin({ cells: [], timed: dataset.begin === "timed", msLeft: page.seconds * 1000 }));
onClick("[data-undo]", undo);
onClick("[data-hint]", hint);
onClick("[data-again]", () => {
  [run, phase, timed] = [UNSTARTED, "waiting", false];
  remember();
  draw();
  find("[data-begin]").focus();
});
onClick('a[href="/practice/"]', () => history.replaceState(null, ""));
document.addEventListener("keydown", (event) => {
  if (isGameKey(event)) ({ u: undo, h: hint })[event.key]?.();
});
everyTick(() => {
  if (!root.matches(".is-playing") || hasTime()) return drawTime();
  flash(text("timeUp"));
  remember();
  end();
});

draw();
if (history.state?.seed) {
  seed = history.state.seed;
  begin(history.state);
} else intro.offer();
