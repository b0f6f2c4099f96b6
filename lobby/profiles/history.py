"""A player's finished duels, newest first."""

from games.models import Player, Run
from lobby.common import listing, paging
from lobby.common.listing import Side
from lobby.common.paging import Page

PAGE = 20


def duels_of(player: Player, after: str = "") -> Page[Side]:
    runs = Run.objects.filter(player=player, decided_at__isnull=False, result__isnull=False)
    page = paging.duel_ids(runs, "decided_at", "duel_id", after, PAGE)
    return Page([duel.side_of(player) for duel in listing.load(page.items)], page.next)
