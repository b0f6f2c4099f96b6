"""Everyone's points over a club's finished tournaments, each tournament being added up once.

What a process remembers names the tournaments in it and their versions, so it is never out of date.
"""

from datetime import datetime
from threading import Lock

from django.core.cache import cache
from django.db.models import Count, QuerySet, Sum

from lobby.clubs.models import Club
from lobby.tournaments.models import Entrant, State, Status, Tournament

# By player: their points and their number of tournaments.
Sums = dict[int, tuple[float, int]]

# Readers who come together wait for the first one's sums.
_adding = Lock()


def held(club: Club, start: datetime | None, end: datetime | None) -> QuerySet[Tournament]:
    since = club.tournaments.filter(starts_at__gte=start) if start else club.tournaments.all()
    return since.filter(starts_at__lt=end) if end else since


def between(club: Club, start: datetime | None, end: datetime | None) -> Sums:
    over = set(held(club, start, end).filter(state=State.OVER).values_list("pk", "version"))
    key = f"sums:{club.pk}:{start and start.timestamp()}:{end and end.timestamp()}"
    counted, sums = _remembered(key)
    if counted == over:
        return sums
    with _adding:
        counted, sums = _remembered(key)
        if not counted <= over:
            counted, sums = set(), {}
        entrants = Entrant.objects.exclude(status=Status.REMOVED).filter(
            tournament__in=[pk for pk, __ in over - counted], rounds_played__gt=0
        )
        for player, points, played in entrants.values_list("player").annotate(
            Sum("points"), Count("pk")
        ):
            before = sums.get(player, (0, 0))
            sums[player] = before[0] + points, before[1] + played
        cache.set(key, (over, sums), timeout=None)
    return sums


def _remembered(key: str) -> tuple[set[tuple[str, int]], Sums]:
    return cache.get(key) or (set(), {})
