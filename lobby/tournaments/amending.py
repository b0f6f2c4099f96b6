"""Changing a tournament that has not started, or bringing a cancelled one back.

It keeps its link and its entrants, who are told. The caller has locked it and will save it.
"""

from datetime import datetime
from typing import Any, NamedTuple

from games.models import NoticeKind
from lobby.tournaments import entering, personal_data, schedule, telling
from lobby.tournaments.models import State, Status, Tournament
from lobby.tournaments.paces import pace_of


class Terms(NamedTuple):
    name: str
    starts_at: datetime
    rounds: int
    members_only: bool
    pacing: dict[str, Any]


def amend(tournament: Tournament, terms: Terms) -> None:
    is_moved = terms.starts_at != tournament.starts_at
    is_changed = (terms.rounds, terms.pacing) != (tournament.round_count, tournament.pacing)
    _apply(tournament, terms)
    if is_moved:
        telling.tell(tournament, NoticeKind.TOURNAMENT_MOVED)
    elif is_changed:
        telling.tell(tournament, NoticeKind.TOURNAMENT_CHANGED)


def reopen(tournament: Tournament, terms: Terms) -> None:
    """It must have been cancelled before its first round."""
    tournament.state, tournament.ending, tournament.ended_at = State.UPCOMING, "", None
    schedule.move_start(tournament, terms.starts_at)
    _apply(tournament, terms)
    for entrant in tournament.entrants.filter(status=Status.ENTERED).select_related("player"):
        if not entrant.player.is_active or entering.is_outsider(tournament, entrant.player):
            entrant.status = Status.WITHDRAWN
            entrant.save(update_fields=["status"])
    telling.outdate(tournament, NoticeKind.TOURNAMENT_CANCELLED)
    telling.tell(tournament, NoticeKind.TOURNAMENT_RESTORED)


def _apply(tournament: Tournament, terms: Terms) -> None:
    has_its_rounds = (tournament.rounds.count(), tournament.pacing) == (terms.rounds, terms.pacing)
    personal_data.rename(tournament, terms.name)
    tournament.round_count, tournament.members_only = terms.rounds, terms.members_only
    for name, value in terms.pacing.items():
        setattr(tournament, name, value)
    if not has_its_rounds:
        pace_of(tournament).lay_out_rounds()
    if terms.starts_at != tournament.starts_at:
        schedule.move_start(tournament, terms.starts_at)
    schedule.plan_next_round(tournament, terms.starts_at)
