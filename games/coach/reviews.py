"""Reviews and debriefs. Asking for one is what queues it, and it is then kept."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.utils.translation import gettext_noop as _

from games import runtime
from games.coach import commentary, judging, par, second_look, shapes
from games.coach.verdicts import verdict
from games.core import rates
from games.core.refusals import Refusal
from games.core.storage import writing
from games.duels import snapshot, visibility
from games.duels.snapshot import Seat, Snapshot
from games.models import Debrief, Job, Review, RunState
from games.thinker import HOUSE, MAX_QUEUED, require_room, thinker

# Above what they take, so that a run that someone sits waiting for goes first.
DEBRIEF_COST, REVIEW_COST = 2, 3


def review(duel: Snapshot, asker: str) -> shapes.Review | None:
    """The duel's review, or None while it is being computed."""
    visibility.require_revealed(duel)
    # The job is read first, since it is deleted after the review is stored.
    queued = write_review.is_queued(duel.id)
    if kept := Review.objects.filter(duel_id=duel.id).first():
        runs = [_reviewed(*pair) for pair in zip(duel.seats, kept.moves, strict=True)]
        return {"runs": runs, "house_score": kept.house_score}
    if not queued:
        rates.spend("reviews", asker)
        require_room()
        runtime.enqueue(write_review, duel.id, asker=asker, cost=REVIEW_COST)
    return None


def debrief(duel: Snapshot, player_id: int) -> shapes.Debrief | None:
    """The player's own run against the five levels, or None while it is being computed.

    It holds no card, and says nothing of any other run.
    """
    if (seat := duel.seat_of(player_id)) is None:
        raise Refusal("not_seated")
    if seat.state != RunState.DONE:
        raise Refusal("not_over", _("Your run has not ended yet."))
    key = f"{duel.id} {seat.number}"
    queued = write_debrief.is_queued(key)
    if (kept := Debrief.objects.filter(run=seat.run_id).first()) and (levels := par_of(duel.seed)):
        moves = commentary.explained(seat.run, kept.moves)
        return {
            "score": seat.run.score,
            "par": levels,
            "moves": moves,
            "verdict": verdict(moves),
            "can_retry": second_look.is_open(duel, player_id),
        }
    # A full queue is no refusal: the debrief is still coming, and a later request queues it.
    if not queued and HOUSE.jobs().count() < MAX_QUEUED:
        rates.spend("debriefs", player_id)
        runtime.enqueue(write_debrief, key, asker=f"player {player_id}", cost=DEBRIEF_COST)
    return None


def par_of(seed: str) -> list[shapes.LevelScore] | None:
    """What each level scores on this deal, if someone's debrief has worked it out."""
    kept = par.stored(seed)
    return par.ladder(kept.scores) if kept else None


@runtime.task("review", HOUSE)
def write_review(job: Job) -> None:
    duel = snapshot.load(job.key)
    moves = [_judged(seat) for seat in duel.seats]
    fields = {"moves": moves, "house_score": par.work_out(duel).scores[-1]}
    with writing():
        Review.objects.get_or_create(duel_id=duel.id, defaults=fields)


@runtime.task("debrief", HOUSE)
def write_debrief(job: Job) -> None:
    duel_id, number = job.key.split()
    duel = snapshot.load(duel_id)
    seat = duel.seats[int(number)]
    # The two halves take about as long, and each has a process to think in.
    with ThreadPoolExecutor(1) as beside:
        judged = beside.submit(judging.in_turns, seat.run)
        par.work_out(duel)
    moves = judged.result()
    with writing():
        Debrief.objects.get_or_create(run_id=seat.run_id, defaults={"moves": moves})


def _judged(seat: Seat) -> Any:
    if kept := Debrief.objects.filter(run=seat.run_id).first():
        return kept.moves
    cells = [move.cell for move in seat.run.placements]
    return thinker.ask("review:review_run", seat.run.cards, cells)


def _reviewed(seat: Seat, judged: list[Any]) -> shapes.ReviewedRun:
    moves = commentary.explained(seat.run, judged)
    return {
        "seat": seat.number,
        "player": seat.name,
        "loss": round(sum(move["loss"] for move in moves), 1),
        "moves": moves,
        "verdict": verdict(moves),
    }
