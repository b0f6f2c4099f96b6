// A player who ends their run at the entry's own address goes back to the tournament.

import { find } from "../table/dom.js";
import { myRun } from "../table/state.js";
import { markSummoned } from "./summoned.js";

const LINGER_MS = 1500;

let played = false;

document.addEventListener("duel", ({ detail: duel }) => {
  const state = myRun(duel)?.state;
  if (state === "playing") markSummoned(duel.round);
  else if (played) setTimeout(() => location.assign(find("[data-way-back]").href), LINGER_MS);
  played = state === "playing";
});
