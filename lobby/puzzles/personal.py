"""A player's puzzles in their data download, at their deletion, and when a guest signs in."""

from django.db.models import Exists, OuterRef

from games.duels.visibility import timestamp
from games.models import Player
from lobby.common import personal_data
from lobby.puzzles.models import Attempt, Retry, SolverRating


def export(player: Player) -> object:
    solver = SolverRating.objects.filter(player=player).first()
    attempts = Attempt.objects.filter(player=player).order_by("pk")
    retries = Retry.objects.filter(run__player=player).select_related("run").order_by("pk")
    return {
        "rating": solver and solver.rating._asdict(),
        "attempts": [
            {"puzzle": a.puzzle, "cell": a.cell, "right": a.right, "at": timestamp(a.made_at)}
            for a in attempts
        ],
        "mistakes": [
            {"duel": r.run.duel_id, "n": r.n, "right": r.right, "at": timestamp(r.made_at)}
            for r in retries
        ],
    }


def forget(player: Player, **signal: object) -> None:
    SolverRating.objects.filter(player=player).delete()
    Attempt.objects.filter(player=player).delete()
    Retry.objects.filter(run__player=player).delete()


@personal_data.brings("puzzles.Attempt.player", "puzzles.SolverRating.player")
def bring(guest: Player, account: Player) -> None:
    """The earlier answer to a puzzle is the first. An account that has a rating keeps it."""
    earlier = Attempt.objects.filter(
        player=guest, puzzle=OuterRef("puzzle"), made_at__lt=OuterRef("made_at")
    )
    Attempt.objects.filter(Exists(earlier), player=account).delete()
    personal_data.move(Attempt.objects.all(), guest, account, one_per="puzzle")
    personal_data.move(SolverRating.objects.all(), guest, account)
