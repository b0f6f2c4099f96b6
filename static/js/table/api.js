// Requests to the server.

import { askedBy } from "../net/backoff.js";
import { find } from "./dom.js";
import { language, text } from "./words.js";

const TIMEOUT_MS = 8000;

/** The server said no, and would say so again. Any other failure is worth another try. */
export class Refusal extends Error {}

/** GETs, or POSTs when there is a body. Resolves to null for a 202: the answer is not ready. */
export async function api(path, body) {
  const headers = { "Accept-Language": language };
  if (body) {
    headers["Content-Type"] = "application/json";
    headers["X-CSRFToken"] = csrfToken();
  }
  const response = await fetch(`/api/v1/${path}`, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers,
    cache: "no-store",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.ok) return response.status === 202 ? null : response.json();
  const { message } = await response.json().catch(() => ({}));
  const passing = response.status === 429 || response.status >= 500 || !message;
  throw Object.assign(passing ? new Error() : new Refusal(), {
    reason: message,
    status: response.status,
    askedMs: askedBy(response),
  });
}

export const reasonFor = (error) => error.reason ?? text("unreachable");

// The cookie comes first, as signing up in another tab changes the token.
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? find("[name=csrfmiddlewaretoken]").value;
}
