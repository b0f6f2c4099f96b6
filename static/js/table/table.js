// A table in a page: one duel, shown in one view after another with no reload.
//
// A page mounts it by including table/duel_assets.html in its head and table/mount.html in its
// body, whose class is `at-table`. Its own script may then call:
//
//   showTable(id)  puts that duel on the table, in place of any other, and resolves once it is there
//   hideTable()    stops the table and empties it
//
// `document` gets CustomEvent("duel", { detail: duel }) whenever the table takes in a duel.
// The server chooses the view, and names it in [data-view]: "stage" has a grid to play on or to
// watch, "debrief" is my own ended run, "result" the duel's, and "compared" two runs side by side.

import { find, findAll, readJson, shield } from "./dom.js";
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

let current = null;

export function startTable() {
  bindSharing();
  if (find("[data-view]")) current ??= follow(performance.getEntriesByType("navigation")[0]?.responseStart ?? 0);
  loadTheRest();
}

export async function showTable(id) {
  if (current?.id === id) return current.ready;
  current?.stop();
  const ready = fetchTable(id).then((heardAt) => {
    if (!heardAt) return;
    if (location.pathname.startsWith("/duels/")) history.replaceState(null, "", `/duels/${id}/`);
    scrollTo(0, 0);
    current = follow(heardAt);
  });
  current = { id, ready, stop() {} };
  return ready;
}

export function hideTable() {
  current?.stop();
  current = null;
  fetchTable(null);
  find("[data-table]").replaceChildren();
}

/** What decides the view, once the stage has been left. */
const chapter = (duel) => JSON.stringify([duel.state === "over", Boolean(duel.seed), Boolean(watchedRun(duel))]);

/** Everything that the server's parts are worded from. */
function outline(duel) {
  const players = duel.runs.map((run) => [run.player, run.active]);
  const awaitsHouse = Boolean(duel.house) && myRun(duel)?.state === "done";
  return JSON.stringify([duel.state, duel.invited, duel.rated, duel.rematch, players, awaitsHouse]);
}

/** The players of a finished duel stay connected, for a last word and a rematch. */
const hasNews = (duel) => !duel.seed || (duel.my_seat !== null && duel.runs.length === 2 && !duel.house);

// Signed in, signed out or seated from another tab. A reload that did not help is not repeated.
function onStranger() {
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (!reloaded || performance.now() > RELOAD_MS) location.reload();
}

/** Starts the view that is on the table, which the server sent at `heardAt`, and the next ones. */
function follow(heardAt) {
  const viewName = () => find("[data-view]").dataset.view;
  const whole = new AbortController();
  let duel = readJson("duel");
  let worded = duel; // as the server last worded it
  let view = null; // aborted when the view is left
  let live = null;
  let link = null;

  function startView() {
    view = new AbortController();
    prepare();
    live = viewName() === "stage" ? startLive(link, changeView, view.signal) : null;
    if (!live) replay(worded, view.signal);
  }

  async function changeView() {
    const wasLive = Boolean(live);
    view.abort();
    live = null;
    if (!(await fetchTable(duel.id)) || whole.signal.aborted) return;
    worded = readJson("duel");
    // The server may be ahead of the socket.
    if (chapter(worded) !== chapter(duel)) link.hear({ ...worded, type: "duel" });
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
    if (find("[data-best]")) sound.end(true);
    else if (duel.my_seat !== null && duel.winner_seat !== null) sound.end(duel.winner_seat === duel.my_seat);
  }

  function onChange() {
    if (whole.signal.aborted) return;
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
    worded = { ...duel };
    renewParts(duel.id).then((renewed) => renewed && draw());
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

  // What becomes of a rematch is news of the new table, which this socket does not carry.
  function followRematch() {
    const timer = setInterval(() => !document.hidden && find('[data-rematch="open"]') && renew(), OFFER_CHECK_MS);
    document.addEventListener("inbox", () => duel.rematch && renew(), { signal: whole.signal });
    whole.signal.addEventListener("abort", () => clearInterval(timer));
  }

  if (viewName() === "stage" || (viewName() !== "compared" && hasNews(duel))) {
    link = createLink(duel, { heardAt, onChange, onStranger, onRefusal: (reason) => live?.refuse(reason) });
    bindPhrases(link, whole.signal);
    bindInvitation(link, whole.signal);
    followRematch();
  }
  startView();
  draw();
  announce();

  return {
    id: duel.id,
    stop() {
      whole.abort();
      view.abort();
      link?.close();
      for (const dialog of findAll("[data-table] dialog[open]")) dialog.close();
    },
  };
}

async function replay(duel, signal) {
  // A browser remembers a module that it failed to fetch, until the page is loaded again.
  const loaded = await import("../replay/replay.js").catch(onStranger);
  if (!signal.aborted) loaded?.startReplay(duel, signal);
}
