// The offline page stands at the address that was asked for, and loads it once the site answers.
// In place of a form's answer it goes back to the form, which may no longer be meant by then.

const TIMEOUT_MS = 8000;
const REST_MS = 3000;

let leaving = false;

function leave() {
  if (document.body.dataset.method === "GET") location.reload();
  else if (!leaving) history.back();
  leaving = true;
}

async function look() {
  const options = { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) };
  const response = await fetch("/healthz", options).catch(() => null);
  if (response && response.status < 500) leave();
}

async function keepLooking() {
  // Uneven, so that a crowd does not come back as one.
  await new Promise((resolve) => setTimeout(resolve, REST_MS * (0.5 + Math.random())));
  await look();
  keepLooking();
}

addEventListener("online", look);
document.querySelector("button").addEventListener("click", leave);
// Forward may bring this page back as it was left.
addEventListener("pageshow", () => (leaving = false));
keepLooking();
