// Keeps a duel in step with the server, by socket when it can and by HTTP when it must.
//
// A command stays in the outbox until the duel shows that it was done, or it is refused. Every
// command is idempotent on the server, so sending it twice, by either road, is safe.

import { backoff } from "../net/backoff.js";
import { api, Refusal } from "./api.js";
import { createClock } from "./clock.js";
import { openSocket } from "./socket.js";
import { myRun, withCall, withPlacement, withProgress, withSnapshot } from "./state.js";
import { cardName, text } from "./words.js";

const RESEND_MS = 1200;
const LONGEST_RESEND_MS = 4000;
const POLL_MS = 2500;
// With no socket, this is the only way to hear of a called card.
const CALL_POLL_MS = 1000;
const LONGEST_POLL_MS = 15000;
// A Start that has not gone through by then is given up: the player may no longer be looking.
const START_MS = 8000;
const PASSING = ["rate_limited", "unavailable"];

const pageHeardAt = () => performance.getEntriesByType("navigation")[0]?.responseStart ?? 0;

/**
 * Calls `onChange()` whenever a field of the returned link changes, `onRefusal(reason)` for a
 * command that failed, and `onStranger()` if the server now takes the viewer for someone else.
 * `heardAt` is when `duel` arrived. The socket opens after `connectInMs`, or at the first command.
 */
export function createLink(duel, { onChange, onRefusal, onStranger, heardAt = pageHeardAt(), connectInMs }) {
  const clocks = [createClock(), createClock()];
  const link = { duel, clocks, connection: "connecting", watchers: 0, thinking: null, outbox: [], command, sync, hear, close };
  let resendTimer;
  let pollTimer;
  let resends = 0;
  let failures = 0; // of HTTP requests, in a row
  let inFlight = false;
  let quietUntil = 0;
  let lastHeardAt = 0;
  let startPressedAt = 0;
  let bySocket = null; // until the socket has opened or failed
  let closed = false;
  let timedCall = null; // the version of the call that the clock shows

  const socket = openSocket(`/ws/duels/${duel.id}/`, {
    connectInMs,
    onMessage: hear,
    onState(open) {
      // While sockets fail to open, the polls say whether the server is there.
      if (open || bySocket !== false) {
        link.connection = open ? "connected" : "reconnecting";
        bySocket = open;
        pollLater();
        transmit();
        onChange();
      }
    },
  });
  setClocks(heardAt);

  function hear(message) {
    const held = isHeld(link.outbox[0]);
    lastHeardAt = performance.now();
    if (held) transmit();
    link.watchers = message.watchers ?? link.watchers;
    if (message.type === "thinking") link.thinking = message;
    if (message.type === "duel" && message.my_seat !== duel.my_seat) onStranger();
    else if (message.type === "duel") update(withSnapshot(link.duel, message));
    else if (message.type === "placed") update(withPlacement(link.duel, message));
    else if (message.type === "called") update(withCall(link.duel, message));
    else if (message.type === "progress") update(withProgress(link.duel, message));
    else if (message.type === "error") hearError(message);
    else onChange();
  }

  function hearError({ code, message, n, retry_after: seconds = 0 }) {
    const sent = link.outbox[0];
    quietUntil = Math.max(quietUntil, performance.now() + 1000 * seconds);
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
    const { call } = link.duel;
    if (call) {
      if (call.version !== timedCall) clocks[0].rest(call.ms_left);
      if (!call.paused) clocks[0].run(call.ms_left, heardAt);
      timedCall = call.version;
      return;
    }
    for (const run of link.duel.runs) {
      if (run.state === "playing") clocks[run.seat].run(run.ms_left, heardAt);
      else clocks[run.seat].rest(run.ms_left ?? 0);
    }
  }

  function isSettled({ type, n }) {
    const run = myRun(link.duel);
    if (!run || run.state === "done" || link.duel.state === "over") return true;
    return type === "start" ? run.state !== "waiting" && !run.away : type === "place" && run.placed > n;
  }

  // The run ended, or another tab placed that card first.
  function reportIfLost({ n, cell }) {
    const made = myRun(link.duel)?.moves[n];
    if (made?.missed) onRefusal(text("tooLate", { card: cardName(made.card), cell: made.cell }));
    else if (made?.cell !== cell) onRefusal(text(made ? "elsewhere" : "late"));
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
    if (message.type === "start") {
      if (!navigator.onLine) return onRefusal(text("unreachable"));
      startPressedAt = performance.now();
      setTimeout(refuse, START_MS, message, text("unreachable"));
    }
    if (link.outbox.push(message) === 1) transmit();
    onChange();
  }

  // What is sent into a dead network arrives when it comes back. So Start waits for a sign of life.
  function isHeld(sent) {
    return sent?.type === "start" && lastHeardAt < startPressedAt;
  }

  // A socket can be dead for seconds before that shows, so a command that waits goes by HTTP too.
  function transmit({ overdue = false } = {}) {
    clearTimeout(resendTimer);
    const [sent] = link.outbox;
    if (!sent || closed) return;
    resends = overdue ? resends + 1 : 0;
    socket.hurry();
    // A socket that is opening for the first time is worth a moment's wait.
    const byHttp = overdue || bySocket === false;
    if (overdue || isHeld(sent)) socket.ping();
    if (byHttp && isHeld(sent)) poll();
    else if (byHttp) post(sent);
    else if (!isHeld(sent)) socket.send(sent.type === "place" ? { ...sent, watchers: link.watchers } : sent);
    const pause = resends ? backoff(resends, RESEND_MS, LONGEST_RESEND_MS) : RESEND_MS;
    resendTimer = setTimeout(transmit, Math.max(pause, quietUntil - performance.now()), { overdue: true });
  }

  function post(sent) {
    const { type, ...body } = sent;
    request(`duels/${duel.id}/${type}`, body, type === "place" ? "placed" : "duel", sent);
  }

  function poll() {
    request(`duels/${duel.id}`, undefined, "duel");
  }

  /** One at a time, and none while the server has asked for quiet. A timer always asks again. */
  async function request(path, body, type, sent) {
    if (inFlight || performance.now() < quietUntil) return;
    inFlight = true;
    const [answer, error] = await api(path, body).then((told) => [told], (failure) => [null, failure]);
    const refused = error instanceof Refusal;
    inFlight = false;
    failures = answer || refused ? 0 : failures + 1;
    if (error?.askedMs) quietUntil = performance.now() + error.askedMs;
    if (!bySocket) link.connection = failures ? "reconnecting" : "connected";
    const [waiting] = link.outbox;
    if (answer) hear({ ...answer, type });
    else if (refused && sent) refuse(sent, error.reason);
    else onChange();
    if (error?.status === 401) onStranger();
    // A command that came during a poll has not left yet.
    if (answer && !sent && waiting && waiting === link.outbox[0]) transmit();
  }

  function pollLater() {
    clearTimeout(pollTimer);
    if (bySocket || closed) return;
    pollTimer = setTimeout(() => {
      if (!document.hidden && !link.outbox.length) poll();
      pollLater();
    }, backoff(failures, link.duel.call ? CALL_POLL_MS : POLL_MS, LONGEST_POLL_MS));
  }

  function sync() {
    if (!socket.send({ type: "sync" })) poll();
  }

  function close() {
    closed = true;
    clearTimeout(pollTimer);
    clearTimeout(resendTimer);
    socket.close();
  }

  return link;
}
