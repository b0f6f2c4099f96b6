// The house's review of a finished duel: asking for it, its summary, and each move's reason.

import { fetchFragment } from "../coach/fragments.js";
import { lightLines } from "../coach/lines.js";
import { read, write } from "../coach/storage.js";
import { api, reasonFor } from "../table/api.js";
import { find, findAll, onClick, pause, setText } from "../table/dom.js";
import { judgedAt } from "../table/state.js";
import { flash } from "../table/words.js";

const POLL_MS = 700;
const COSTLIEST = 3;

/** Calls `onShow` with the reviewed runs by seat, or with null when the heat map is put away. */
export function bindReview(duel, onShow, signal) {
  const button = find("[data-review]");
  const label = find("span", button);
  const invitation = label.textContent;
  const [panel, summary, note] = ["review-panel", "review-summary", "replay-note"].map((name) => find(`[data-${name}]`));
  let runs = null;
  let shown = false;

  async function load() {
    const askers = [button, ...findAll("[data-ask-review]")];
    for (const asker of askers) asker.ariaDisabled = "true";
    label.textContent = button.dataset.busy;
    try {
      let review;
      while (!(review = await api(`duels/${duel.id}/review`))) await pause(POLL_MS);
      summary.innerHTML = await fetchFragment(summary.dataset.reviewSummary);
      runs = Object.fromEntries(review.runs.map((run) => [run.seat, run]));
    } catch (error) {
      flash(reasonFor(error));
    }
    for (const asker of askers) asker.ariaDisabled = null;
    label.textContent = invitation;
  }

  function show(wanted) {
    shown = wanted;
    write("sessionStorage", "review", { duel: duel.id, shown });
    label.textContent = shown ? panel.dataset.hide : button.dataset.ready;
    button.classList.toggle("is-on", shown);
    note.hidden = !shown;
    onShow(shown ? runs : null);
  }

  async function toggle() {
    if (button.ariaDisabled) return;
    if (runs) return show(!shown);
    await load();
    if (!runs) return;
    show(true);
    find("[data-verdict]", summary)?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  function drawReasons(placed) {
    for (const reason of findAll("[data-reason-seat]", note)) {
      const seat = reason.dataset.reasonSeat;
      const move = shown ? judgedAt(runs[seat]?.moves, placed) : null;
      lightLines(find(`.replay-run[data-seat="${seat}"] [data-board]`), move?.why);
      reason.hidden = !move;
      setText(find("p", reason), move?.why?.text ?? "");
      find("a", reason).search = new URLSearchParams({ duel: duel.id, seat, move: placed });
    }
  }

  button.after(note);
  button.addEventListener("click", toggle);
  onClick("[data-ask-review]", toggle, signal);
  onClick("[data-review-seat] [data-move]", () => {
    if (!shown) show(true);
    find(".replay").scrollIntoView({ block: "start" });
  }, signal);
  document.addEventListener("replay", ({ detail }) => drawReasons(detail.placed), { signal });

  const kept = read("sessionStorage", "review");
  if (kept?.duel === duel.id) load().then(() => runs && show(kept.shown));
}

export function costliest({ moves }) {
  return moves.filter((move) => move.why).sort((a, b) => b.loss - a.loss).slice(0, COSTLIEST);
}
