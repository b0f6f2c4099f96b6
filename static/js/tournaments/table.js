// The table on a tournament's page: one stage, on which each round's entry is played in turn.

import { createCalls } from "../table/calls.js";
import { everyTick } from "../table/clock.js";
import { find, onClick, setText } from "../table/dom.js";
import { createLink } from "../table/link.js";
import { sound } from "../table/sound.js";
import { createStage } from "../table/stage.js";
import { myRun } from "../table/state.js";
import { flash, pointsText, text } from "../table/words.js";

// How long a run stays on the stage after its end, for its last line to be seen.
const LINGER_MS = 1500;
// A large field opens its tables' sockets over a few seconds, since the cards have come already.
const SPREAD_MS_A_PLAYER = 8;

/** `onChange()` is called when the table comes or goes. */
export function createTable(onChange) {
  const root = find("[data-stage]");
  const stage = createStage(root, (cell) => link.command({ type: "place", n: myRun(entry).placed, cell }));
  const drawCalls = createCalls(root, () => link.outbox.length || link.command({ type: "start" }));
  let entry = null;
  let link = null;
  let shown = false;
  let lingering = null;

  onClick("[data-finish]", () => link?.command({ type: "finish" }));

  function sit(duel, { heardAt, field = 0 }) {
    if (duel.id === entry?.id) {
      // After a lost connection: the table's own socket may not be back yet.
      return lingering ? undefined : link?.hear({ ...duel, type: "duel" });
    }
    leave();
    entry = duel;
    if (myRun(duel).state !== "playing") return onChange();
    link = createLink(duel, {
      heardAt,
      connectInMs: Math.random() * Math.min(field * SPREAD_MS_A_PLAYER, (duel.call?.ms_left ?? Infinity) / 2),
      onChange: draw,
      onRefusal: stage.refuse,
      onStranger: () => location.reload(),
    });
    shown = true;
    root.dataset.phase = "playing";
    onChange();
    stage.showPrompt(false);
    sound.notice();
    draw();
  }

  function leave() {
    clearTimeout(lingering);
    link?.close();
    [link, lingering, shown] = [null, null, false];
    delete root.dataset.phase;
  }

  const hasPlayed = () => myRun(entry).moves.some((move) => !move.missed);

  function mayPlay() {
    const ending = link.outbox.some((sent) => sent.type === "finish");
    return myRun(entry).state === "playing" && !ending && (Boolean(entry.call) || link.clocks[0].left() > 0);
  }

  function draw() {
    if (!link) return;
    entry = link.duel;
    const run = myRun(entry);
    const pending = link.outbox.find((sent) => sent.type === "place")?.cell ?? null;
    stage.show({ run, mine: true, playing: mayPlay(), pending, call: entry.call });
    drawCalls(link);
    const connection = find("[data-connection]", root);
    connection.dataset.connection = link.connection;
    setText(connection, text(link.connection));
    if (run.state === "playing") drawTime();
    else lingering ??= linger(run);
  }

  function drawTime() {
    stage.showTime(link.clocks[0].left(), link.clocks[0].isRunning());
  }

  function linger(run) {
    find("#end-run").close();
    flash(text("runOver", { points: pointsText(run.score) }));
    return setTimeout(() => {
      leave();
      onChange();
    }, LINGER_MS);
  }

  everyTick(() => {
    if (!link || lingering) return;
    if (!root.matches(".is-playing") || mayPlay()) return drawTime();
    flash(text("timeUp"));
    sound.warn();
    draw();
  }, new AbortController().signal);

  return {
    sit,
    isShown: () => shown,
    entryId: () => entry?.id,
    /** Whether my run in this round has ended with no card placed by me. */
    wasAbsentIn: (round) => entry?.round === round && !shown && !hasPlayed(),
    /** The score of my run in this round, once it has ended with a card placed. */
    scoreIn: (round) => (entry?.round === round && !shown && hasPlayed() ? myRun(entry).score : null),
  };
}
