"""Lists of tournaments: for the lobby, the tournaments' page, a club's page and a profile."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, F, OrderBy, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Player
from games.models.players import UNRANKED
from lobby.common import paging
from lobby.tournaments.models import (
    IN_LISTS,
    OWN_TIME,
    UNFINISHED,
    Entrant,
    State,
    Status,
    Tournament,
)
from lobby.tournaments.standings import LISTED

PAGE, IN_LOBBY, ON_PROFILE = 30, 3, 10
MOST_UNFINISHED = 100
# A page keeps an ear out for this many of its player's tournaments, if they may start this soon.
MOST_SUMMONING, SUMMONING_WITHIN = 3, timedelta(hours=6)


class Row(NamedTuple):
    tournament: Tournament
    players: int
    entered: bool


class Place(NamedTuple):
    tournament: Tournament
    rank: int | None
    among: int
    points: float


def rows(tournaments: list[Tournament], viewer: Player | None) -> list[Row]:
    """For `tournaments/_rows.html`. Select the tournaments with their `creator`."""
    if not tournaments:
        return []
    took_part = Q(status=Status.ENTERED) | Q(tournament__state=State.OVER)
    entrants = Entrant.objects.filter(LISTED, took_part, tournament__in=tournaments)
    counts = dict(entrants.values_list("tournament").annotate(Count("pk")))
    mine = set(
        entrants.filter(player=viewer).values_list("tournament", flat=True) if viewer else ()
    )
    return [Row(one, counts.get(one.id, 0), one.id in mine) for one in tournaments]


def unfinished(viewer: Player | None, most: int) -> list[Row]:
    """The viewer's own first, then those being played, then by their start."""
    found = Tournament.objects.filter(IN_LISTS, state__in=UNFINISHED).select_related("creator")
    order: list[str | OrderBy] = ["state", F("starts_at").asc(nulls_last=True), "-created_at"]
    if viewer:
        entered = Entrant.objects.filter(
            player=viewer, tournament=OuterRef("pk"), status=Status.ENTERED
        )
        found, order = found.annotate(mine=Exists(entered)), ["-mine", *order]
    return rows(list(found.order_by(*order)[:most]), viewer)


def past(viewer: Player | None, after: str) -> paging.Page[Row]:
    over = Tournament.objects.filter(IN_LISTS, state=State.OVER).select_related("creator")
    ids = paging.duel_ids(over, "ended_at", "pk", after, PAGE)
    found = over.in_bulk(ids.items)
    return paging.Page(rows([found[pk] for pk in ids.items], viewer), ids.next)


def places_of(player: Player) -> list[Place]:
    """Their latest results. A rank is counted now, since a ban closes ranks up."""
    mine = player.entrants.filter(LISTED, tournament__state=State.OVER, rounds_played__gt=0)
    mine = mine.exclude(tournament__challenge=True)
    latest = mine.select_related("tournament").order_by("-tournament__ended_at")[:ON_PROFILE]
    return [_place(entrant, ranked=player.is_ranked) for entrant in latest]


def entered_by(player: Player, most: int) -> list[Entrant]:
    """Their places in unfinished tournaments and challenges, those with a deal left first."""
    mine = player.entrants.filter(status=Status.ENTERED, tournament__state__in=UNFINISHED)
    left = mine.annotate(deals_left=F("tournament__round_count") - F("rounds_dealt"))
    return list(left.select_related("tournament").order_by("-deals_left", "-pk")[:most])


def summoning(player: Player) -> list[str]:
    """The ids of the tournaments that may summon this player while a page of theirs is open."""
    until = timezone.now() + SUMMONING_WITHIN
    entered = Entrant.objects.filter(player=player, status=Status.ENTERED)
    entered = entered.exclude(tournament__pace=OWN_TIME)
    near = entered.filter(tournament__state__in=UNFINISHED).exclude(tournament__starts_at__gt=until)
    soonest = near.order_by(F("tournament__starts_at").asc(nulls_last=True), "-pk")
    return list(soonest.values_list("tournament", flat=True)[:MOST_SUMMONING])


def _place(entrant: Entrant, *, ranked: bool) -> Place:
    field: QuerySet[Entrant] = entrant.tournament.entrants.filter(LISTED)
    better = Q(points__gt=entrant.points) | Q(points=entrant.points, total__gt=entrant.total)
    counts = field.exclude(UNRANKED).aggregate(among=Count("pk"), above=Count("pk", filter=better))
    rank = counts["above"] + 1 if ranked else None
    return Place(entrant.tournament, rank, counts["among"], entrant.points)
