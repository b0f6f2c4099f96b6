"""Lists of clubs, with their number of members."""

from typing import Any

from django.db.models import Count, Q, QuerySet

from games.models import Player
from lobby.clubs.models import IN_CLUB, Club
from lobby.common import paging

PAGE = 50


def page(after: str) -> paging.Page[Club]:
    """Newest first. A club that everyone has left is not listed."""
    return paging.by_id(_counted().filter(member_count__gt=0), after, PAGE)


def of(player: Player) -> list[Club]:
    theirs = player.memberships.filter(role__in=IN_CLUB).values("club")
    return list(_counted().filter(pk__in=theirs).order_by("name"))


def _counted() -> QuerySet[Any]:
    is_in = Q(memberships__role__in=IN_CLUB, memberships__player__is_active=True)
    return Club.objects.annotate(member_count=Count("memberships", filter=is_in))
