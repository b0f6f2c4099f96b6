// How long to wait before trying again, so that a crowd of tabs does not come back as one.

/** Doubles from `firstMs` up to `longestMs`, give or take half, and is never less than the server asked. */
export function backoff(failures, firstMs, longestMs, askedMs = 0) {
  const usual = Math.min(firstMs * 2 ** failures, longestMs);
  return askedMs + usual * (0.5 + Math.random());
}

/** What an answer's Retry-After header asks for. */
export const askedBy = (response) => 1000 * Number(response.headers.get("Retry-After")) || 0;
