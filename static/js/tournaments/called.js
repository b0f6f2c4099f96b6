// A tab is taken to its tournament once a round, so that a player who leaves again may.

const key = (round) => `called:${round}`;

export const wasCalled = (round) => sessionStorage.getItem(key(round)) !== null;
export const markCalled = (round) => sessionStorage.setItem(key(round), "");
