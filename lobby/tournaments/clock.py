"""What happens by itself: a round starts when its time comes, and is scored when it is revealed.

Each step is one transaction on the locked tournament, so a crash leaves it done or still due.
"""

import logging
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from games.core.storage import OUTAGE, writing
from games.models import Round
from games.rounds import entries
from lobby.tournaments import schedule, scoring
from lobby.tournaments.changes import changing
from lobby.tournaments.models import Ending, RoundState, State, Tournament, TournamentRound

logger = logging.getLogger(__name__)

FEWEST_PLAYERS = 2
# A start that is later than this was missed in an outage, and pages get a moment to reconnect.
MISSED_AFTER, TO_RECONNECT = timedelta(seconds=10), timedelta(seconds=15)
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
    if not round.together or not (found := playing.first()):
        return
    with changing(found.tournament_id) as tournament:
        # Asked again under the lock, since it may just have been cancelled.
        if playing.exists():
            _close(tournament, found, void=round.void)


def _advance(tournament: Tournament) -> None:
    now = timezone.now()
    if tournament.due_at is None or tournament.due_at > now:
        return  # Another process was quicker.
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
        _start(tournament, upcoming)


def _start(tournament: Tournament, upcoming: TournamentRound) -> None:
    field = list(schedule.field_of(tournament).values_list("player", flat=True))
    is_first = not tournament.rounds.exclude(state=RoundState.UPCOMING).exists()
    if is_first and len(field) < FEWEST_PLAYERS:
        return schedule.end(tournament, Ending.TOO_FEW)
    if not field:
        return schedule.end(tournament, Ending.NOBODY_LEFT)
    upcoming.state, upcoming.starts_at = RoundState.PLAYING, timezone.now()
    upcoming.save()
    entries.start_together(upcoming.round_id, field, upcoming.starts_at)
    tournament.state, tournament.due_at = State.PLAYING, None
    if is_first:
        tournament.starts_at = upcoming.starts_at


def _close(tournament: Tournament, played: TournamentRound, *, void: bool) -> None:
    played.state = RoundState.VOID if void else RoundState.OVER
    played.save(update_fields=["state"])
    if void:
        schedule.add_round(tournament, played.number)
    else:
        scoring.score_round(played)
        if played.number == tournament.round_count:
            return schedule.end(tournament, Ending.PLAYED)
        if tournament.shortened:
            return schedule.end(tournament, Ending.SHORTENED)
    schedule.plan_next_round(tournament, timezone.now() + tournament.pause)
