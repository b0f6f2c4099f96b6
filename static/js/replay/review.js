// The house's review of a finished duel: asking for it, and its summary.

import { api, reasonFor } from "../table/api.js";
import { element, find, pause } from "../table/dom.js";
import { flash, pointsText, text } from "../table/words.js";

const POLL_MS = 1500;
const COSTLIEST = 3;

/** Calls `onShow` with the reviewed runs by seat, or with null when the heat map is put away. */
export function bindReview(duel, onShow) {
  const button = find("[data-review]");
  const label = find("span", button);
  const invitation = label.textContent;
  let runs = null;

  async function load() {
    button.ariaDisabled = "true";
    label.textContent = button.dataset.busy;
    try {
      let review;
      while (!(review = await api(`duels/${duel.id}/review`))) await pause(POLL_MS);
      drawSummary(review);
      runs = Object.fromEntries(review.runs.map((run) => [run.seat, run]));
    } catch (error) {
      flash(reasonFor(error));
    }
    button.ariaDisabled = null;
    label.textContent = runs ? button.dataset.ready : invitation;
  }

  button.addEventListener("click", async () => {
    if (button.ariaDisabled) return;
    if (!runs) await load();
    if (!runs) return;
    const shown = button.ariaPressed !== "true";
    button.ariaPressed = shown;
    onShow(shown ? runs : null);
  });
}

export function costliest({ moves }) {
  return moves.filter((move) => Math.round(move.loss)).sort((a, b) => b.loss - a.loss).slice(0, COSTLIEST);
}

function drawSummary({ runs, house_score: houseScore }) {
  for (const run of runs) {
    const summary = find(`[data-review-seat="${run.seat}"]`);
    if (!summary) continue;
    find("[data-loss]", summary).textContent = Math.round(run.loss);
    find("[data-costliest]", summary).replaceChildren(...costliest(run).map(costlyItem));
  }
  find("[data-house-score]").textContent = pointsText(houseScore);
  find("[data-unreviewed]").hidden = true;
  find("[data-reviewed]").hidden = false;
}

function costlyItem({ n, cell, best, loss }) {
  const link = element("a", "", text("costly", { n: n + 1, cell, best }));
  link.href = `#move-${n + 1}`;
  return element("li", "", link, " ", element("b", "bad number", `−${Math.round(loss)}`));
}
