// The replay of a run, or of two in step, card by card.

import { cardElement, find, findAll, isGameKey, onClick, setText } from "../table/dom.js";
import { land } from "../table/effects.js";
import { bindArrows } from "../table/keyboard.js";
import { sound } from "../table/sound.js";
import { judgedAt } from "../table/state.js";
import { cardName, language, nameOf, say, text } from "../table/words.js";
import { bindAdvice, drawReason } from "./advice.js";
import { drawChart } from "./chart.js";
import { drawFrame, makeRoom } from "./frame.js";
import { bindReview, costliest } from "./review.js";

const CARD_MS = 900;
const SPEEDS = [1, 2, 4, 0.5];
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };

export function startReplay(duel, signal) {
  if (!find("[data-scrubber]")) return;
  const sectionOf = (run) => find(`.replay-run[data-seat="${run.seat}"]`);
  const runs = duel.runs.filter(sectionOf);
  const longest = runs.reduce((a, b) => (b.moves.length > a.moves.length ? b : a)).moves;
  const total = longest.length;
  const [scrubber, playButton, moveLink] = ["scrubber", "play", "move-link"].map((name) => find(`[data-${name}]`));
  const fold = scrubber.closest("details");
  const address = moveLink?.dataset.copy;
  const moveCursor = drawChart(find("[data-chart]"), runs, total, seek, signal);
  let placed = total;
  let speed = SPEEDS[0];
  let timer = null;
  let addressTimer;
  let review = null;

  const movesHere = () => runs.map((run) => run.moves[placed - 1]).filter(Boolean);
  const targets = { first: () => 0, previous: () => placed - 1, next: () => placed + 1, last: () => total };

  /** Returns the position in words. */
  function draw() {
    const card = longest[placed - 1]?.card;
    const position = text("position", { n: placed, total });
    const captions = runs.map((run) => {
      const caption = drawFrame(sectionOf(run), run, placed, judgedAt(review?.[run.seat]?.moves, placed));
      return text("named", { name: nameOf(run), text: `${run.moves[placed - 1]?.cell ?? ""} ${caption}` });
    });
    const heading = card ? `${position}, ${cardName(card)}` : position;
    setText(find("[data-position]"), position);
    find("[data-replay-card]").replaceChildren(card ? cardElement(card) : "");
    scrubber.value = placed;
    scrubber.ariaValueText = heading;
    if (moveLink) moveLink.dataset.copy = `${address}#move-${placed}`;
    moveCursor(placed);
    if (find("[data-advice]")) drawReason(judgedAt(review?.[duel.my_seat].moves, placed)?.why);
    document.dispatchEvent(new CustomEvent("replay", { detail: { placed } }));
    return `${heading}. ${captions.join(" ")}`;
  }

  function go(target) {
    placed = Math.max(0, Math.min(total, target));
    // Safari refuses a page that rewrites its address as fast as a scrubber moves.
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", `#move-${placed}`), 300);
    return draw();
  }

  function seek(target) {
    setPlaying(false);
    return go(target);
  }

  function setPlaying(playing) {
    clearTimeout(timer);
    timer = playing ? setTimeout(advance, 300) : null;
    playButton.classList.toggle("is-on", playing);
    playButton.ariaLabel = playButton.dataset[playing ? "pause" : "play"];
  }

  function advance() {
    go(placed + 1);
    findAll(".is-last > .card").forEach(land);
    const best = movesHere().reduce((a, b) => (b.points > a.points ? b : a));
    if (best.points) sound.score(best);
    else sound.place();
    if (placed === total) setPlaying(false);
    else timer = setTimeout(advance, ((best.points ? 2 : 1) * CARD_MS) / speed);
  }

  function togglePlaying() {
    if (placed === total) go(0);
    setPlaying(timer === null);
  }

  function showReview(reviewed) {
    review = reviewed;
    for (const run of runs) makeRoom(sectionOf(run), run, review?.[run.seat]?.moves);
    // The last card seldom has a lesson, so the review opens on the costliest one.
    const atRest = placed === total && !location.hash;
    const [worst] = reviewed && atRest ? costliest(reviewed[duel.my_seat ?? 0] ?? { moves: [] }) : [];
    say(worst ? seek(worst.n + 1) : draw());
  }

  function showCard(target) {
    say(seek(target));
    find(".replay").scrollIntoView({ block: "start" });
    scrubber.focus({ preventScroll: true });
  }

  function followAddress() {
    const asked = location.hash.match(/^#move-(\d+)$/);
    if (!asked) return;
    if (fold) fold.open = true;
    seek(Number(asked[1]));
  }

  playButton.addEventListener("click", togglePlaying);
  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
  onClick("[data-go]", ({ dataset }) => say(seek(targets[dataset.go]())), signal);
  onClick("[data-speed]", (button) => {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    button.lastElementChild.textContent = `${speed.toLocaleString(language)}×`;
  }, signal);
  fold?.addEventListener("toggle", () => fold.open || setPlaying(false));
  addEventListener("hashchange", followAddress, { signal });
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !isGameKey(event) || fold?.open === false) return;
    if (KEYS[event.key]) say(seek(targets[KEYS[event.key]]()));
    else if (event.key === " " && !event.target.closest("a, button, input, summary")) togglePlaying();
    else return;
    event.preventDefault();
  }, { signal });
  signal.addEventListener("abort", () => [timer, addressTimer].forEach(clearTimeout));
  for (const board of findAll("[data-board]")) {
    bindArrows(board);
    // A click leaves the arrows to the replay. Tab into a grid, and they read its cells.
    board.addEventListener("mousedown", (event) => event.preventDefault());
  }
  if (find("[data-review]")) bindReview(duel, showReview, signal);
  if (find("[data-advice]")) bindAdvice(duel, { onShow: showReview, onSeek: showCard }, signal);

  scrubber.max = total;
  for (const run of runs) makeRoom(sectionOf(run), run);
  draw();
  followAddress();
}
