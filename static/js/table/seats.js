// The two players: how far each has got, what they said, and the state of the connection.

import { clockText } from "./clock.js";
import { element, find, setText } from "./dom.js";
import { opponentRun, PILE_SIZE, scoreAfter } from "./state.js";
import { nameOf, pointsText, text, words } from "./words.js";

function stateText(run) {
  if (run.state === "done" && run.score !== null) return pointsText(run.score);
  return text(run.state, { n: run.placed });
}

export function drawSeats(runs, clocks) {
  for (const run of runs) {
    const seat = find(`.seat[data-seat="${run.seat}"]`);
    if (!seat) continue;
    seat.style.setProperty("--progress", `${(100 * run.placed) / PILE_SIZE}%`);
    setText(find("[data-state]", seat), stateText(run));
    setText(find("[data-time]", seat), clocks[run.seat].isRunning() && run.placed < PILE_SIZE ? clockText(clocks[run.seat].left()) : "");
  }
}

export function drawPhrases({ runs }) {
  for (const { seat, phrase } of runs) {
    const bubble = find(`[data-seat="${seat}"] [data-phrase]`);
    if (bubble) setText(bubble, words.phrases[phrase] ?? "");
  }
}

/** The one line that a phone has room for. */
export function drawNews({ duel, connection, watchers }, watched, remark) {
  const other = opponentRun(duel);
  let news = duel.runs.length < 2 ? text("noOpponent") : find("#table-title").textContent;
  if (duel.round) news = text("alone");
  if (other) news = duel.house ? nameOf(other) : `${stateText(other)} · ${other.player}`;
  if (watched) news = text("watching", { name: nameOf(watched) });
  setText(find("[data-news]"), remark ?? news);
  const light = find("[data-connection]");
  light.dataset.connection = connection;
  setText(light, text(connection));
  setText(find("[data-watchers]"), watchers ? text("watchers", { n: watchers }) : "");
}

/** My own score at the card that the watched run has reached. */
export function drawGap(mine, watched) {
  const gap = find("[data-gap]");
  if (!mine || !watched) return gap.replaceChildren();
  const score = scoreAfter(mine.moves, watched.placed);
  const lead = score - watched.score;
  const [key, tone] = lead > 0 ? ["ahead", "good"] : lead < 0 ? ["behind", "bad"] : ["level", "muted"];
  gap.replaceChildren(element("span", "", text("yours", { score })), element("span", tone, text(key, { n: Math.abs(lead) })));
}
