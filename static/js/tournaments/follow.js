// Keeps a tournament's parts and countdowns in step with the server, which words them.

import { find, findAll, setText } from "../table/dom.js";
import { openSocket } from "../table/socket.js";

const TICK_MS = 200;
const PING_MS = 6000;
const DAY_SECONDS = 86400;
const IMMINENT_SECONDS = 5;
const DISTANT_SECONDS = 600;

/**
 * Renews each `[data-part]` under `root`. `onFacts(facts)` follows every change of the tournament,
 * and `onMessage` hears the rest. Gives `now()`, the server's time in ms.
 */
export function follow(id, view, root, { onFacts, onMessage, now: startedAt = null }) {
  const shown = new Map(findAll("[data-part]", root).map((part) => [part, part.innerHTML]));
  let ahead = startedAt === null ? null : startedAt - Date.now();
  let connecting = true;
  const now = () => Date.now() + ahead;

  openSocket(`/ws/tournaments/${id}/${view}/`, {
    restMs: PING_MS,
    onState(open) {
      connecting = true;
      for (const note of findAll("[data-offline]", root)) note.hidden = open;
    },
    onMessage(message) {
      if (message.now) setClock(message.now);
      if (message.type !== "parts") return onMessage?.(message);
      for (const [name, html] of Object.entries(message.parts)) renew(find(`[data-part="${name}"]`, root), html);
      tick();
      onFacts?.(message.facts);
    },
  });

  // A message is only ever late, so the earliest that one has come is the best guess.
  function setClock(serverTime) {
    ahead = Math.max(serverTime - Date.now(), connecting ? -Infinity : ahead);
    connecting = false;
  }

  // A part that reads the same is left alone, with its focus and its animations.
  function renew(part, html) {
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    if (fresh.innerHTML === shown.get(part)) return;
    shown.set(part, fresh.innerHTML);
    part.replaceChildren(fresh.content);
  }

  function tick() {
    for (const clock of findAll("[data-countdown]", root)) {
      const seconds = Math.max(0, Math.ceil((Date.parse(clock.dataset.countdown) - now()) / 1000));
      setText(clock, seconds < DAY_SECONDS ? clockText(seconds) : "");
      clock.classList.toggle("is-imminent", seconds <= IMMINENT_SECONDS);
      clock.classList.toggle("is-distant", seconds > DISTANT_SECONDS);
    }
  }

  tick();
  setInterval(tick, TICK_MS);
  return { now };
}

function clockText(seconds) {
  const two = (n) => String(n % 60).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60)];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}`;
}
