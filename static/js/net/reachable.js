// Waiting for the server to answer again, with one cheap request at a time for the whole page.
//
// Sockets do not find this out for themselves, since Firefox delays each new one for longer after
// every failure, by up to a minute.

import { askedBy, backoff } from "./backoff.js";

const TIMEOUT_MS = 8000;
const FIRST_MS = 500;
const LONGEST_MS = 3000;

let waiting = null;

export function whenReachable() {
  waiting ??= probe().finally(() => (waiting = null));
  return waiting;
}

async function probe() {
  for (let failures = 0; ; failures++) {
    const options = { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) };
    const response = await fetch("/healthz", options).catch(() => null);
    // A proxy may hide this address, which says nothing against the server.
    if (response && response.status < 500) return;
    const delay = backoff(failures, FIRST_MS, LONGEST_MS, response ? askedBy(response) : 0);
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}
