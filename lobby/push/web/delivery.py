"""A job delivers one message to one browser."""

import logging
import threading
from datetime import date, datetime
from hashlib import sha256
from typing import NamedTuple

import orjson
from django.db import connection
from django.utils import timezone, translation

from games import runtime
from games.core.objects import Json
from games.core.storage import writing
from games.models import Home, Job, Notice, NoticeKind
from lobby.push import messages
from lobby.push.kinds import DAILY
from lobby.push.messages import Message
from lobby.push.models import Preferences, Subscription
from lobby.push.web import keys, services, subscriptions
from lobby.push.web.shares import share_of

logger = logging.getLogger(__name__)

# They only wait. Two services can hang at once, and leave threads for the others.
PUSH = runtime.Queue("push", threads=32)
MOST_FOR_A_SERVICE = 12
MOST_FOR_A_PLAYER = 4
# With the queue's growing delays, this is about a quarter of an hour of trying.
ATTEMPTS = 10

# One at a time, so that a crowd's messages take neither the processor nor the database from games.
_preparing = threading.Lock()


class Push(NamedTuple):
    subscription: Subscription
    endpoint: services.Endpoint
    headers: dict[str, str]
    body: bytes
    expires_at: datetime


def add(player_id: int, key: str, about: Json) -> None:
    """`about` holds the id of a `notice`, or a reminder's `day` and its moment, `since`."""
    for pk in list(Subscription.objects.filter(player=player_id).values_list("pk", flat=True)):
        runtime.enqueue(deliver, f"{pk}:{key}", {"subscription": pk, "player": player_id, **about})


@runtime.task("deliver_push", PUSH, attempts=ATTEMPTS)
def deliver(job: Job) -> None:
    with _preparing:
        push = _prepare(job)
        if not connection.in_atomic_block:
            connection.close()  # It is not needed while this thread waits.
    if push is None:
        return
    with (
        share_of(push.endpoint.origin, MOST_FOR_A_SERVICE),
        share_of(f"player {push.subscription.player_id}", MOST_FOR_A_PLAYER),
    ):
        answer = services.post(push.endpoint, push.headers, push.body)
    _act_on(answer, push, is_last=job.failures + 1 >= ATTEMPTS)


def _prepare(job: Job) -> Push | None:
    if Home.is_muted():
        return None
    # The browser may have passed to another player since the job was queued.
    own = Subscription.objects.filter(player=job.details["player"], player__is_active=True)
    subscription = own.select_related("player").filter(pk=job.details["subscription"]).first()
    if subscription is None or not (endpoint := services.allowed(subscription.endpoint)):
        return None
    if subscription.password_mark not in ("", subscriptions.password_mark(subscription.player)):
        _end(subscription)
        return None
    with translation.override(subscription.language):
        if (message := _message(job)) is None:
            return None
    tag = sha256(message.url.encode()).hexdigest()[:32]
    content = message._asdict() | {"tag": tag, "lang": subscription.language}
    headers = {
        "Authorization": keys.authorization(endpoint.origin, subscription),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(1, int((message.expires_at - timezone.now()).total_seconds()))),
        # The service can read this one, so it must not tell which two browsers share a duel.
        "Topic": sha256(f"{subscription.auth}:{tag}".encode()).hexdigest()[:32],
        "Urgency": "normal" if message.kind in (DAILY, NoticeKind.RESULT) else "high",
    }
    body = keys.encrypt(orjson.dumps(content), subscription)
    return Push(subscription, endpoint, headers, body, message.expires_at)


def _message(job: Job) -> Message | None:
    if (preferences := Preferences.objects.filter(pk=job.details["player"]).first()) is None:
        return None
    if day := job.details.get("day"):
        since = datetime.fromisoformat(job.details["since"])
        return messages.of_daily_deal(date.fromisoformat(day), since, preferences)
    found = Notice.objects.select_related("player", "about").filter(pk=job.details["notice"])
    if (notice := found.first()) is None:
        return None
    # A page may have been left open, and a forfeit costs too much to count on its toast.
    if notice.pk <= preferences.seen_up_to and notice.kind != NoticeKind.FORFEIT_SOON:
        return None
    return messages.of_notice(notice, preferences)


def _act_on(answer: services.Answer | None, push: Push, *, is_last: bool) -> None:
    status, delay = answer or (0, None)
    if status in (404, 410):
        _end(push.subscription)
    elif not 200 <= status < 300:
        # Edge's service throttles with 406.
        may_pass = status in (0, 406, 408, 429) or status >= 500
        if may_pass and not is_last and not (delay and timezone.now() + delay >= push.expires_at):
            raise runtime.TryLater(delay)
        # The rest of the address would let a reader of the log write to that browser.
        logger.warning("A push was given up: %s gave %s", push.endpoint.origin, status or "nothing")


def _end(subscription: Subscription) -> None:
    """Unless the browser has renewed it meanwhile."""
    with writing():
        Subscription.objects.filter(pk=subscription.pk, renewed_at=subscription.renewed_at).delete()
