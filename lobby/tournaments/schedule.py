"""Which round comes next and when, and how a tournament ends.

Each function takes a tournament that its caller has locked and will save.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import NoticeKind, Round
from games.rounds import entries
from lobby.tournaments import clearing, telling
from lobby.tournaments.models import (
    Ending,
    RoundState,
    State,
    Status,
    Tournament,
    TournamentRound,
)

# Entrants are told this long before a start that was set in advance.
SOON = timedelta(minutes=10)
# A tournament that waits for its organiser is given up after this long.
LONGEST_UNSTARTED, LONGEST_HELD = timedelta(days=30), timedelta(days=1)


def round_in_play(tournament: Tournament) -> TournamentRound | None:
    return tournament.rounds.filter(state=RoundState.PLAYING).first()


def next_round(tournament: Tournament) -> TournamentRound | None:
    return tournament.rounds.filter(state=RoundState.UPCOMING).first()


def has_begun(tournament: Tournament) -> bool:
    """Whether a round has been dealt."""
    return tournament.rounds.exclude(state=RoundState.UPCOMING).exists()


def drop_upcoming_rounds(tournament: Tournament) -> None:
    unplayed = tournament.rounds.filter(state=RoundState.UPCOMING)
    Round.objects.filter(pk__in=list(unplayed.values_list("round", flat=True))).delete()


def plan_next_round(tournament: Tournament, at: datetime | None) -> None:
    """With no time, or while the tournament is held, the round waits for an organiser."""
    upcoming = next_round(tournament)
    assert upcoming
    upcoming.starts_at = None if tournament.held else at
    upcoming.save(update_fields=["starts_at"])
    if upcoming.starts_at is None:
        wait = LONGEST_HELD if tournament.held else LONGEST_UNSTARTED
        tournament.due_at = max(timezone.now(), tournament.starts_at or timezone.now()) + wait
    else:
        tournament.due_at = upcoming.starts_at - (timedelta() if tournament.announced else SOON)


def is_far_off(tournament: Tournament) -> bool:
    """Whether its set start is so far away that nobody would expect it to start now."""
    soon = timezone.now() + max(SOON, tournament.pause)
    return tournament.state == State.UPCOMING and (tournament.starts_at or soon) > soon


def announce(tournament: Tournament) -> None:
    if not tournament.announced:
        tournament.announced = True
        telling.tell(tournament, NoticeKind.TOURNAMENT_SOON)


def move_start(tournament: Tournament, at: datetime) -> None:
    """Entrants are reminded again before the new start."""
    tournament.starts_at, tournament.announced = at, False
    telling.outdate(tournament, NoticeKind.TOURNAMENT_SOON, NoticeKind.TOURNAMENT_MOVED)


def end(tournament: Tournament, ending: Ending) -> None:
    """With no round to its name, a tournament that ends counts as cancelled."""
    is_unplayed = tournament.in_own_time and ending == Ending.NOBODY_LEFT
    played = 0 if is_unplayed or ending == Ending.CANCELLED else tournament.scored_rounds.count()
    tournament.state = State.OVER if played else State.CANCELLED
    tournament.ending, tournament.ended_at = ending, timezone.now()
    tournament.due_at, tournament.held = None, False
    drop_upcoming_rounds(tournament)
    in_play = tournament.rounds.filter(state=RoundState.PLAYING)
    entries.close_early(list(in_play.values_list("round", flat=True)))
    in_play.update(state=RoundState.VOID)
    telling.outdate(tournament, NoticeKind.TOURNAMENT_NEW, NoticeKind.TOURNAMENT_SOON)
    if played:
        tournament.round_count = played
        # Whoever came too late to be dealt a round has no place.
        if not tournament.in_own_time:
            tournament.field.filter(rounds_dealt=0).update(status=Status.WITHDRAWN)
    elif not (is_unplayed and tournament.challenge):
        telling.outdate(tournament, NoticeKind.TOURNAMENT_MOVED, NoticeKind.TOURNAMENT_RESTORED)
        telling.tell(tournament, NoticeKind.TOURNAMENT_CANCELLED)
    if tournament.challenge and not played:
        clearing.plan(tournament)
    tournament.save()
