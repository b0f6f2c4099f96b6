// On any other page, an entrant sees the countdown and is then taken to their table. Never over a run.

import { find, findAll } from "../table/dom.js";
import { markSummoned, wasSummoned } from "./summoned.js";
import { follow } from "./follow.js";

const LOOK_MS = 250;
// The end of a run is left on the screen for a moment.
const AFTER_RUN_MS = 2500;

let runSeenAt = -Infinity;

for (const root of findAll("[data-summons]")) follow(root.dataset.summons, "summons", root, {});

function isTyping() {
  const field = document.activeElement;
  return field.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])") && field.value !== "";
}

setInterval(() => {
  const inRun = Boolean(find('[data-phase="playing"]'));
  find(".summonses").hidden = inRun;
  if (inRun) runSeenAt = performance.now();
  if (document.hidden || isTyping() || performance.now() - runSeenAt < AFTER_RUN_MS) return;
  for (const summons of findAll(".summons")) {
    const countdown = find("[data-countdown]", summons);
    if (wasSummoned(summons.dataset.round) || (countdown && !countdown.matches(".is-imminent"))) continue;
    markSummoned(summons.dataset.round);
    return location.assign(find("a", summons).href);
  }
}, LOOK_MS);
