"""When a deal stops being a secret."""

from games.models import Duel, DuelState


def is_revealed(duel: Duel) -> bool:
    """Whether anyone may have the seed, and with it every run, the record and the review.

    An entry shares its deal with a whole field, so its own end reveals nothing.
    """
    if duel.round is not None:
        return duel.round.revealed_at is not None
    return duel.state == DuelState.OVER
