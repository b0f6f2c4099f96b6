// What follows a run in practice: its debrief, and its rank on a past daily deal.

import { reasonFor } from "../table/api.js";
import { find, onClick } from "../table/dom.js";
import { say } from "../table/words.js";
import { fetchFragment } from "./fragments.js";

export function createEnding() {
  const section = find("[data-ending]");
  const [coming, failed, debrief] = ["coming", "failed", "debrief"].map((name) => find(`[data-${name}]`, section));
  const rank = find("[data-day-rank]");
  // The addresses of what is shown or on its way. An answer for any others comes too late.
  let asked = null;

  async function load(wanted) {
    asked = wanted;
    section.hidden = !wanted;
    [coming.hidden, failed.hidden] = [false, true];
    debrief.replaceChildren();
    rank.replaceChildren();
    if (!wanted) return;
    if (wanted.rank) loadRank(wanted);
    try {
      const markup = await fetchFragment(wanted.debrief);
      if (asked !== wanted) return;
      debrief.innerHTML = markup;
      say(find("[data-sentence]", debrief).textContent);
    } catch (error) {
      if (asked !== wanted) return;
      find("p", failed).textContent = reasonFor(error);
      failed.hidden = false;
    }
    coming.hidden = true;
  }

  async function loadRank(wanted) {
    const markup = await fetchFragment(wanted.rank).catch(() => "");
    if (asked === wanted) rank.innerHTML = markup;
  }

  function show({ seed, duel, cells, before, rank: day }, score) {
    const query = new URLSearchParams({ ...(seed ? { seed } : { duel }), cells: cells.join(""), before: before ?? "" });
    const address = `${debrief.dataset.debrief}?${query}`;
    if (asked?.debrief !== address) load({ debrief: address, rank: day && `${day}?score=${score}` });
  }

  onClick("[data-ask-again]", () => load({ ...asked }));
  return { show, hide: () => asked && load(null) };
}
