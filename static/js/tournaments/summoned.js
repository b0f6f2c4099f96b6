// A tab is taken to its tournament once a round, so that a player who leaves again may.

const key = (round) => `summoned:${round}`;

export const wasSummoned = (round) => sessionStorage.getItem(key(round)) !== null;
export const markSummoned = (round) => sessionStorage.setItem(key(round), "");
