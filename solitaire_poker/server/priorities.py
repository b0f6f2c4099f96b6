"""Which queue a request waits in, by the name of its URL. Any other waits with the pages."""

from django.urls import Resolver404, resolve

from games.runtime import threads
from games.runtime.pool import ThreadQueue

# Posts that are turned away while the site is full. They pass the lobby, or those turned away
# would reload it and keep everyone out for good.
NEW_GAMES = {
    *("new", "quick", "play_again", "enter_daily", "accept", "rematch"),
    *("api:open_table", "api:quick", "api:enter", "api:accept", "api:rematch"),
}
POSTS = {
    threads.MOVES: {"api:place", "api:finish"},
    threads.GAMES: {"api:start", *NEW_GAMES},
    threads.HINTS: {"api:hint", "api:retry_hint"},
    # Hashing a password takes a core for a third of a second.
    threads.PASSWORDS: {
        *("login", "signup", "forgotten", "reset_password", "change_password", "change_email"),
        *("create_token", "declare_bot", "delete_account", "api:sign_up", "api:new_token"),
        *("api:change_password", "api:change_email", "api:declare_bot", "api:delete"),
    },
}
GETS = {
    # A player needs these to get back to a running clock.
    threads.GAMES: {"table", "tournament", "api:read_duel"},
    threads.DEBRIEFS: {"practice_debrief"},
}


def priority_of(method: str, path: str) -> tuple[ThreadQueue, bool]:
    """The request's queue, and whether it opens a game."""
    if path.startswith("/static/") or path == "/metrics":
        return threads.FILES, False
    try:
        name = resolve(path).view_name
    except Resolver404:
        return threads.PAGES, False
    queues = POSTS if method == "POST" else GETS
    queue = next((queue for queue, names in queues.items() if name in names), threads.PAGES)
    return queue, method == "POST" and name in NEW_GAMES
