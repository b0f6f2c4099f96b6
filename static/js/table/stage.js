// The pile, clock, score, grid and log of one run. It is told what to show, and works out from
// the difference what to animate, sound and say.
//
// Any page may have one. Its template extends table/stage.html, with games.pages.stage.context(),
// and includes the card sprite and table/assets.html, voice.html and intro.html. Its script calls
// createStage() once, then show() and showTime() for each state of a run, or of one run after
// another. To play a duel there, give createLink() the duel, and send `onPlace`'s cell through it.

import { cellOf, drawBoard } from "./board.js";
import { clockText } from "./clock.js";
import { cardElement, element, find, findAll, isOn, setAttribute, setText, shield } from "./dom.js";
import { bindClicks } from "./input.js";
import { bindKeys, cursorOf } from "./keyboard.js";
import { sound } from "./sound.js";
import { missedCells, PILE_SIZE } from "./state.js";
import { cardName, figuresText, flash, moveText, nameOf, pointsText, say, text } from "./words.js";

const LOW_SECONDS = 30;
const TICKING_SECONDS = 5;
const SPOKEN_SECONDS = [240, 180, 120, 60, LOW_SECONDS, 10];
const CALL_LOW_SECONDS = 3;
// A tap this soon after a call was meant for the card before, all the more if that was missed.
const CALL_ECHO_MS = 250;
const MISSED_ECHO_MS = 600;

// A run can be played without these, so Start does not wait for them.
const optional = (loading) => loading.catch(() => null);
const awake = optional(import("./awake.js"));
const drag = optional(import("./drag.js"));
let effects = null;
optional(import("./effects.js")).then((loaded) => (effects = loaded));

const stayAwake = (reason, wanted) => awake.then((loaded) => loaded?.stayAwake(reason, wanted));

