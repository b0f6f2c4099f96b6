"""Reviews and debriefs. Asking for one is what queues it, and it is then kept."""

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
from games.thinker import HOUSE, JUDGING, MAX_QUEUED, require_room

# Above what it takes, so that a run that someone sits waiting for goes first.
REVIEW_COST = 3


def review(duel: Snapshot, asker: str) -> shapes.Review | None:
    """The duel's review, or None while it is being computed."""
    visibility.require_revealed(duel)
    # The job is read first, since it is deleted after the review is stored.
    queued = write_review.is_queued(duel.id)
    if kept := Review.objects.filter(duel_id=duel.id).first():
        # One that is older than luck is shown at once, and gets its luck soon.
        judged = judgements_so_far(duel, list(duel.seats), asker)
        luck = {number: each.luck for number, each in judged.items()}
        runs = [_reviewed(s, kept.moves[s.number], luck.get(s.number)) for s in duel.seats]
        return {"runs": runs, "house_score": kept.house_score}
    if not queued:
        rates.spend("reviews", asker)
        require_room(JUDGING)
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
    asker = f"player {player_id}"
    # The two halves take about as long, and each has a queue and a process of its own.
    kept = judgements(duel, [seat], asker).get(seat.number)
    # A full queue is no refusal: the debrief is still coming, and a later request queues it.
    if not (levels := par_of(duel.seed)) and HOUSE.jobs().count() < MAX_QUEUED:
        key = par.key_of(duel)
        if not par.write_par.is_queued(key):
            # Unless the moves have just been charged for.
            if kept:
                rates.spend("debriefs", asker)
            runtime.enqueue(par.write_par, key, asker=asker, cost=par.COST)
    # One that is older than luck is shown without it meanwhile.
    if not (levels and (kept := kept or Debrief.objects.filter(run=seat.run_id).first())):
        return None
    moves = commentary.explained(seat.run, kept.moves)
    return {
        "score": seat.run.score,
        "luck": None if kept.card_luck is None else kept.luck,
        "card_luck": (kept.card_luck or [])[: seat.run.placed],
        "par": levels,
        "moves": moves,
        "verdict": verdict(moves),
        "can_retry": second_look.is_open(duel, player_id),
    }


def judgements(duel: Snapshot, seats: list[Seat], asker: str) -> dict[int, Debrief]:
    """By seat, those of these ended runs that are judged. The others go ahead of the background."""
    kept = judging.stored(seats)
    for seat in seats:
        key = judging.key_of(duel, seat)
        if seat.number not in kept and not judging.write_debrief.is_queued(key):
            rates.spend("debriefs", asker)
            runtime.enqueue(judging.write_debrief, key, asker=asker, cost=judging.COST)
    return kept


def judgements_so_far(duel: Snapshot, seats: list[Seat], asker: str) -> dict[int, Debrief]:
    """Like `judgements`, but one who has asked too much waits for the background instead."""
    try:
        return judgements(duel, seats, asker)
    except Refusal as refusal:
        if not refusal.retry_after:
            raise
        return judging.stored(seats)


def par_of(seed: str) -> list[shapes.LevelScore] | None:
    """What each level scores on this deal, if someone's debrief has worked it out."""
    kept = par.stored(seed)
    return par.ladder(kept.scores) if kept else None


@runtime.task("review", JUDGING)
def write_review(job: Job) -> None:
    duel = snapshot.load(job.key)
    moves = [judging.judge(duel, seat).moves for seat in duel.seats]
    fields = {"moves": moves, "house_score": par.work_out(duel).scores[-1]}
    with writing():
        Review.objects.get_or_create(duel_id=duel.id, defaults=fields)


def _reviewed(seat: Seat, judged: list[Any], luck: float | None) -> shapes.ReviewedRun:
    moves = commentary.explained(seat.run, judged)
    return {
        "seat": seat.number,
        "player": seat.name,
        "loss": round(sum(move["loss"] for move in moves), 1),
        "luck": luck,
        "moves": moves,
        "verdict": verdict(moves),
    }
