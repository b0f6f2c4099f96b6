// The round, live: the leading grids card by card up to the frontier, and everyone's progress.

import { cardElement, element, find, setText } from "../table/dom.js";
import { PILE_SIZE } from "../table/state.js";
import { createCall } from "./call.js";
import { drawGrid } from "./grid.js";
import { showInOrder } from "./order.js";

// The frontier jumps when a slow run ends, and the grids then catch up at the quicker pace.
const STEP_MS = 450;
const QUICK_STEP_MS = 140;
const FAR_BEHIND = 4;

const names = new Intl.ListFormat(document.documentElement.lang);
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** `now()` is the server's time. */
export function createBroadcast(root, now) {
  const part = (name, within = root) => find(`[data-${name}]`, within);
  const showCall = createCall(root, now);
  let live = null;
  let shown = 0; // how many cards the grids hold
  let stepping = null;
  let mine = null;

  /** Shows nothing but this round, and marks the viewer's own entry. */
  function follow(round, entryId = null) {
    mine = entryId;
    if (live?.round !== round) [live, root.hidden] = [null, true];
  }

  function show(told) {
    if (live?.round !== told.round || told.called) shown = told.cards.length;
    live = told;
    shown = Math.min(shown, live.cards.length);
    root.hidden = false;
    root.classList.toggle("is-called", live.called);
    showCall(live);
    drawSlowest();
    showInOrder(part("runners"), live.field, part("runner"), drawRunner);
    const unlisted = live.players - live.field.length;
    setText(part("unlisted"), unlisted ? fill(part("unlisted").dataset.text, { n: unlisted }) : "");
    if (stepping === null) step();
    else drawLeaders();
  }

  function step() {
    const behind = live ? live.cards.length - shown : 0;
    stepping = behind > 0 ? setTimeout(step, behind > FAR_BEHIND ? QUICK_STEP_MS : STEP_MS) : null;
    if (behind > 0) shown += 1;
    if (live) drawLeaders();
  }

  function drawLeaders() {
    const [count, card] = [part("frontier"), part("last-card")];
    // A called card is shown while it is being placed, so the grids are one card behind it.
    const [n, face] = live.call ? [live.call.n + 1, live.call.card] : [shown, live.cards[shown - 1]];
    setText(count, n ? fill(count.dataset.text, { n }) : count.dataset.none);
    part("frontier-bar").style.setProperty("--share", n / PILE_SIZE);
    if (card.dataset.shown !== `${live.round} ${n}`) {
      card.dataset.shown = `${live.round} ${n}`;
      card.replaceChildren(face ? cardElement(face) : element("span", "card card-back"));
    }
    showInOrder(part("leaders"), live.leaders, part("leader"), drawLeader);
  }

  function drawLeader(item, run) {
    const moves = run.moves.slice(0, shown);
    const grid = part("grid", item);
    drawName(item, run);
    setText(part("points", item), moves.reduce((sum, [, points = 0]) => sum + points, 0));
    grid.ariaLabel = fill(grid.dataset.label, { name: run.name });
    drawGrid(grid, live.cards, moves, moves.length === shown);
  }

  function drawRunner(item, run) {
    const count = part("count", item);
    const ended = run.absent ? count.dataset.absent : count.dataset.done;
    // In a called round most of the field holds the frontier, and only the last few are pointed at.
    const awaited = run.playing && !run.away && run.placed === live.frontier;
    const mark = run.away ? count.dataset.away : awaited ? "" : "✓";
    drawName(item, run);
    setText(count, run.playing ? (live.called ? mark : run.placed) : ended);
    setText(part("points", item), run.score);
    part("bar", item).style.setProperty("--share", run.placed / PILE_SIZE);
    item.classList.toggle("is-done", !run.playing);
    item.classList.toggle("is-slowest", awaited && (!live.called || live.slowestCount === live.slowest.length));
    item.classList.toggle("is-away", run.away);
    item.classList.toggle("is-me", run.duel === mine);
  }

  function drawName(item, { name, kind }) {
    const target = part("name", item);
    if (target.dataset.name === `${kind} ${name}`) return;
    target.dataset.name = `${kind} ${name}`;
    const badge = find(`[data-badge="${kind}"]`, root)?.content.cloneNode(true);
    target.replaceChildren(element("span", "truncate", name), badge ?? "");
  }

  function drawSlowest() {
    const { slowest, slowestCount: n } = live;
    const { named, many } = part("slowest").dataset;
    setText(part("slowest"), n ? fill(n > slowest.length ? many : named, { n, names: names.format(slowest) }) : "");
  }

  return { follow, show };
}
