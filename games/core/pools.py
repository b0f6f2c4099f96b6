"""A view says which pool of threads answers it, so that one kind of request starves no other."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar

from django.urls import ResolverMatch

View = TypeVar("View", bound=Callable[..., Any])


class Pool(StrEnum):
    MOVES = "moves"
    # Opening the socket of a table.
    SOCKETS = "sockets"
    # Settling a backlog of duels whose clocks have run out.
    DEADLINES = "deadlines"
    # The page and the state of a duel, which a player needs to get back to a running clock.
    TABLES = "tables"
    STARTS = "starts"
    # What a table that is already open fetches, such as its result.
    PARTS = "parts"
    PAGES = "pages"
    # These are turned away while the site is full.
    NEW_GAMES = "new games"
    # Wording what the lobby and the inbox push.
    NEWS = "news"
    # Hashing a password takes a core for a third of a second.
    PASSWORDS = "passwords"
    HINTS = "hints"


# By method and URL pattern. The API's views are wrapped out of reach, so its routes sign in here.
api_routes: dict[tuple[str, str], Pool] = {}


def runs_on(pool: Pool, *, methods: tuple[str, ...] = ("POST",)) -> Callable[[View], View]:
    """Requests with any other method go to `Pool.PAGES`."""

    def mark(view: View) -> View:
        view.pools = dict.fromkeys(methods, pool)  # type: ignore[attr-defined]
        return view

    return mark


def pool_of(match: ResolverMatch, method: str) -> Pool:
    if match.namespace == "api":
        return api_routes.get((method, match.route.removeprefix("api/v1")), Pool.PAGES)
    pools: dict[str, Pool] = getattr(match.func, "pools", {})
    return pools.get(method, Pool.PAGES)
