// The lobby's lists, as the server renders and pushes them.

import { element, find, findAll, readJson } from "../js/table/dom.js";
import { followInbox, parseRows } from "./inbox.js";
import { personalise } from "./offers.js";
import { showRows } from "./steady.js";

let viewer = readJson("viewer");
let tables = null;

// A result is read once it has been on the screen. It keeps its place until the page is left.
const seen = new Set();
const results = new IntersectionObserver(
  (entries) => {
    for (const { target, intersectionRatio } of entries) {
      const duel = target.dataset.key;
      if (intersectionRatio >= 0.75 && !seen.has(duel) && socket.send({ type: "read", duel })) seen.add(duel);
    }
  },
  { threshold: 0.75 },
);

function keepSeenResults(fresh) {
  const shown = findAll('[data-list="mine"] .row');
  for (const [place, row] of shown.entries()) {
    if (!seen.has(row.dataset.key) || find(`[data-key="${row.dataset.key}"]`, fresh)) continue;
    find(".empty", fresh)?.remove();
    fresh.insertBefore(row.cloneNode(true), fresh.children[place] ?? null);
  }
  results.disconnect();
  for (const row of [...shown, ...fresh.children]) if (row.matches("[data-result]")) results.observe(row);
}

function show(name, html) {
  const fresh = parseRows(html);
  personalise(fresh, viewer);
  if (name === "mine") keepSeenResults(fresh);
  showRows(find(`[data-list="${name}"]`), [...fresh.children]);
}

const socket = followInbox("/ws/lobby/", {
  onState: (open) => (find("[data-offline]").hidden = open),
  onMessage(message) {
    // Signed out or banned: this page is no longer theirs.
    if (message.code === "unauthorized" && viewer.id !== null) location.reload();
    if (message.viewer) {
      viewer = message.viewer;
      if (tables) show("tables", tables);
    }
    for (const [name, html] of Object.entries(message.lists ?? {})) show(name, html);
    // One of my tournaments may have ended, which sends me no notice.
    if (message.lists?.tournaments && find("[data-entered]")) socket.send({ type: "sync" });
    if (message.lists?.tables) {
      tables = message.lists.tables;
      document.body.dataset.live = "";
    }
  },
});

// htmx is a fifth of the page's weight, and only completes a name and renews the daily deal.
function fetchHtmx({ type, target }) {
  if (window.htmx || find("script[data-htmx]")) return;
  const script = element("script");
  script.dataset.htmx = "";
  script.src = find('meta[name="htmx-address"]').content;
  script.onload = () => type === "due" && target.dispatchEvent(new Event("due"));
  script.onerror = () => script.remove();
  document.head.append(script);
}

find(".table-form").addEventListener("focusin", fetchHtmx);
find(".welcome").addEventListener("due", fetchHtmx, { capture: true });
