// The pieces of the page that the server words, asked for again when the duel changes.

import { find, findAll, pause } from "./dom.js";
import { language } from "./words.js";

const RETRY_MS = 2000;
const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

// Each part's text as it was served. Markup would not do: it has a fresh CSRF token every time.
const served = new WeakMap();
let latest = 0;

/** Completes what the server cannot know: the time zone, and whether the browser can share. */
export function prepare(root) {
  for (const part of findAll("[data-part]", root)) served.set(part, part.textContent);
  for (const time of findAll("time", root)) time.textContent = dates.format(new Date(time.dateTime));
  for (const button of findAll("[data-share]", root)) button.hidden = !navigator.share;
}

/** Keeps trying until it has them. Resolves to null if a later call has taken over. */
export async function fetchParts() {
  const call = ++latest;
  while (call === latest) {
    try {
      const response = await fetch(`${location.pathname}?parts`, { signal: AbortSignal.timeout(8000) });
      const holder = document.createElement("div");
      holder.innerHTML = response.ok ? await response.text() : "";
      prepare(holder);
      if (response.ok && call === latest) return holder;
    } catch {
      // The network is down for now.
    }
    await pause(RETRY_MS);
  }
  return null;
}

/** Replaces only the parts that read differently, so that a button in use stays where it is. */
export async function renewParts() {
  const holder = await fetchParts();
  for (const fresh of holder ? findAll("[data-part]", holder) : []) {
    const old = find(`[data-part="${fresh.dataset.part}"]`);
    if (old && served.get(old) !== served.get(fresh)) old.replaceWith(fresh);
  }
}
