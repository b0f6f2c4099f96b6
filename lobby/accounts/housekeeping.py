"""Removing what nobody needs, a small batch at a time so that games never wait for it."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from games import duels
from games.core.storage import writing
from games.models import Duel, DuelState, Kind, Notice, Player, Run
from games.players import news
from lobby.accounts import history
from lobby.models import Report, Submission

IDLE_GUESTS_AFTER = timedelta(days=30)
NOTICES_AFTER = timedelta(days=60)
BATCH = 200
EVERY_SECONDS = 600


def remove_idle_guests() -> int:
    idle = Player.objects.filter(
        ~history.has_some(),
        kind=Kind.GUEST,
        seen_at__lt=timezone.now() - IDLE_GUESTS_AFTER,
    )
    if ids := list(idle.values_list("pk", flat=True)[:BATCH]):
        with writing():
            # Locked, then checked again: one of them may be sitting down or signing up.
            list(Player.objects.select_for_update().filter(pk__in=ids).order_by("pk").values("pk"))
            Report.objects.filter(reporter__in=idle.filter(pk__in=ids)).update(details="")
            idle.filter(pk__in=ids).delete()
            for player_id in ids:
                news.ACCESS.announce(player_id)
    return len(ids)


def remove_old_notices() -> int:
    limit = timezone.now() - NOTICES_AFTER
    # Ids grow with time, so the oldest are found with no index on the date.
    oldest = Notice.objects.order_by("pk").values_list("pk", "created_at")[:BATCH]
    if ids := [pk for pk, created_at in oldest if created_at < limit]:
        with writing():
            Notice.objects.filter(pk__in=ids).delete()
    return len(ids)


def remove_expired_sessions() -> int:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    if keys := list(expired.values_list("pk", flat=True)[:BATCH]):
        with writing():
            expired.filter(pk__in=keys).delete()
    return len(keys)


def remove_old_submissions() -> int:
    old = Submission.objects.filter(ends_at__lt=timezone.now())
    if keys := list(old.values_list("pk", flat=True)[:BATCH]):
        with writing():
            old.filter(pk__in=keys).delete()
    return len(keys)


def finish_withdrawals() -> int:
    """A crash can come between closing an account and taking it out of its duels."""
    unfinished = Duel.objects.filter(state__in=(DuelState.OPEN, DuelState.PLAYING))
    seated = Run.objects.filter(duel__in=unfinished, player__is_active=False)
    for player in Player.objects.filter(pk__in=seated.values("player")):
        duels.withdraw(player)
    return 0


CHORES = (
    finish_withdrawals,
    remove_idle_guests,
    remove_old_notices,
    remove_expired_sessions,
    remove_old_submissions,
)


def keep_house() -> datetime | None:
    """A batch of each chore. Gives the time to go on at, if one has more to do."""
    done = [chore() for chore in CHORES]
    return timezone.now() + timedelta(seconds=0.1) if BATCH in done else None
