"""Which round comes next and when, and how a tournament ends.

Each function takes a tournament that its caller has locked and will save.
"""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Notice, NoticeKind, Round
from games.players import notices
from games.players.news import PLAYERS
from lobby.tournaments.models import (
    Ending,
    Entrant,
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


def field_of(tournament: Tournament) -> QuerySet[Entrant]:
    """Those who will play the next round."""
    return tournament.entrants.filter(status=Status.ENTERED, player__is_active=True)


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


def announce(tournament: Tournament) -> None:
    if not tournament.announced:
        tournament.announced = True
        notices.notify_all(
            field_of(tournament).values_list("player", flat=True),
            NoticeKind.TOURNAMENT_SOON,
            subject=tournament.name,
            link=tournament.get_absolute_url(),
        )


def end(tournament: Tournament, ending: Ending) -> None:
    """With no round to its name, a tournament that ends counts as cancelled."""
    stands = ending != Ending.CANCELLED and tournament.scored_rounds.exists()
    tournament.state = State.OVER if stands else State.CANCELLED
    tournament.ending, tournament.ended_at = ending, timezone.now()
    tournament.due_at, tournament.held = None, False
    drop_upcoming_rounds(tournament)
    tournament.rounds.filter(state=RoundState.PLAYING).update(state=RoundState.VOID)
    if stands:
        # Whoever came too late to be dealt a round has no place.
        field_of(tournament).filter(rounds_dealt=0).update(status=Status.WITHDRAWN)
    # That it starts soon is no news any more.
    told = Notice.objects.filter(player__in=tournament.entrants.values("player"), read__in=[False])
    told = told.filter(link=tournament.get_absolute_url())
    PLAYERS.announce(list(told.values_list("player", flat=True)))
    told.update(read=True)
    tournament.save()
