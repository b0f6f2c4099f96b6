// In a browser that has subscribed: keeps the server up to date, and spares the player what they can see.

import { call, isFresh, isMine, renew, unsubscribe } from "./subscription.js";

export async function keepUp() {
  if (!isMine()) {
    // Whoever asked has signed out.
    await closeNotifications(() => true);
    return unsubscribe();
  }
  reportWhatIsSeen();
  document.addEventListener("visibilitychange", closeThisPages);
  await closeThisPages();
  // Not every browser says when its address changes, so it is looked at here.
  if (!(await isFresh())) await renew();
}

function reportWhatIsSeen() {
  document.addEventListener("inbox", ({ detail: { latest } }) => {
    if (document.hidden || !document.hasFocus() || !latest) return;
    if (latest.id <= Number(sessionStorage.getItem("push-seen"))) return;
    sessionStorage.setItem("push-seen", latest.id);
    call("me/push/seen", { up_to: latest.id }).catch(() => {});
  });
}

function closeThisPages() {
  return closeNotifications(({ data }) => !document.hidden && data?.url === location.pathname);
}

async function closeNotifications(isDone) {
  const registration = await navigator.serviceWorker.ready;
  for (const notification of (await registration.getNotifications?.()) ?? []) {
    if (isDone(notification)) notification.close();
  }
}
