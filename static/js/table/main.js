// The table page: a live duel, which turns into its result and replay without a reload.

import { find, readJson } from "./dom.js";
import { createLink } from "./link.js";
import { startLive } from "./live.js";
import { fetchParts, prepare, renewParts } from "./parts.js";
import { drawPhrases } from "./seats.js";
import { bindInvitation, bindNameCompletion, bindPhrases, bindSharing } from "./social.js";
import { sound } from "./sound.js";
import { startReplay } from "../replay/replay.js";
import { say, text, words } from "./words.js";

const RELOAD_MS = 5000;
const OFFER_CHECK_MS = 5000;

let duel = readJson("duel");
let live = null;
let link = null;

/** Everything that the server's parts are worded from. */
function outline({ state, invited, rated, rematch, runs }) {
  return JSON.stringify([state, invited, rated, rematch, runs.map((run) => [run.player, run.state])]);
}

function onChange() {
  const before = duel;
  duel = link.duel;
  // The parts of a finished duel would give away the result of a run still being shown.
  if (outline(duel) !== outline(before) && (duel.state !== "over" || find("[data-finished]"))) {
    renewParts().then(draw);
  }
  if (duel.runs.length > before.runs.length) welcome(duel.runs[1]);
  for (const run of duel.runs) {
    if (run.phrase && run.phrase !== before.runs[run.seat]?.phrase) hearPhrase(run);
  }
  draw();
}

// Signed in, signed out or seated from another tab. A reload that did not help is not repeated.
function onStranger() {
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (!reloaded || performance.now() > RELOAD_MS) location.reload();
}

function draw() {
  live?.render();
  drawPhrases(duel);
}

function welcome({ player }) {
  find("#invite")?.close();
  const title = text("versus", { first: duel.runs[0].player, second: player });
  document.title = document.title.replace(/^(\(\d+\+?\) )?.*?(?= · )/, (_, count = "") => count + title);
  say(text("seated", { name: player }));
  if (duel.runs[duel.my_seat]?.state !== "playing") sound.notice();
}

function hearPhrase({ player, phrase }) {
  const sentence = text("named", { name: player, text: words.phrases[phrase] });
  live?.remark(sentence);
  say(sentence);
}

async function showResult() {
  const finished = await fetchParts();
  for (const dialog of document.querySelectorAll("main dialog[open]")) dialog.close();
  find("[data-view]").replaceChildren(...finished.children);
  find("[data-flash]").replaceChildren();
  scrollTo(0, 0);
  find("h1").focus();
  drawPhrases(duel);
  startReplay(duel);
  if (duel.my_seat === null) link.close();
  else if (duel.winner_seat !== null) sound.end(duel.winner_seat === duel.my_seat);
}

prepare(document);
bindSharing();
bindNameCompletion();

// The players of a finished duel stay connected, for a last word and a rematch.
if (duel.state !== "over" || (duel.my_seat !== null && duel.runs.length === 2 && !duel.house)) {
  link = createLink(duel, { onChange, onStranger, onRefusal: (reason) => live?.refuse(reason) });
  bindPhrases(link);
  bindInvitation(link);
  // What becomes of an offer is news of the new table, which this socket does not carry.
  setInterval(() => {
    if (!document.hidden && find('[data-rematch="open"]')) renewParts();
  }, OFFER_CHECK_MS);
}
if (duel.state === "over") startReplay(duel);
else live = startLive(link, showResult);
draw();
