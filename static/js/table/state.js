// A duel and its runs as values. No rule is here: the server says what each card cleared.

export const PILE_SIZE = 50;
export const UNSTARTED = { state: "waiting", placed: 0, score: 0, card: null, board: {}, moves: [] };

const PROGRESS = ["waiting", "sealed", "playing", "done"];

export const myRun = (duel) => duel.runs[duel.my_seat];
export const opponentRun = (duel) => (duel.my_seat === null ? undefined : duel.runs[1 - duel.my_seat]);
export const watchedRun = (duel) => duel.runs.find((run) => run.state === "playing" && run.moves);
export const scoreAfter = (moves, placed) => moves.slice(0, placed).reduce((sum, move) => sum + move.points, 0);
/** By cell, whether the last card to go there was missed. */
export const missedCells = (moves) => Object.fromEntries(moves.map((move) => [move.cell, move.missed]));
/** The review of the move that left this many cards placed. A missed move has none. */
export const judgedAt = (judged, placed) => judged?.find((move) => move.n === placed - 1);
export const clearedCells = (move) => new Set(move.lines.flatMap((line) => line.cells));

function boardAfter(board, move) {
  const after = { ...board, [move.cell]: move.card };
  for (const cell of clearedCells(move)) delete after[cell];
  return after;
}

/** A run as it stood with this many cards placed. */
export function runAt(run, placed) {
  const moves = run.moves.slice(0, placed);
  return {
    ...run,
    placed: moves.length,
    moves,
    board: moves.reduce(boardAfter, {}),
    score: scoreAfter(moves, placed),
    card: run.moves[placed]?.card ?? null,
  };
}

/** The duel after a placement, or null if some came between and it has to be asked for again. */
export function withPlacement(duel, placement) {
  const run = duel.runs[placement.seat];
  if (!run?.moves || run.state === "waiting" || placement.n > run.placed) return null;
  if (placement.n < run.placed) return duel;
  return withRun(duel, {
    ...run,
    placed: run.placed + 1,
    moves: [...run.moves, placement],
    board: boardAfter(run.board, placement),
    score: placement.score,
    card: placement.next_card,
    previews: placement.previews,
    ms_left: placement.ms_left,
    away: run.away && placement.missed,
  });
}

/** The entry after a call, or null if the move before it has not been heard of. */
export function withCall(duel, { card, previews, away, ...call }) {
  const [run] = duel.runs;
  if (!duel.call || call.version < duel.call.version) return duel;
  if (run.moves && run.placed < call.n) return null;
  const faceUp = run.moves && run.placed === call.n ? { card, previews } : {};
  return withRun({ ...duel, call }, { ...run, ...faceUp, away });
}

export function withProgress(duel, { seat, placed }) {
  const run = duel.runs[seat];
  return run && !run.moves && placed > run.placed ? withRun(duel, { ...run, placed }) : duel;
}

/** The socket and HTTP can overtake each other, so a whole duel never takes a run backwards. */
export function withSnapshot(duel, told) {
  if (duel.seed && !told.seed) return duel;
  if (told.state === "over") return told;
  if (told.call?.version < duel.call?.version) return duel;
  if (duel.state === "over" || told.runs.length < duel.runs.length) return duel;
  return { ...told, runs: told.runs.map((run) => later(duel.runs[run.seat], run)) };
}

function later(known, told) {
  if (!known) return told;
  const step = PROGRESS.indexOf(told.state) - PROGRESS.indexOf(known.state);
  return step < 0 || (known.moves && (!told.moves || told.placed < known.placed)) ? known : told;
}

function withRun(duel, run) {
  return { ...duel, runs: duel.runs.map((other) => (other.seat === run.seat ? run : other)) };
}
