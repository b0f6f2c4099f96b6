"""The ladder: members' points over the club's tournaments of one season."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import connection
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games.models import Kind
from games.models.players import NOT_BANNED, UNRANKED
from lobby.clubs import sums
from lobby.clubs.models import IN_CLUB, Club, Placing, Season
from lobby.tournaments.models import UNFINISHED, Entrant, name_in_tournament

# A player's id, name, kind and alias, their points, their number of tournaments, and if ranked.
Row = tuple[int, str, str, str, float, int, bool]

_PLACE = """
    INSERT INTO clubs_placing (season_id, player_id, points, tournaments) VALUES (%s, %s, %s, %s)
"""
_WHO = "player", "player__name", "player__kind", "player__set_aside"


class Rung(NamedTuple):
    # None for a bot, or a player who is set aside.
    rank: int | None
    player_id: int
    player: str
    kind: str
    alias: str
    points: float
    tournaments: int

    @property
    def name(self) -> str:
        return name_in_tournament(self.player, self.kind, self.alias)


def current_season(club: Club) -> Season | None:
    now = timezone.now()
    return next((one for one in club.seasons.all() if one.starts_at <= now < one.ends_at), None)


def of(club: Club, season: Season | None) -> list[Rung]:
    """With no season, it counts from the end of the last one, or from the club's first day."""
    if season and season.closed:
        return _ranked(row for __, row in _placed(club, season.placings.filter(NOT_BANNED)))
    if season:
        earned = _earned_in(season)
    else:
        ends = [one.ends_at for one in club.seasons.all() if one.ends_at <= timezone.now()]
        earned = sums.between(club, max(ends, default=None), None)
    members = club.members.values_list(*_WHO, "alias")
    return _ranked(
        (pk, name, kind, alias, *earned[pk], kind != Kind.BOT and not aside)
        for pk, name, kind, aside, alias in members
        if pk in earned
    )


def champions(club: Club, seasons: Iterable[Season]) -> dict[int, list[Rung]]:
    """By the id of each of these seasons that is over."""
    found: dict[int, list[Rung]] = {season.pk: [] for season in seasons if season.closed}
    people = Placing.objects.filter(NOT_BANNED).exclude(UNRANKED)
    most = people.filter(season=OuterRef("pk")).order_by("-points").values("points")[:1]
    best = Q(pk__in=[])
    for pk, points in club.seasons.filter(pk__in=found).values_list("pk", Subquery(most)):
        best |= Q(season=pk, points=points or 0)
    for pk, row in _placed(club, people.filter(best).order_by("tournaments", "player__key")):
        found[pk].append(Rung(1, *row[:6]))
    return found


def is_past(season: Season) -> bool:
    """A tournament that began on its last evening still counts, so the season waits for it."""
    held = sums.held(season.club, season.starts_at, season.ends_at)
    return season.ends_at <= timezone.now() and not held.filter(state__in=UNFINISHED).exists()


def add_up_past_seasons(slug: str) -> None:
    """Before the club is locked, so that closing them holds up no move."""
    for season in filter(is_past, Season.objects.filter(club__slug=slug, closed=False)):
        _earned_in(season)


def close_past_seasons(club: Club) -> None:
    """The club must be locked."""
    for season in filter(is_past, club.seasons.filter(closed=False)):
        earned = _earned_in(season)
        members = club.memberships.filter(role__in=IN_CLUB).values_list("player", flat=True)
        rows = [(season.pk, pk, *earned[pk]) for pk in members if pk in earned]
        # Moves wait meanwhile, so no model is built for each row.
        with connection.cursor() as cursor:
            cursor.executemany(_PLACE, rows)
        season.closed = True
        season.save(update_fields=["closed"])


def _earned_in(season: Season) -> sums.Sums:
    return sums.between(season.club, season.starts_at, season.ends_at)


def _placed(club: Club, placings: QuerySet[Placing]) -> list[tuple[int, Row]]:
    """Each with its season's id. A guest who has left keeps the name that they last played by."""
    rows = list(placings.values_list("season", *_WHO, "points", "tournaments"))
    guests = {row[1] for row in rows if row[3] == Kind.GUEST}
    members = club.memberships.filter(player__in=guests).exclude(alias="")
    aliases = dict(members.values_list("player", "alias"))
    played = Entrant.objects.filter(tournament__club=club, player__in=guests - aliases.keys())
    aliases |= played.exclude(alias="").order_by("pk").values_list("player", "alias")
    return [
        (
            season,
            (pk, name, kind, aliases.get(pk, ""), points, count, kind != Kind.BOT and not aside),
        )
        for season, pk, name, kind, aside, points, count in rows
    ]


def _ranked(rows: Iterable[Row]) -> list[Rung]:
    """Equal points share a rank, and the next is skipped."""
    ordered = sorted(rows, key=lambda row: (-row[4], row[5], row[1].casefold()))
    ranks: dict[float, int] = {}
    for place, row in enumerate((row for row in ordered if row[6]), 1):
        ranks.setdefault(row[4], place)
    return [Rung(ranks[row[4]] if row[6] else None, *row[:6]) for row in ordered]
