from games.models.duels import Duel, DuelState, Outcome, Run, RunState
from games.models.home import Home
from games.models.jobs import Job, WaitingNews
from games.models.notices import Notice, NoticeKind
from games.models.players import Block, FormerName, Kind, Player, Token
from games.models.reviews import Debrief, Par, Review
from games.models.rounds import Result, Round, ScoreCount
from games.models.totals import Rivalry, Totals
from games.models.uptime import Overload, Uptime

__all__ = [
    "Block",
    "Debrief",
    "Duel",
    "DuelState",
    "FormerName",
    "Home",
    "Job",
    "Kind",
    "Notice",
    "NoticeKind",
    "Outcome",
    "Overload",
    "Par",
    "Player",
    "Result",
    "Review",
    "Rivalry",
    "Round",
    "Run",
    "RunState",
    "ScoreCount",
    "Token",
    "Totals",
    "Uptime",
    "WaitingNews",
]
