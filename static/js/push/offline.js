// The offline page stands at the address that was asked for, and loads it once the site answers.

const TIMEOUT_MS = 8000;
const REST_MS = 3000;

async function look() {
  const options = { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) };
  const response = await fetch("/healthz", options).catch(() => null);
  if (response && response.status < 500) location.reload();
}

async function keepLooking() {
  // Uneven, so that a crowd does not come back as one.
  await new Promise((resolve) => setTimeout(resolve, REST_MS * (0.5 + Math.random())));
  await look();
  keepLooking();
}

addEventListener("online", look);
document.querySelector("button").addEventListener("click", () => location.reload());
keepLooking();
