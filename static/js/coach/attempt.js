// One try at a deal, kept for as long as the tab so that a reload or a change of language goes on.
//
// seed, duel  which deal; neither until a fresh one is dealt
// cells       the moves so far
// phase       "waiting", "playing" or "done"
// msLeft      null with no clock; as it stood at `savedAt`
// before      the score of the last try at this deal, if any
// rank        the address of the day's rank, for a past daily deal
// search      the query of the address that began it

import { read, write } from "./storage.js";

const ATTEMPT = "practice";
const SCORES = "practiceScores";
const SCORES_KEPT = 30;

export const save = (attempt) => write("sessionStorage", ATTEMPT, { ...attempt, savedAt: Date.now() });
export const forget = () => write("sessionStorage", ATTEMPT, null);

/** Gives the page the address that began the attempt, and marks it as visited. */
export function markAddress({ search }) {
  history.replaceState(ATTEMPT, "", location.pathname + search);
}

/** Whether this page follows itself: by a reload, Back, its own tab or the language buttons. */
function followsItself() {
  return history.state === ATTEMPT || document.referrer.split("?")[0] === location.origin + location.pathname;
}

/** The attempt to carry on with, its clock having run meanwhile, or null. */
export function resumed(pileSize) {
  const kept = read("sessionStorage", ATTEMPT);
  if (!kept) return null;
  if (kept.msLeft !== null && kept.phase === "playing" && kept.cells.length < pileSize) {
    kept.msLeft = Math.max(0, kept.msLeft - Math.max(0, Date.now() - kept.savedAt));
  }
  if (location.search) return kept.search === location.search && followsItself() ? kept : null;
  return followsItself() || (kept.phase === "playing" && kept.msLeft !== 0) ? kept : null;
}

const dealOf = ({ seed, duel }) => seed ?? duel;

export const lastScore = (attempt) => read("localStorage", SCORES)?.find(([deal]) => deal === dealOf(attempt))?.[1];

export function noteScore(attempt, score) {
  const others = (read("localStorage", SCORES) ?? []).filter(([deal]) => deal !== dealOf(attempt));
  write("localStorage", SCORES, [...others, [dealOf(attempt), score]].slice(-SCORES_KEPT));
}
