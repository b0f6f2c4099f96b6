"""What happens by itself: a round starts when its time comes, and is scored when it is revealed.

Each step is one transaction on the locked tournament, so a crash leaves it done or still due.
"""

import logging
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from games.core.storage import OUTAGE, writing
from games.duels.downtime import TO_RECONNECT
from games.models import Duel, Round
from lobby.tournaments import schedule
from lobby.tournaments.changes import changing
from lobby.tournaments.models import Ending, RoundState, Tournament, TournamentRound
from lobby.tournaments.paces import pace_of
from lobby.tournaments.paces.own_time import OwnTime

logger = logging.getLogger(__name__)

# A start that is later than this was missed in an outage, and pages get a moment to reconnect.
MISSED_AFTER = timedelta(seconds=10)
# A tournament that cannot go on is tried again after this long, and stops none of the others.
PUT_OFF = timedelta(seconds=30)


def advance_due() -> datetime | None:
    """Do what is due, and give the time at which something next is."""
    soonest = Tournament.objects.exclude(due_at=None).order_by("due_at")
    for tournament_id, due_at in soonest.values_list("pk", "due_at")[:20]:
        if due_at and due_at > timezone.now():
            return due_at
        try:
            with changing(tournament_id) as tournament:
                _advance(tournament)
        except OUTAGE:
            raise
        except Exception:
            logger.exception("Tournament %s could not go on", tournament_id)
            with writing():
                waiting = Tournament.objects.filter(pk=tournament_id).exclude(due_at=None)
                waiting.update(due_at=timezone.now() + PUT_OFF)
    return None


def on_revealed(round: Round, **__: Any) -> None:
    playing = TournamentRound.objects.filter(round=round, state=RoundState.PLAYING)
    if found := playing.first():
        with changing(found.tournament_id) as tournament:
            # Asked again under the lock, since it may just have been cancelled.
            if playing.exists():
                pace_of(tournament).close(found)


def on_entries_ended(entries: list[Duel], **__: Any) -> None:
    playing = TournamentRound.objects.filter(
        round__in={duel.round_id for duel in entries}, state=RoundState.PLAYING
    )
    held_by = dict(playing.values_list("round", "tournament"))
    for tournament_id in sorted(set(held_by.values())):
        with changing(tournament_id) as tournament:
            own = [duel for duel in entries if held_by.get(duel.round_id or "") == tournament_id]
            OwnTime(tournament).take_in(own)


def recount(round_ids: list[str]) -> None:
    """These sealed rounds have been made void, or count again."""
    playing = TournamentRound.objects.filter(round__in=round_ids, state=RoundState.PLAYING)
    for tournament_id in sorted(set(playing.values_list("tournament", flat=True))):
        with changing(tournament_id) as tournament:
            pace_of(tournament).recount()


def _advance(tournament: Tournament) -> None:
    now = timezone.now()
    if tournament.due_at is None or tournament.due_at > now:
        return  # Another process was quicker.
    if in_play := schedule.round_in_play(tournament):
        return pace_of(tournament).advance(in_play)
    upcoming = schedule.next_round(tournament)
    assert upcoming
    if upcoming.starts_at is None:
        return schedule.end(tournament, Ending.ABANDONED)
    schedule.announce(tournament)
    if upcoming.starts_at > now:
        schedule.plan_next_round(tournament, upcoming.starts_at)
    elif now - upcoming.starts_at > MISSED_AFTER:
        schedule.plan_next_round(tournament, now + min(tournament.pause, TO_RECONNECT))
    else:
        pace_of(tournament).open(upcoming)
