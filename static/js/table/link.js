// Keeps a duel in step with the server, by socket when it can and by HTTP when it must.
//
// A command stays in the outbox until the duel shows that it was done, or it is refused. Every
// command is idempotent on the server, so sending it twice, by either road, is safe.

import { api, Refusal } from "./api.js";
import { createClock } from "./clock.js";
import { openSocket } from "./socket.js";
import { myRun, withPlacement, withProgress, withSnapshot } from "./state.js";
import { text } from "./words.js";

const RESEND_MS = 1200;
const POLL_MS = 2500;
const PASSING = ["rate_limited", "unavailable"];

/**
 * Calls `onChange()` whenever a field of the returned link changes, `onRefusal(reason)` for a
 * command that failed, and `onStranger()` if the server now takes the viewer for someone else.
 */
export function createLink(duel, { onChange, onRefusal, onStranger }) {
  const clocks = [createClock(), createClock()];
  const link = { duel, clocks, connection: "connecting", watchers: 0, outbox: [], command, sync, hear, close };
  let resendTimer;

  const socket = openSocket(`/ws/duels/${duel.id}/`, {
    onMessage: hear,
    onState(open) {
      link.connection = open ? "connected" : "reconnecting";
      transmit();
      onChange();
    },
  });
  const poll = setInterval(() => link.connection !== "connected" && !document.hidden && sync(), POLL_MS);
  setClocks(performance.getEntriesByType("navigation")[0]?.responseStart ?? 0);

  function hear(message) {
    link.watchers = message.watchers ?? link.watchers;
    if (message.type === "duel" && message.my_seat !== duel.my_seat) onStranger();
    else if (message.type === "duel") update(withSnapshot(link.duel, message));
    else if (message.type === "placed") update(withPlacement(link.duel, message));
    else if (message.type === "progress") update(withProgress(link.duel, message));
    else if (message.type === "error") hearError(message);
    else onChange();
  }

  function hearError({ code, message, n }) {
    const sent = link.outbox[0];
    if (sent && !PASSING.includes(code) && (n ?? null) === (sent.n ?? null)) refuse(sent, message);
  }

  function update(next) {
    if (!next) return sync();
    link.duel = next;
    setClocks(performance.now() - socket.lag());
    const [first] = link.outbox;
    link.outbox = link.outbox.filter((sent) => !isSettled(sent));
    if (link.outbox[0] !== first) transmit();
    onChange();
    if (first?.type === "place" && isSettled(first)) reportIfLost(first);
  }

  function setClocks(heardAt) {
    for (const run of link.duel.runs) {
      if (run.state === "playing") clocks[run.seat].run(run.ms_left, heardAt);
      else clocks[run.seat].rest(run.ms_left ?? 0);
    }
  }

  function isSettled({ type, n }) {
    const run = myRun(link.duel);
    if (!run || run.state === "done" || link.duel.state === "over") return true;
    return type === "start" ? run.state !== "waiting" : type === "place" && run.placed > n;
  }

  // The run ended, or another tab placed that card first.
  function reportIfLost({ n, cell }) {
    const made = myRun(link.duel)?.moves[n];
    if (made?.cell !== cell) onRefusal(text(made ? "elsewhere" : "late"));
  }

  function refuse(sent, reason) {
    if (link.outbox[0] !== sent) return;
    link.outbox.shift();
    transmit();
    onChange();
    onRefusal(reason);
    sync();
  }

  function command(message) {
    if (link.outbox.push(message) === 1) transmit();
    onChange();
  }

  // A socket can be dead for seconds before that shows, so a command that waits goes by HTTP too.
  function transmit({ overdue = false } = {}) {
    clearTimeout(resendTimer);
    const [sent] = link.outbox;
    if (!sent) return;
    if (overdue || !socket.send(sent)) post(sent);
    resendTimer = setTimeout(transmit, RESEND_MS, { overdue: true });
  }

  function post(sent) {
    const { type, ...body } = sent;
    api(`duels/${duel.id}/${type}`, body).then(
      (answer) => hear({ ...answer, type: type === "place" ? "placed" : "duel" }),
      (error) => error instanceof Refusal && refuse(sent, error.reason),
    );
  }

  function sync() {
    if (socket.send({ type: "sync" })) return;
    api(`duels/${duel.id}`).then(
      (told) => hear({ ...told, type: "duel" }),
      () => {}, // The next poll asks again.
    );
  }

  function close() {
    clearInterval(poll);
    socket.close();
  }

  return link;
}
