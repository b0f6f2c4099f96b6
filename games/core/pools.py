"""A view says which pool of threads answers it, so that one kind of request starves no other."""

from enum import StrEnum

from django.urls import ResolverMatch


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


_POSTS = {
    Pool.MOVES: "api:place api:finish",
    Pool.STARTS: "api:start",
    Pool.NEW_GAMES: "new quick play_again enter_daily accept rematch "
    "api:open_table api:accept api:rematch api:quick",
    Pool.PASSWORDS: "login signup forgotten reset_password change_password change_email "
    "create_token declare_bot delete_account api:sign_up api:new_token api:change_password",
    Pool.HINTS: "api:hint api:retry_hint",
}
_GETS = {Pool.TABLES: "table tournament api:read_duel", Pool.HINTS: "practice_debrief"}


def pool_of(match: ResolverMatch, method: str) -> Pool:
    pools = _POSTS if method == "POST" else _GETS
    return next((p for p, names in pools.items() if match.view_name in names.split()), Pool.PAGES)
