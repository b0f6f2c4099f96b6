// A socket that keeps itself open: it pings, gives up on silence, and comes back.

const PING_MS = 3000;
const PATIENCE_MS = 4000;
const LONGEST_RETRY_MS = 1600;

/** `restMs` is the pause between pings. */
export function openSocket(path, { onMessage, onState, restMs = PING_MS }) {
  let socket = null;
  let failures = 0;
  let pingedAt = null;
  let roundTrip = null;
  let nextStep; // the next ping or attempt
  let giveUp;
  const closing = new AbortController();

  function connect() {
    clearTimeout(nextStep);
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    socket.onclose = drop;
    socket.onopen = () => {
      onState(true);
      ping();
    };
    // A link so slow that connecting takes longer must still get there in the end.
    giveUp = setTimeout(drop, PATIENCE_MS + Math.min(failures, 4) * 1000);
  }

  function ping() {
    clearTimeout(nextStep);
    clearTimeout(giveUp);
    pingedAt = performance.now();
    send({ type: "ping" });
    giveUp = setTimeout(drop, PATIENCE_MS);
  }

  function hear(message) {
    if (message.type === "pong" && pingedAt !== null) {
      roundTrip = Math.min(roundTrip ?? Infinity, performance.now() - pingedAt);
      pingedAt = null;
      failures = 0;
      clearTimeout(giveUp);
      nextStep = setTimeout(ping, restMs);
    }
    onMessage(message);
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
    // The jitter keeps a restarted server from getting every table at the same instant.
    const delay = Math.min(200 * 2 ** failures++, LONGEST_RETRY_MS) * (0.75 + Math.random() / 2);
    nextStep = setTimeout(connect, delay);
    onState(false);
  }

  function wake() {
    if (document.hidden) return;
    if (!socket) connect();
    else if (send({ type: "sync" }) && pingedAt === null) ping();
  }

  function send(message) {
    const open = socket?.readyState === WebSocket.OPEN;
    if (open) socket.send(JSON.stringify(message));
    return open;
  }

  const { signal } = closing;
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("online", wake, { signal });
  addEventListener("offline", drop, { signal });
  connect();

  return {
    send,
    /** How old a message is when it arrives, at best. */
    lag: () => (roundTrip ?? 0) / 2,
    close() {
      closing.abort();
      release();
    },
  };
}
