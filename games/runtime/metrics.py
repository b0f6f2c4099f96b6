"""What the server counts about itself, for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

sockets = Gauge("solitaire_poker_sockets", "Open sockets", multiprocess_mode="livesum")
moves = Counter("solitaire_poker_moves", "Moves stored")
acknowledgement = Histogram(
    "solitaire_poker_acknowledgement_seconds",
    "From a move's arrival until it is durable and answered",
    buckets=_SECONDS,
)
sweep_delay = Histogram(
    "solitaire_poker_sweep_delay_seconds",
    "From a deadline until the sweeper has settled it",
    buckets=_SECONDS,
)
dropped = Counter(
    "solitaire_poker_dropped",
    "Requests refused before any work: their queue was full, or they were late or abandoned",
    ["pool", "reason"],
)
waiting = Gauge(
    "solitaire_poker_waiting", "Requests in a queue", ["pool"], multiprocess_mode="livesum"
)
redis_messages = Counter(
    "solitaire_poker_redis_messages", "Messages that Redis has sent to a process", ["process"]
)
loop_lag = Histogram(
    "solitaire_poker_loop_lag_seconds", "How late the event loop woke from a rest", buckets=_SECONDS
)
