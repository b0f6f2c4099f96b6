// The inbox page: when there is a new notice, htmx fetches the list again.

import { find } from "../js/table/dom.js";
import { followInbox } from "./inbox.js";
import { showRows } from "./steady.js";

const list = find("[data-notices]");
let unread = false;

// Fetching the page reads its notices, so a hidden tab keeps its count instead.
function renew() {
  if (unread && !document.hidden && !location.search) htmx.ajax("GET", location.pathname, { source: list, target: list });
}

list.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap = false;
  const page = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  const fresh = find("[data-notices]", page);
  if (fresh) showRows(list, [...fresh.children]);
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
