"""When a deal stops being a secret."""

from games.models import Duel, DuelState, Round


def is_revealed(holder: Duel | Round) -> bool:
    """Whether anyone may have the seed, and with it every run, the record and the review.

    An entry shares its deal with a whole field, so its own end reveals nothing.
    """
    if isinstance(holder, Round):
        return holder.revealed_at is not None
    return is_revealed(holder.round) if holder.round else holder.state == DuelState.OVER


def public_seed(holder: Duel | Round) -> str | None:
    return holder.seed if is_revealed(holder) else None
