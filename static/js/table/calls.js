// What a called round adds to the stage: who is being waited for, a pause, and the way back from away.

import { element, find, setText, shield } from "./dom.js";
import { say, text } from "./words.js";

/** `onBack()` is called when a player who is away says that they are back. */
export function createCalls(root, onBack) {
  const note = element("p", "call-note");
  const back = element("button", "button button-brass button-large", text("back"));
  const away = element("div", "prompt away", element("p", "", text("away")), back);
  note.hidden = away.hidden = true;
  back.addEventListener("click", onBack);
  let wasPaused = false;

  /** `link` is null when no run of the viewer's is on the stage. */
  return function draw(link) {
    const [call, run] = [link?.duel.call, link?.duel.runs[0]];
    if (call && !note.isConnected) find(".board-area", root).append(note, away);
    const paused = Boolean(call?.paused);
    if (paused && !wasPaused) say(text("paused"));
    wasPaused = paused;
    const waiting = call && run.placed > call.n && link.thinking?.n === call.n ? link.thinking.players : 0;
    note.hidden = !paused && !waiting;
    setText(note, paused ? text("paused") : text("thinking", { n: waiting }));
    showAway(Boolean(call && run.away));
  };

  function showAway(shown) {
    if (shown === !away.hidden) return;
    const board = find("[data-board]", root);
    away.hidden = !shown;
    board.inert = shown;
    // The rest of a double tap on one must not land on the other.
    shield(shown ? away : board);
    if (shown) say(text("away"));
    if (!find("dialog[open]")) (shown ? back : find('[tabindex="0"]', board)).focus({ preventScroll: true });
  }
}
