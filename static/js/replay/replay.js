// The replay of a finished duel: both runs in step, card by card.

import { cardElement, find, findAll, isGameKey, onClick, setText } from "../table/dom.js";
import { land } from "../table/effects.js";
import { bindArrows } from "../table/keyboard.js";
import { sound } from "../table/sound.js";
import { cardName, language, say, text } from "../table/words.js";
import { drawChart } from "./chart.js";
import { drawFrame } from "./frame.js";
import { bindReview, costliest } from "./review.js";

const CARD_MS = 900;
const SPEEDS = [1, 2, 4, 0.5];
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };

export function startReplay(duel) {
  const { runs } = duel;
  const longest = runs.reduce((a, b) => (b.moves.length > a.moves.length ? b : a)).moves;
  const total = longest.length;
  if (!total) return;
  const [scrubber, playButton, moveLink] = ["scrubber", "play", "move-link"].map((name) => find(`[data-${name}]`));
  const address = moveLink.dataset.copy;
  const sections = findAll(".replay-run");
  const moveCursor = drawChart(find("[data-chart]"), runs, total, seek);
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
      const caption = drawFrame(sections[run.seat], run, placed, review?.[run.seat]?.moves[placed - 1]);
      return text("named", { name: run.player, text: `${run.moves[placed - 1]?.cell ?? ""} ${caption}` });
    });
    const heading = card ? `${position}, ${cardName(card)}` : position;
    setText(find("[data-position]"), position);
    find("[data-replay-card]").replaceChildren(card ? cardElement(card) : "");
    scrubber.value = placed;
    scrubber.ariaValueText = heading;
    moveLink.dataset.copy = `${address}#move-${placed}`;
    moveCursor(placed);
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

  function followAddress() {
    const asked = location.hash.match(/^#move-(\d+)$/);
    if (asked) seek(Number(asked[1]));
  }

  playButton.addEventListener("click", togglePlaying);
  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
  onClick("[data-go]", ({ dataset }) => say(seek(targets[dataset.go]())));
  onClick("[data-speed]", (button) => {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    button.lastElementChild.textContent = `${speed.toLocaleString(language)}×`;
  });
  onClick("[data-costliest] a", () => find(".replay").scrollIntoView({ block: "nearest" }));
  addEventListener("hashchange", followAddress);
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !isGameKey(event)) return;
    if (KEYS[event.key]) say(seek(targets[KEYS[event.key]]()));
    else if (event.key === " " && !event.target.closest("a, button, input")) togglePlaying();
    else return;
    event.preventDefault();
  });
  for (const board of findAll("[data-board]")) {
    bindArrows(board);
    // A click leaves the arrows to the replay. Tab into a grid, and they read its cells.
    board.addEventListener("mousedown", (event) => event.preventDefault());
  }
  bindReview(duel, (reviewed) => {
    review = reviewed;
    // The last card seldom has a lesson, so the review opens on the costliest one.
    const [worst] = reviewed && placed === total ? costliest(reviewed[duel.my_seat ?? 0] ?? { moves: [] }) : [];
    say(worst ? seek(worst.n + 1) : draw());
  });

  scrubber.max = total;
  draw();
  followAddress();
}
