// This browser's subscription. It remembers who asked for it, and what the server was last told.

const KEY = "push";
const PATIENCE_MS = 20000;

const { player, mark } = document.querySelector("script[data-worker]").dataset;
const language = document.documentElement.lang;

/** Why push cannot work here, if it cannot. */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if ("PushManager" in window && "serviceWorker" in navigator && "Notification" in window) {
    return Notification.permission === "denied" ? "denied" : null;
  }
  const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  return isApple && !navigator.standalone ? "uninstalled" : "unsupported";
}

export const isMine = () => Boolean(player) && remembered()?.player === player;

const isWanted = () => !obstacle() && Notification.permission === "granted" && isMine();

export const isOn = () => isWanted() && Boolean(remembered().told);

/** Whether the server has heard today of this address, language and password. */
export async function isFresh() {
  const subscription = await (await pushManager()).getSubscription();
  return Boolean(subscription) && remembered()?.told === facts(subscription);
}

let renewal;

/** Once for a page: asks whether the server still has the subscription, and replaces one that it has dropped. */
export const renew = () => (renewal ??= checkAndSubscribe());

async function checkAndSubscribe() {
  if (!isWanted()) return;
  const subscription = await (await pushManager()).getSubscription();
  const isKept = subscription && (await call("me/push/check", { endpoint: subscription.endpoint })).subscribed;
  if (!isKept) {
    localStorage.setItem(KEY, JSON.stringify({ player, told: null }));
    // Its push service may have ended it, so the same address would be dropped again.
    await subscription?.unsubscribe();
  }
  if (!(await isFresh())) await subscribe();
}

export async function subscribe() {
  const [manager, { key }] = await Promise.all([pushManager(), call("push/key")]);
  const applicationServerKey = bytesOf(key);
  const old = await manager.getSubscription();
  // The site has a new key if its database was replaced.
  if (old && String(new Uint8Array(old.options.applicationServerKey)) !== String(applicationServerKey)) {
    await old.unsubscribe();
  }
  const subscription = await inTime(manager.subscribe({ userVisibleOnly: true, applicationServerKey }));
  await call("me/push", { ...subscription.toJSON(), time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
  localStorage.setItem(KEY, JSON.stringify({ player, told: facts(subscription) }));
}

export async function unsubscribe() {
  const subscription = await (await pushManager()).getSubscription();
  const wasMine = isMine();
  await subscription?.unsubscribe();
  localStorage.removeItem(KEY);
  // If this is lost, the push service tells the server at the next message.
  if (subscription && wasMine) await call("me/push/remove", { endpoint: subscription.endpoint }).catch(() => {});
}

export async function call(path, body) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  const response = await fetch(`/api/v1/${path}`, {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json", "Accept-Language": language, "X-CSRFToken": token },
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.code), { reason: answer.message });
  return answer;
}

const pushManager = async () => (await inTime(navigator.serviceWorker.ready)).pushManager;

const facts = ({ endpoint }) => [endpoint, language, mark, new Date().toDateString()].join(" ");

const bytesOf = (key) => Uint8Array.from(atob(key.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));

/** A browser that cannot reach its push service may never answer. */
function inTime(promise) {
  return Promise.race([promise, new Promise((_, reject) => setTimeout(reject, PATIENCE_MS, new Error("late")))]);
}

function remembered() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}
