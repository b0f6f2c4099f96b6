// The table page: one duel, shown in one view after another with no reload.
//
// The server chooses the view, and names it in [data-view]: "stage" has a grid to play on or to
// watch, "debrief" is my own ended run, "result" the duel's, and "compared" two runs side by side.
// `document` gets CustomEvent("duel", { detail: duel }) whenever the table takes in a duel.

import { find, readJson, shield } from "./dom.js";
import { createLink } from "./link.js";
import { startLive } from "./live.js";
import { fetchTable, loadTheRest, prepare, renewParts } from "./parts.js";
import { drawPhrases } from "./seats.js";
import { bindInvitation, bindPhrases, bindSharing } from "./social.js";
import { sound } from "./sound.js";
import { myRun, watchedRun } from "./state.js";
import { nameOf, say, text, words } from "./words.js";

const RELOAD_MS = 5000;
const OFFER_CHECK_MS = 10000;

let duel = readJson("duel");
let worded = duel; // as the server last worded it
let view = null; // aborted when the view is left
let live = null;
let link = null;

const viewName = () => find("[data-view]").dataset.view;

/** What decides the view, once the stage has been left. */
const chapter = (told) => JSON.stringify([told.state === "over", Boolean(told.seed), Boolean(watchedRun(told)), Boolean(told.round && told.runs[0].moves)]);

/** Everything that the server's parts are worded from. */
function outline(told) {
  const players = told.runs.map((run) => [run.player, run.active]);
  const awaitsHouse = Boolean(told.house) && myRun(told)?.state === "done";
  return JSON.stringify([told.state, told.invited, told.rated, told.rematch, players, awaitsHouse]);
}

/** The players of a finished duel stay connected, for a last word and a rematch. */
const hasNews = (told) => !told.seed || (told.my_seat !== null && told.runs.length === 2 && !told.house);

// A reload that did not help is not repeated.
function reload() {
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (!reloaded || performance.now() > RELOAD_MS) location.reload();
}

function startView() {
  view = new AbortController();
  prepare();
  live = viewName() === "stage" ? startLive(link, changeView, view.signal) : null;
  if (!live) replay(worded, view.signal);
}

async function replay(told, signal) {
  // A browser remembers a module that it failed to fetch, until the page is loaded again.
  const loaded = await import("../replay/replay.js").catch(reload);
  if (!signal.aborted) loaded?.startReplay(told, signal);
}

async function changeView() {
  const wasLive = Boolean(live);
  view.abort();
  live = null;
  await fetchTable();
  worded = readJson("duel");
  // The server may be ahead of the socket, or take the viewer for someone else.
  if (chapter(worded) !== chapter(duel) || worded.my_seat !== duel.my_seat) link.hear({ ...worded, type: "duel" });
  if (worded.my_seat !== duel.my_seat) return;
  startView();
  if (wasLive || live) arrive();
  if (!hasNews(worded)) link.close();
  draw();
}

function arrive() {
  find("[data-flash]").replaceChildren();
  scrollTo(0, 0);
  if (live) return;
  shield(find("[data-view]"));
  find("[data-view] h1").focus({ preventScroll: true });
  if (duel.my_seat !== null && duel.winner_seat !== null) sound.end(duel.winner_seat === duel.my_seat);
  else if (find("[data-best]")) sound.end(true);
}

function onChange() {
  const before = duel;
  duel = link.duel;
  if (duel.runs.length > before.runs.length) welcome(duel.runs[1]);
  for (const run of duel.runs) {
    if (run.phrase && run.phrase !== before.runs[run.seat]?.phrase) hearPhrase(run);
  }
  draw();
  if (duel !== before) announce();
}

function draw() {
  live?.render();
  if (view.signal.aborted) return;
  drawPhrases(duel);
  if (!live && chapter(duel) !== chapter(worded)) changeView();
  // The parts of a finished duel would give away the result of a run still being shown.
  else if (outline(duel) !== outline(worded) && !(live && duel.state === "over")) renew();
}

function renew() {
  if (view.signal.aborted) return;
  worded = duel;
  renewParts().then(draw);
}

function announce() {
  document.dispatchEvent(new CustomEvent("duel", { detail: duel }));
}

function welcome(run) {
  find("#invite")?.close();
  say(text("seated", { name: nameOf(run) }));
  if (myRun(duel)?.state !== "playing") sound.notice();
}

function hearPhrase(run) {
  const sentence = text("named", { name: nameOf(run), text: words.phrases[run.phrase] });
  live?.remark(sentence);
  say(sentence);
}

bindSharing();
if (viewName() === "stage" || (viewName() !== "compared" && hasNews(duel))) {
  // A stranger has signed in, signed out or taken the seat from another tab.
  link = createLink(duel, { onChange, onStranger: reload, onRefusal: (reason) => live?.refuse(reason) });
  bindPhrases(link);
  bindInvitation(link);
  // What becomes of a rematch is news of the new table, which this socket does not carry.
  document.addEventListener("inbox", () => duel.rematch && renew());
  setInterval(() => !document.hidden && find('[data-rematch="open"]') && renew(), OFFER_CHECK_MS);
}
startView();
draw();
announce();
loadTheRest();
