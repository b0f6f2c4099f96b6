// What the server words: the whole table or its small parts, which htmx fetches and swaps in.

import { backoff } from "../net/backoff.js";
import { find, findAll, pause } from "./dom.js";

const HTMX_PATIENCE_MS = 8000;
const RETRY_MS = 1500;
const LONGEST_RETRY_MS = 10000;

// Each part's text as it was served. Markup would not do: it has a fresh CSRF token every time.
const served = new WeakMap();
let latest = 0;

const parts = () => findAll("[data-table] [data-part]");

/** Adds what the page left out so that Start would work sooner: htmx and the replay. */
export function loadTheRest() {
  // htmx never starts if it arrives between the page's DOMContentLoaded and its load.
  if (document.readyState === "complete") addTheRest();
  else addEventListener("load", addTheRest);
}

function addTheRest() {
  const later = find("template[data-later]");
  if (later) later.replaceWith(later.content);
}

/** Notes how the parts read, and completes what the server cannot know. */
export function prepare() {
  for (const part of parts()) if (!served.has(part)) served.set(part, part.textContent);
  for (const button of findAll("[data-share]")) button.hidden = !navigator.share;
  const title = find("#table-title").textContent;
  document.title = document.title.replace(/^(\(\d+\+?\) )?.*?(?= · )/, (_, count = "") => count + title);
}

export function fetchTable() {
  return swapIn("whole", { swap: "innerHTML settle:0ms" });
}

export async function renewParts() {
  const selectOOB = parts().map((part) => `#${part.id}`).join();
  await swapIn("parts", { swap: "none", selectOOB });
  prepare();
}

/** Keeps trying until it has an answer, or a later call has taken over. */
async function swapIn(query, options) {
  const call = ++latest;
  const [source, target] = [find("[data-fetcher]"), find("[data-table]")];
  for (let failures = 0; call === latest; failures++) {
    let [answered, askedMs] = [false, 0];
    const note = ({ detail }) => {
      answered ||= detail.successful;
      askedMs = 1000 * Number(detail.xhr.getResponseHeader("Retry-After")) || 0;
    };
    source.addEventListener("htmx:afterRequest", note);
    const htmx = await loadedHtmx();
    // It rejects while the network is down.
    if (call === latest) await htmx?.ajax("GET", `${location.pathname}?${query}`, { source, target, ...options }).catch(() => {});
    source.removeEventListener("htmx:afterRequest", note);
    if (answered) return;
    await pause(backoff(failures, RETRY_MS, LONGEST_RETRY_MS, askedMs));
  }
}

/** Waits for htmx, and asks for it again if the network was down when the page first did. */
async function loadedHtmx() {
  addTheRest();
  for (let waited = 0; waited < HTMX_PATIENCE_MS && !window.htmx; waited += 50) await pause(50);
  if (!window.htmx) document.head.append(Object.assign(document.createElement("script"), { src: find("[data-htmx]").src }));
  return window.htmx;
}

// A part that reads the same is left alone, so that a button in use stays where it is.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (served.get(detail.target) === detail.fragment.textContent) detail.shouldSwap = false;
});
