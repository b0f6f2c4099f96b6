"""The ladder: members' points over the club's tournaments of one season."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from games.models import Kind, Player
from lobby.clubs.models import IN_CLUB, Club, Placing, Season
from lobby.tournaments.models import (
    UNFINISHED,
    Entrant,
    State,
    Status,
    Tournament,
    name_in_tournament,
)

# A player's id, their points and their number of tournaments.
Sums = list[tuple[int, float, int]]


class Rung(NamedTuple):
    # None for a bot.
    rank: int | None
    player: Player
    # A guest's is the one that they last chose in the club's tournaments.
    name: str
    points: float
    tournaments: int


def current_season(club: Club) -> Season | None:
    now = timezone.now()
    return next((one for one in club.seasons.all() if one.starts_at <= now < one.ends_at), None)


def of(club: Club, season: Season | None) -> list[Rung]:
    """With no season, it counts from the end of the last one, or from the club's first day."""
    if season is None:
        ends = [one.ends_at for one in club.seasons.all() if one.ends_at <= timezone.now()]
        played = (
            club.tournaments.filter(starts_at__gte=max(ends)) if ends else club.tournaments.all()
        )
        return _ranked(club, _add_up(club, played))
    if season.closed:
        return _ranked(club, list(season.placings.values_list("player", "points", "tournaments")))
    return _ranked(club, _add_up(club, _between(club, season.starts_at, season.ends_at)))


def champions(season: Season) -> list[Rung]:
    people = season.placings.filter(_not_banned("player__")).exclude(player__kind=Kind.BOT)
    best = people.filter(points=people.order_by("-points").values("points")[:1])
    return _ranked(season.club, list(best.values_list("player", "points", "tournaments")))


def is_past(season: Season) -> bool:
    """A tournament that began on its last evening still counts, so the season waits for it."""
    held = _between(season.club, season.starts_at, season.ends_at)
    return season.ends_at <= timezone.now() and not held.filter(state__in=UNFINISHED).exists()


def close_past_seasons(club: Club) -> None:
    """The club must be locked."""
    for season in filter(is_past, club.seasons.filter(closed=False)):
        sums = _add_up(club, _between(club, season.starts_at, season.ends_at))
        Placing.objects.bulk_create(
            Placing(season=season, player_id=player_id, points=points, tournaments=tournaments)
            for player_id, points, tournaments in sums
        )
        season.closed = True
        season.save(update_fields=["closed"])


def _between(club: Club, start: datetime, end: datetime) -> QuerySet[Tournament]:
    return club.tournaments.filter(starts_at__gte=start, starts_at__lt=end)


def _add_up(club: Club, tournaments: QuerySet[Tournament]) -> Sums:
    entrants = Entrant.objects.exclude(status=Status.REMOVED).filter(
        tournament__in=tournaments.filter(state=State.OVER),
        player__in=club.memberships.filter(role__in=IN_CLUB).values("player"),
        rounds_played__gt=0,
    )
    return list(entrants.values_list("player").annotate(Sum("points"), Count("pk")))


def _not_banned(path: str = "") -> Q:
    """A deleted account keeps its place in a past season, under its anonymous name."""
    return Q(**{f"{path}is_active": True}) | Q(**{f"{path}name__startswith": "deleted-"})


def _ranked(club: Club, sums: Sums) -> list[Rung]:
    """Equal points share a rank, and the next is skipped."""
    listed = Player.objects.filter(_not_banned()).in_bulk([row[0] for row in sums])
    guests = [player for player in listed.values() if player.is_guest]
    aliases = guests_names(club, guests)
    rows = [(listed[pk], points, played) for pk, points, played in sums if pk in listed]
    rows.sort(key=lambda row: (-row[1], row[2], row[0].key))
    ranks: dict[float, int] = {}
    for place, row in enumerate((row for row in rows if row[0].kind != Kind.BOT), 1):
        ranks.setdefault(row[1], place)
    return [
        Rung(
            None if player.kind == Kind.BOT else ranks[points],
            player,
            name_in_tournament(player.name, player.kind, aliases.get(player.pk, "")),
            points,
            played,
        )
        for player, points, played in rows
    ]


def guests_names(club: Club, guests: list[Player]) -> dict[int, str]:
    named = Entrant.objects.filter(tournament__club=club, player__in=guests).exclude(alias="")
    return dict(named.order_by("pk").values_list("player", "alias"))
