// A socket that keeps itself open: it pings, gives up on silence, and comes back.

import { backoff } from "../net/backoff.js";
import { whenReachable } from "../net/reachable.js";

const PING_MS = 7000;
// A pong also counts the watchers, so even a busy socket pings now and then, unless its moves ask.
const LONGEST_REST_MS = 15000;
const PATIENCE_MS = 6000;
const HANDSHAKE_MS = 12000;
// The first and the longest pause between attempts. A clock may be running at a table, so it goes first.
const TABLE_RETRY_MS = [300, 5000];
const OTHER_RETRY_MS = [3000, 20000];

// The way aboard the socket of the table that this page is about, while that is kept open.
let board = null;

/** As `openSocket`, but it rides on the table's socket for as long as there is one. */
export function openInbox(path, options) {
  let carrier;
  const alight = () => (carrier = openSocket(path, options));
  if (board) carrier = board({ hear: options.onMessage, alight });
  else alight();
  return { send: (message) => carrier.send(message) };
}

/** `restMs` is the silence after which it pings. It connects after `connectInMs`, or at a `hurry`. */
export function openSocket(path, { onMessage, onState, restMs = PING_MS, connectInMs = 0 }) {
  const atTable = path.startsWith("/ws/duels/");
  const takesInbox = atTable && path === `/ws${location.pathname}`;
  let socket = null;
  let failures = 0;
  let attempts = 0;
  let askedMs = 0;
  let pingedAt = null;
  let pongedAt = 0;
  let roundTrip = null;
  let nextStep; // the next ping or attempt
  let giveUp;
  let inbox = null;
  const closing = new AbortController();

  function connect() {
    clearTimeout(nextStep);
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    socket.onclose = drop;
    socket.onopen = () => {
      onState(true);
      ping();
      if (inbox) send({ type: "inbox" });
    };
    giveUp = setTimeout(drop, HANDSHAKE_MS);
  }

  function ping() {
    if (pingedAt !== null || !send({ type: "ping" })) return;
    clearTimeout(nextStep);
    clearTimeout(giveUp);
    pingedAt = performance.now();
    giveUp = setTimeout(drop, PATIENCE_MS);
  }

  function hear(message) {
    const now = performance.now();
    if (message.type === "error") askedMs = 1000 * (message.retry_after ?? 0);
    if (message.type === "pong" && pingedAt !== null) {
      roundTrip = Math.min(roundTrip ?? Infinity, now - pingedAt);
      pingedAt = null;
      pongedAt = now;
      failures = askedMs = 0;
      clearTimeout(giveUp);
    }
    if (pingedAt === null) {
      clearTimeout(nextStep);
      nextStep = setTimeout(ping, Math.min(restMs, pongedAt + LONGEST_REST_MS - now));
    }
    if (message.type === "inbox" && inbox) inbox.hear(message);
    else onMessage(message);
  }

  function release() {
    clearTimeout(nextStep);
    clearTimeout(giveUp);
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = pingedAt = null;
  }

  function drop() {
    release();
    const pause = backoff(failures++, ...(atTable ? TABLE_RETRY_MS : OTHER_RETRY_MS), askedMs);
    const attempt = ++attempts;
    const retry = () => {
      if (attempt === attempts && !socket && !closing.signal.aborted) nextStep = setTimeout(connect, pause);
    };
    if (atTable && failures === 1) retry();
    else whenReachable().then(retry);
    onState(false);
  }

  function wake() {
    if (document.hidden) return;
    if (!socket) connect();
    else if (send({ type: "sync" })) ping();
  }

  function send(message) {
    const open = socket?.readyState === WebSocket.OPEN;
    if (open) socket.send(JSON.stringify(message));
    if (open && "watchers" in message) pongedAt = performance.now();
    return open;
  }

  const { signal } = closing;
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("online", wake, { signal });
  addEventListener("offline", drop, { signal });
  if (connectInMs) nextStep = setTimeout(connect, connectInMs);
  else connect();
  if (takesInbox) {
    board = (rider) => {
      inbox = rider;
      send({ type: "inbox" });
      return { send };
    };
  }

  return {
    send,
    ping,
    hurry: () => socket || attempts || connect(),
    /** How old a message is when it arrives, at best. */
    lag: () => (roundTrip ?? 0) / 2,
    close() {
      closing.abort();
      release();
      inbox?.alight();
      if (takesInbox) board = inbox = null;
    },
  };
}
