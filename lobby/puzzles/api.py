"""A puzzle is named by its id: no route here takes a card or a grid."""

from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext_noop as _
from pydantic import Field
from typing_extensions import TypedDict

from games.api.base import Body, anyone, caller
from games.api.routes import Router
from games.coach.shapes import Why
from games.core.refusals import Refusal
from games.house.puzzles import collection
from lobby.puzzles import questions, ratings
from lobby.puzzles.questions import Question

router = Router(tags=["puzzles"], auth=anyone)


class Puzzle(TypedDict):
    id: int
    board: dict[str, str]
    card: str
    seen: Annotated[list[str], Field(description="Every card turned before `card`, in order")]
    rating: int


class PuzzleAnswer(Body):
    cell: str


class PuzzleVerdict(TypedDict):
    right: bool
    best: Annotated[list[str], Field(description="Every cell that is accepted")]
    loss: Annotated[int, Field(description="The points that this cell lost in play-outs")]
    why: Why
    themes: Annotated[list[str], Field(description="The lessons that teach it, under /learn/")]
    rated: Annotated[bool, Field(description="Whether this was the caller's first attempt")]
    my_rating: Annotated[int | None, Field(description="Null without a token or a session")]


@router.get("/puzzles/next")
def next_puzzle(request: HttpRequest) -> Puzzle:
    """A puzzle that I have not answered, near my puzzle rating."""
    if puzzle := ratings.next_puzzle(caller(request)):
        return _shape(puzzle)
    raise Refusal("not_found", _("You have tried every puzzle."))


@router.get("/puzzles/{int:puzzle_id}")
def puzzle(request: HttpRequest, puzzle_id: int) -> Puzzle:
    """One puzzle. They are numbered from 1."""
    return _shape(questions.find(puzzle_id))


@router.post("/puzzles/{int:puzzle_id}/answer")
def answer_puzzle(request: HttpRequest, puzzle_id: int, body: PuzzleAnswer) -> PuzzleVerdict:
    """The verdict on a cell. Only my first answer to a puzzle is rated."""
    puzzle, player = questions.find(puzzle_id), caller(request)
    verdict = Question.of(puzzle).judge(body.cell)
    rated = player is not None and ratings.record(player, puzzle, verdict) is not None
    return {
        "right": verdict.right,
        "best": puzzle.best,
        "loss": verdict.loss,
        "why": verdict.why,
        "themes": puzzle.themes,
        "rated": rated,
        "my_rating": ratings.of_player(player).shown if player else None,
    }


def _shape(puzzle: collection.Puzzle) -> Puzzle:
    question = Question.of(puzzle)
    return {
        "id": puzzle.id,
        "board": question.run.board,
        "card": question.card,
        "seen": question.seen,
        "rating": ratings.of_puzzle(puzzle).shown,
    }
