// The inbox page: when there is a new notice, htmx fetches the list again.

import { find } from "../js/table/dom.js";
import { followInbox, parseRows } from "./inbox.js";
import { showRows } from "./steady.js";

const list = find("[data-notices]");
let unread = false;

// Fetching the page reads its notices, so a hidden tab keeps its count instead.
function renew() {
  if (unread && !document.hidden && !location.search) htmx.ajax("GET", location.pathname, { source: list, target: list });
}

list.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== list || !detail.shouldSwap) return;
  detail.shouldSwap = false;
  const fresh = [...parseRows(detail.serverResponse).querySelectorAll("[data-key]")];
  // The older rows stay, with the link to those that follow them.
  const oldest = Number(fresh.at(-1)?.dataset.key);
  const replaced = ({ dataset: { duel } }) => duel && fresh.some((row) => row.dataset.duel === duel);
  const older = [...list.querySelectorAll(".row")].filter((row) => !(Number(row.dataset.key) >= oldest || replaced(row)));
  unread = false;
  showRows(list, [...fresh, ...older]);
});

followInbox("/ws/inbox/", {
  toasts: Boolean(location.search),
  onMessage(message) {
    if (message.type !== "inbox") return;
    unread = message.latest?.id > Number(list.firstElementChild.dataset.key ?? 0);
    renew();
  },
});
document.addEventListener("visibilitychange", renew);
