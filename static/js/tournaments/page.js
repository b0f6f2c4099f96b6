// A tournament's page. It shows the table while the viewer has a run, and the hall otherwise.

import { stayAwake } from "../table/awake.js";
import { find, findAll, readJson, setText } from "../table/dom.js";
import { createIntro } from "../table/intro.js";
import { createBroadcast } from "./broadcast.js";
import { follow } from "./follow.js";
import { markSummoned } from "./summoned.js";
import { createTable } from "./table.js";

const start = readJson("tournament");
const hall = find("[data-hall]");
const intro = createIntro();
const broadcast = createBroadcast(find("[data-broadcast]"), () => now());
const table = createTable(draw);
let facts = start.facts;
let atTable = false;
let introOffered = false;

const { now } = follow(start.id, "page", find("main"), {
  now: start.now,
  onFacts(told) {
    facts = told;
    draw();
  },
  onMessage(message) {
    if (message.type === "live") broadcast.show(message);
    if (message.type === "entry") sit(message.duel, performance.now() - (now() - message.now), message.field);
  },
});

function sit(duel, heardAt, field) {
  markSummoned(duel.round);
  table.sit(duel, { heardAt, field });
}

function draw() {
  if (table.isShown() !== atTable) changeRoom();
  hall.dataset.hall = facts.phase;
  find("[data-enter]").hidden = !facts.mayEnter;
  broadcast.follow(facts.round, table.entryId());
  for (const row of findAll(`[data-entrant="${facts.entrant}"]`)) row.classList.add("is-me");
  const score = table.scoreIn(facts.round);
  find("[data-my-score]").hidden = score === null;
  setText(find("[data-my-score] b"), score ?? "");
  find("[data-my-absence]").hidden = !(facts.entered && table.wasAbsentIn(facts.round));
  stayAwake("tournament", facts.entered);
  if (facts.entered && !atTable && !introOffered) {
    introOffered = true;
    intro.offer();
  }
}

function changeRoom() {
  atTable = table.isShown();
  hall.hidden = atTable;
  find("[data-run]").hidden = !atTable;
  document.body.classList.toggle("at-table", atTable);
  for (const dialog of findAll("dialog[open]")) dialog.close();
  for (const toast of findAll(".toast")) toast.remove();
  scrollTo(0, 0);
  if (!atTable) find("h1", hall).focus({ preventScroll: true });
}

// The first click of two on Start or Hold may have put another button in its place.
hall.addEventListener("click", (event) => event.detail > 1 && event.target.closest("[form]") && event.preventDefault());

if (start.entry) sit(start.entry);
draw();
