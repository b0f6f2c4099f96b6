// The bell, the count in the tab's title, and a word about a new notice. Never over a run.

import { element, find, setText } from "../js/table/dom.js";
import { openInbox } from "../js/table/socket.js";

const TOAST_MS = 8000;
// A table says for itself what happens at it, but for a declined invitation.
const thisDuel = location.pathname.match(/^\/duels\/(\w+)\/$/)?.[1];

/** Opens the page's socket. `onMessage` hears every message after the inbox has. */
export function followInbox(path, { onMessage, onState, toasts = true } = {}) {
  let lastNotice = null;
  let unread = [];

  const socket = openInbox(path, {
    restMs: 15000,
    onState: (open) => onState?.(open),
    onMessage(message) {
      if (message.type === "inbox") {
        hear(message);
        document.dispatchEvent(new CustomEvent("inbox", { detail: message }));
      }
      onMessage?.(message);
    },
  });

  function hear({ unread: duels, latest }) {
    const bell = find("[data-inbox]");
    // A visitor's page, whose reader has since signed in from another tab.
    if (!bell) return;
    bell.dataset.inbox = "live";
    unread = duels;
    readHere();
    showCount(unread.filter((duel) => !isInView(duel)).length);
    const isNew = lastNotice !== null && latest?.id > lastNotice;
    const plainToSee = latest?.link === location.pathname && latest?.kind !== "declined";
    if (toasts && isNew && !plainToSee && !find('[data-phase="playing"]')) toast(latest.html);
    lastNotice = Math.max(lastNotice, latest?.id ?? 0);
  }

  function readHere() {
    for (const duel of unread.filter(isInView)) socket.send({ type: "read", duel });
    unread = unread.filter((duel) => !isInView(duel));
  }

  document.addEventListener("visibilitychange", readHere);
  document.addEventListener("htmx:oobAfterSwap", readHere);
  return socket;
}

function isInView(duel) {
  return !document.hidden && (duel === thisDuel || duel === find('[data-rematch="open"]')?.dataset.duel);
}

export function parseRows(html) {
  const holder = element("ul");
  holder.innerHTML = html;
  return holder;
}

function showCount(count) {
  const shown = count > 99 ? "99+" : count;
  find("[data-unread]").hidden = !count;
  setText(find("[data-unread]"), shown);
  const title = document.title.replace(/^\(\d+\+?\) /, "");
  document.title = count ? `(${shown}) ${title}` : title;
}

function toast(html) {
  const [fresh] = parseRows(html).children;
  find("[data-notice]")?.remove();
  find(".toasts").append(fresh);
  const fade = setInterval(() => {
    if (fresh.matches(":hover, :focus-within")) return;
    fresh.remove();
    clearInterval(fade);
  }, TOAST_MS);
}
