// The service worker. It stores nothing: it shows pushes, and a page of ours when there is no network.
// lobby/push/home_screen.py serves it at /sw.js, after the value of SITE.

/* global SITE */

// What a proxy answers when the server behind it is down.
const NO_SERVER = [502, 504];

self.addEventListener("install", (event) => {
  self.skipWaiting();
  // Where the browser allows it, nothing but the opening of a page even wakes this worker.
  const modes = ["cors", "no-cors", "same-origin"];
  const routes = modes.map((requestMode) => ({ condition: { requestMode }, source: "network" }));
  event.waitUntil(Promise.allSettled([event.addRoutes?.(routes)]));
});

self.addEventListener("activate", (event) => {
  // A page is then fetched while the worker starts, and not after.
  event.waitUntil(Promise.allSettled([self.registration.navigationPreload?.enable(), self.clients.claim()]));
});

self.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.respondWith(pageFor(event));
});

// Every push shows something, or Safari would end the subscription.
self.addEventListener("push", (event) => {
  const { title = SITE.name, body, tag, lang, url = "/inbox/" } = messageIn(event);
  const options = { body, tag, lang, renotify: Boolean(tag), icon: SITE.icon, badge: SITE.badge, data: { url } };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data.url));
});

async function pageFor(event) {
  try {
    const response = (await event.preloadResponse) ?? (await fetch(event.request));
    if (response.type !== "error" && !NO_SERVER.includes(response.status)) return response;
  } catch {
    // No network, or no server.
  }
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": SITE.offlinePolicy };
  const page = SITE.offlinePage.replace("<body>", `<body data-method="${event.request.method}">`);
  return new Response(page, { status: 503, headers });
}

function messageIn(event) {
  try {
    return event.data.json() ?? {};
  } catch {
    return {};
  }
}

/** A tab that shows another page is left alone, since a run may be under way in it. */
async function show(path) {
  const asked = new URL(path, location.origin);
  const url = asked.origin === location.origin ? asked : new URL(location.origin);
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = tabs.find((tab) => new URL(tab.url).pathname === url.pathname);
  return there ? there.focus() : self.clients.openWindow(url.href);
}
