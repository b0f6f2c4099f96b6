"""Going back to a duel's deal, to retry it or to watch Dragon play it. Both show every card."""

from games import rules
from games.coach import par
from games.core.refusals import Refusal
from games.duels.snapshot import Snapshot
from games.models import RunState


def is_open(duel: Snapshot, viewer_id: int | None) -> bool:
    """Whether this viewer has no card left to learn, and nobody to pass a better run to."""
    if duel.revealed:
        return True
    seat = duel.seat_of(viewer_id)
    # In a round, a better run would be an answer for those still to play to copy.
    if seat is None or seat.state != RunState.DONE or duel.round is not None:
        return False
    # Placing the last card but one turns the last.
    return seat.run.placed >= rules.PILE_SIZE - 1


def fresh_run(duel: Snapshot, viewer_id: int | None) -> rules.Run:
    """The duel's deal with no card placed."""
    if not is_open(duel, viewer_id):
        raise Refusal("sealed")
    return rules.Run(duel.seats[0].run.cards)


def dragon_run(duel: Snapshot, viewer_id: int | None, asker: str) -> rules.Run | None:
    """The strongest level's run on the duel's deal, or None while it is being computed."""
    run = fresh_run(duel, viewer_id)
    kept = par.ask_for(duel, asker)
    return run.play(kept.cells[-1]) if kept else None
