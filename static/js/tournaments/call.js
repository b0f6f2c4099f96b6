// On any other page, an entrant sees the countdown and is then taken to their table. Never over a run.

import { find, findAll } from "../table/dom.js";
import { markCalled, wasCalled } from "./called.js";
import { follow } from "./follow.js";

const LOOK_MS = 250;
// The end of a run is left on the screen for a moment.
const AFTER_RUN_MS = 2500;

let runSeenAt = -Infinity;

for (const root of findAll("[data-call]")) follow(root.dataset.call, "call", root, {});

function isTyping() {
  const field = document.activeElement;
  return field.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])") && field.value !== "";
}

setInterval(() => {
  const inRun = Boolean(find('[data-phase="playing"]'));
  find(".calls").hidden = inRun;
  if (inRun) runSeenAt = performance.now();
  if (document.hidden || isTyping() || performance.now() - runSeenAt < AFTER_RUN_MS) return;
  for (const call of findAll(".call")) {
    const countdown = find("[data-countdown]", call);
    if (wasCalled(call.dataset.round) || (countdown && !countdown.matches(".is-imminent"))) continue;
    markCalled(call.dataset.round);
    return location.assign(find("a", call).href);
  }
}, LOOK_MS);
