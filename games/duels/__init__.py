"""Every change of a duel but a move, from opening to rating. Each returns the duel as it stands."""

from games.duels.deadlines import settle
from games.duels.house_runs import store_house_run
from games.duels.invitations import decline, invite, uninvite
from games.duels.opening import accept, cancel, open_house_duel, open_table
from games.duels.playing import finish, say, start
from games.duels.rematch import rematch
from games.duels.sweeper import sweep
from games.duels.withdrawal import unrate_tables, withdraw

__all__ = [
    "accept",
    "cancel",
    "decline",
    "finish",
    "invite",
    "open_house_duel",
    "open_table",
    "rematch",
    "say",
    "settle",
    "start",
    "store_house_run",
    "sweep",
    "uninvite",
    "unrate_tables",
    "withdraw",
]
