"""A first attempt is one Glicko-2 game between the player and the puzzle."""

from hashlib import sha256

from django.utils import timezone

from games.core import glicko, rates
from games.core.glicko import Rating
from games.core.storage import exclusively
from games.house.puzzles.collection import Puzzle, collection
from games.models import Kind, Player
from lobby.puzzles.models import Attempt, PuzzleRating, SolverRating
from lobby.puzzles.questions import Verdict

# The next puzzle is one of this many nearest, so that players do not all meet the same ones.
NEAREST = 5
# A first rating is a guess, but a better one than a new player's.
FIRST_DEVIATION = 200


def first_rating(puzzle: Puzzle) -> Rating:
    """Harder when fewer levels of the computer solve it, and when a wrong cell comes close."""
    base = 1050 if puzzle.easy else 1950 - 150 * puzzle.solvers
    return Rating(base - min(*puzzle.losses.values(), 200), FIRST_DEVIATION)


def of_puzzle(puzzle: Puzzle) -> Rating:
    row = PuzzleRating.objects.filter(pk=puzzle.id).first()
    return row.rating if row else first_rating(puzzle)


def of_player(player: Player | None) -> Rating:
    row = SolverRating.objects.filter(player=player).first() if player else None
    if row is None:
        return glicko.NEW
    return glicko.after_absence(row.rating, (timezone.now() - row.rated_at).days)


def tried_by(player: Player | None) -> set[int]:
    if player is None:
        return set()
    return set(Attempt.objects.filter(player=player).values_list("puzzle", flat=True))


def next_puzzle(player: Player | None, theme: str | None = None) -> Puzzle | None:
    """An unseen one near the player's rating. Asking again does not skip it."""
    tried, mine = tried_by(player), of_player(player).value
    moved = dict(PuzzleRating.objects.values_list("puzzle", "value"))
    distances = {
        puzzle.id: abs(moved.get(puzzle.id, first_rating(puzzle).value) - mine)
        for puzzle in collection().values()
        if puzzle.id not in tried and theme in (None, *puzzle.themes)
    }
    nearest = sorted(distances, key=distances.__getitem__)[:NEAREST]
    lots = {n: sha256(f"{player and player.pk}:{n}".encode()).digest() for n in nearest}
    return collection()[min(lots, key=lots.__getitem__)] if lots else None


def record(player: Player, puzzle: Puzzle, verdict: Verdict) -> int | None:
    """The change in the player's rating as shown, or None if this was not a first attempt."""
    rates.spend("puzzles", player.pk)
    with exclusively("puzzles"):
        _, first = Attempt.objects.get_or_create(
            player=player, puzzle=puzzle.id, defaults={"cell": verdict.cell, "right": verdict.right}
        )
        if not first:
            return None
        mine, its = of_player(player), of_puzzle(puzzle)
        after = glicko.after_period(mine, [(its, verdict.right)])
        fields = {**after._asdict(), "rated_at": timezone.now()}
        SolverRating.objects.update_or_create(player=player, defaults=fields)
        # A puzzle's rating says how hard people find it.
        if player.kind != Kind.BOT:
            its = glicko.after_period(its, [(mine, not verdict.right)])
            PuzzleRating.objects.update_or_create(pk=puzzle.id, defaults=its._asdict())
    return after.shown - mine.shown
