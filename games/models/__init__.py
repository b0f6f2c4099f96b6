from games.models.duels import Duel, DuelState, Outcome, Run, RunState
from games.models.house import HouseJob, Review
from games.models.notices import Notice, NoticeKind
from games.models.players import Block, Kind, Player, Token
from games.models.totals import Rivalry, Totals
from games.models.uptime import Uptime

__all__ = [
    "Block",
    "Duel",
    "DuelState",
    "HouseJob",
    "Kind",
    "Notice",
    "NoticeKind",
    "Outcome",
    "Player",
    "Review",
    "Rivalry",
    "Run",
    "RunState",
    "Token",
    "Totals",
    "Uptime",
]
