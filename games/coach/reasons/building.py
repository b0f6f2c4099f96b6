"""Reasons about which line of the star a card belongs in, if any."""

from games.coach.reasons.kinds import Kind, Reason
from games.coach.reasons.position import Option, Position, gaps_in
from games.coach.reasons.reach import STAR


def join(here: Position, good: Option, bad: Option) -> Reason | None:
    if not good.arm or good.matches <= bad.matches or bad.closes:
        return None
    if gaps_in(good.after, good.arm) > here.to_come:
        return None
    facts = {
        "set_size": good.matches + 1,
        "same_rank": here.unseen_of(here.card[0]),
        "unseen": here.unseen.total(),
    }
    return Reason(Kind.JOIN, good.cell, bad.cell, (good.arm,), facts)


def to_the_bin(here: Position, good: Option, bad: Option) -> Reason | None:
    if not good.is_outside or not bad.arm or bad.matches or not bad.company:
        return None
    if not good.star_in_time:
        return None
    facts = {"better_needs": good.to_close, "to_come": here.to_come}
    return Reason(Kind.BIN, good.cell, bad.cell, (bad.arm,), facts)


def too_many_ranks(here: Position, good: Option, bad: Option) -> Reason | None:
    if not _is_stranger(here, bad) or not bad.arm or bad.ranks < 3:
        return None
    # A line that is spoilt already loses less than one that this card spoils.
    if good.arm and not good.matches and (good.ranks == bad.ranks or good.ranks == 3):
        return None
    kind = Kind.THIRD_RANK if bad.ranks == 3 else Kind.FOURTH_RANK
    return Reason(kind, good.cell, bad.cell, (bad.arm,), {})


def crowded_set(here: Position, good: Option, bad: Option) -> Reason | None:
    if not _is_stranger(here, bad) or not bad.arm:
        return None
    [(rank, size)] = bad.company.most_common(1)
    if size < 2 or size <= max(good.company.values(), default=0) or not here.unseen_of(rank):
        return None
    facts = {"crowded_size": size, "set_outs": here.unseen_of(rank), "unseen": here.unseen.total()}
    return Reason(Kind.CROWDED_SET, good.cell, bad.cell, (bad.arm,), facts)


def own_line(here: Position, good: Option, bad: Option) -> Reason | None:
    if not good.arm or good.company or not good.star_in_time or not _is_stranger(here, bad):
        return None
    facts = {"same_rank": here.unseen_of(here.card[0]), "unseen": here.unseen.total()}
    return Reason(Kind.OWN_LINE, good.cell, bad.cell, (good.arm,), facts)


def in_the_star(here: Position, good: Option, bad: Option) -> Reason | None:
    if not good.arm or not bad.is_outside or not good.star_in_time:
        return None
    facts = {"better_needs": good.to_close, "to_come": here.to_come}
    return Reason(Kind.STAR, good.cell, bad.cell, STAR, facts)


def _is_stranger(here: Position, option: Option) -> bool:
    """Whether the card brings a new rank to a begun line of the star that can still be filled."""
    if not option.arm or not option.company or option.matches:
        return False
    return gaps_in(option.after, option.arm) <= here.to_come
