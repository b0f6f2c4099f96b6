// Pieces of a page that the server words.

// The computer may have others to answer first.
const TIMEOUT_MS = 60_000;

/** Resolves to the markup. A failure has the server's words as its `reason`, if it gave any. */
export async function fetchFragment(address) {
  const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (response.status === 200) return response.text();
  const isWords = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw Object.assign(new Error(), { reason: isWords ? await response.text() : undefined });
}