/** `signal`, if given, is aborted when the stage leaves the page. */
export function createStage(root, onPlace, signal) {
  const part = (name) => find(`[data-${name}]`, root);
  const [board, top, score, clock] = ["board", "top", "score", "clock"].map(part);
  const scoreLabel = part("scorer").textContent;
  let view = null;
  let seconds = null;
  let opensAt = 0;

  const isPlaying = () => Boolean(view?.playing) && root.isConnected;
  const isOpen = () => !view.call || (Boolean(view.run.card) && !view.run.away && seconds > 0 && performance.now() >= opensAt);
  const canPlace = () => isPlaying() && isOpen() && !view.pending && Boolean(view.run.card);
  const isOneTap = () => view.oneTap || isOn("singleTap");
  const controls = { isPlaying, isOneTap, canPlace, place, tell };
  const unmark = bindClicks(board, { ...controls, isPlaying: () => isPlaying() && isOpen() }, signal);
  let letGo = null;
  drag.then((loaded) => (letGo = loaded?.bindDrag(top, board, controls)));
  const forgetColumn = bindKeys(board, controls, signal);
  document.addEventListener("close", afterDialog, { capture: true, signal });
  signal?.addEventListener("abort", rest);

  function afterDialog({ target }) {
    const prompt = part("prompt");
    if (prompt.hidden) return;
    shield(prompt);
    // Not on Start itself, which one Enter too many would press.
    if (target.id === "intro" && document.activeElement !== part("help")) prompt.focus({ preventScroll: true });
  }

  function forget() {
    unmark();
    letGo?.();
    forgetColumn();
  }

  function rest() {
    forget();
    stayAwake("run", false);
  }

  function place(cell) {
    if (!canPlace()) return false;
    if (view.run.board[cell]) {
      refuse(text("cellTaken"));
      return false;
    }
    unmark();
    onPlace(cell);
    return true;
  }

  function refuse(reason) {
    flash(reason);
    sound.refuse();
  }

  function tell() {
    const { card, score: points, placed } = view.run;
    const left = PILE_SIZE - placed;
    const time = seconds === null ? [] : [text("secondsLeft", { n: seconds })];
    const facts = [...time, pointsText(points), `${left} ${text("cardsLeft", { n: left })}`];
    say(`${card ? text("toPlace", { card: cardName(card) }) : ""} ${facts.join(", ")}.`);
  }

  /**
   * `next` is `{run, mine, playing, pending, advice, oneTap, call}`: `playing` while a card may be placed,
   * `pending` the cell where the face-up card lies until the server answers, and `oneTap` if one
   * tap places it whatever the settings. `call` is the duel's, in a called round.
   */
  function show(next) {
    const before = view?.run.seat === next.run.seat ? view : null;
    const { run, mine, playing, pending, advice, call } = (view = next);
    const faceUp = pending ? null : run.card;
    root.classList.toggle("is-playing", playing);
    board.dataset.board = mine ? "mine" : "theirs";
    board.ariaLabel = mine || !run.player ? text("myGrid") : text("theirGrid", { name: nameOf(run) });
    drawBoard(board, {
      cards: pending ? { ...run.board, [pending]: run.card } : run.board,
      last: pending ?? run.moves.at(-1)?.cell,
      missed: { ...missedCells(run.moves), [pending]: false },
      previews: playing && !pending ? run.previews : null,
      advice: pending ? null : advice,
    });
    drawPile(faceUp, PILE_SIZE - run.placed - (pending ? 1 : 0));
    setText(part("scorer"), mine || !run.player ? scoreLabel : nameOf(run));
    setText(score, run.score);
    if (before?.run.placed !== run.placed) drawLog(run.moves);
    if (playing) stayAwake("run", true);
    else rest();
    if (before) react(before, next);
    if (call) {
      if (playing && run.card && (before?.run.placed !== run.placed || !before.run.card)) hearCall(before);
    } else if (playing && faceUp && (!before?.playing || before.run.placed !== run.placed)) {
      say(text("toPlace", { card: cardName(faceUp) }));
    }
  }

  function hearCall(before) {
    const { card, placed, moves } = view.run;
    forget();
    if (before) opensAt = performance.now() + (moves.at(-1)?.missed ? MISSED_ECHO_MS : CALL_ECHO_MS);
    say(text("called", { n: placed + 1, card: cardName(card) }));
    effects?.turnOver(top.firstChild);
    sound.call();
  }

  function react(before, { run, pending, playing }) {
    const cardOn = (cell) => find(".card:not(.ghost)", cellOf(board, cell));
    if (run.placed === before.run.placed + 1) {
      const move = run.moves.at(-1);
      if (before.pending !== move.cell) {
        sound.place();
        if (cardOn(move.cell)) effects?.slideFrom(cardOn(move.cell), top.getBoundingClientRect());
      }
      if (move.missed && view.mine) flash(text("missed", { card: cardName(move.card), cell: move.cell }));
      if (move.lines.length) scored(move, { ...before.run.board, [move.cell]: move.card });
      // A run that is watched goes too fast to hear every card.
      if (view.mine || move.lines.length) say(moveText(move, run.score));
      effects?.turnOver(top.firstChild);
    } else if (pending && !before.pending) {
      // The player has moved on, so the last line's news makes way.
      effects?.clearCallout(board);
      sound.place();
      effects?.land(cardOn(pending));
    } else if (before.pending && !pending && top.firstChild) {
      effects?.slideFrom(top.firstChild, cellOf(board, before.pending).getBoundingClientRect());
    }
    if (playing && !before.playing && !find("dialog[open]")) cursorOf(board).focus({ preventScroll: true });
  }

  function scored(move, cards) {
    effects?.celebrate(board, move, cards, score);
    sound.score(move);
    for (const row of findAll("[data-figure]", root)) {
      if (!move.lines.some((line) => line.figure === row.dataset.figure)) continue;
      row.classList.add("is-scored");
      setTimeout(() => row.classList.remove("is-scored"), 1500);
    }
  }

  function drawPile(card, left) {
    if (top.dataset.currentCard !== (card ?? undefined)) {
      top.replaceChildren(...(card ? [cardElement(card)] : []));
      setAttribute(top, "data-current-card", card);
      setAttribute(top, "role", card && "img");
      setAttribute(top, "aria-label", card && text("toPlace", { card: cardName(card) }));
    }
    part("pile").classList.toggle("is-empty", left <= (card ? 1 : 0));
    setText(part("left"), left);
    setText(part("left-words"), text("cardsLeft", { n: left }));
  }

  function drawLog(moves) {
    const entry = (move) => [
      element("span", "", move.n + 1),
      element("span", "", figuresText(move)),
      element("b", "", move.points ? `+${move.points}` : "0"),
    ];
    const clears = moves.filter((move) => move.lines.length).reverse();
    part("log").replaceChildren(...clears.map((move) => element("li", "", ...entry(move))));
  }

  /** `ms` is null for a run with no clock. */
  function showTime(ms, running) {
    const before = seconds;
    seconds = ms === null ? null : Math.ceil(ms / 1000);
    setText(clock, ms === null ? "–" : clockText(ms));
    const timed = running && isPlaying();
    const toPlace = view?.call && view.run.card && !view.pending && !view.run.away;
    const low = view?.call ? toPlace && seconds <= Math.min(CALL_LOW_SECONDS, view.call.seconds / 2) : seconds <= LOW_SECONDS;
    clock.parentElement.classList.toggle("is-low", Boolean(running && low));
    root.classList.toggle("is-waiting", Boolean(view?.call) && !isOpen());
    root.classList.toggle("is-timed", timed);
    part("help").disabled = timed;
    if (!timed || !(seconds < before)) return;
    if (!view.call) warn(before);
    else if (low) sound.tick();
  }

  // A hidden tab skips seconds, so what counts is that a mark was passed.
  function warn(before) {
    const passed = (mark) => before > mark && seconds <= mark;
    if (SPOKEN_SECONDS.some(passed)) {
      say(seconds % 60 ? text("secondsLeft", { n: seconds }) : text("minutesLeft", { n: seconds / 60 }));
    }
    if (passed(LOW_SECONDS)) sound.warn();
    else if (seconds <= TICKING_SECONDS) sound.tick();
  }

  /** Lays the prompt over the grid, whose cells are then out of reach. */
  function showPrompt(shown) {
    if (shown && view && part("prompt").hidden) shield(part("prompt"));
    part("prompt").hidden = !shown;
    if (shown && board.contains(document.activeElement)) part("prompt").focus({ preventScroll: true });
    board.inert = shown || Boolean(view?.run.away);
  }

  return { show, showTime, showPrompt, refuse };
}
