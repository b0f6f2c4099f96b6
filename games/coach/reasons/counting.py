"""Reasons about how many cards the pile has left."""

from games.coach.reasons.kinds import Kind, Reason
from games.coach.reasons.position import Option, Position, gaps_in
from games.coach.reasons.reach import CENTRE, STAR, THROUGH, crossings, maybe_within, surely_within


def last_card(here: Position, good: Option, bad: Option) -> Reason | None:
    if here.to_come or good.points <= bad.points:
        return None
    facts = {"better_points": good.points}
    return Reason(Kind.LAST_CARD, good.cell, bad.cell, good.lines, facts)


def no_time(here: Position, good: Option, bad: Option) -> Reason | None:
    if not good.star_in_time or bad.star_in_time or bad.closes or CENTRE in good.after:
        return None
    facts = {"worse_needs": bad.to_close, "to_come": here.to_come}
    return Reason(Kind.NO_TIME, good.cell, bad.cell, STAR, facts)


def out_of_reach(here: Position, good: Option, bad: Option) -> Reason | None:
    if good.lines or bad.lines:
        return None
    if any(gaps_in(bad.after, line) <= here.to_come for line in THROUGH[bad.cell]):
        return None
    for line in THROUGH[good.cell]:
        gaps = set(line) - good.filled
        if any(surely_within(good.filled, here.to_come, last, [line]) for last in gaps):
            facts = {"to_come": here.to_come}
            return Reason(Kind.OUT_OF_REACH, good.cell, bad.cell, (line,), facts)
    return None


def set_up(here: Position, good: Option, bad: Option) -> Reason | None:
    """Once the whole star is out of reach, what counts is the most lines that still can be."""
    if good.star_in_time or not (found := crossings(good.filled, here.to_come)):
        return None
    lines = found[0][1]
    if maybe_within(bad.filled, here.to_come, len(lines)):
        return None
    facts = {"at_once": len(lines), "to_come": here.to_come}
    return Reason(Kind.SET_UP, good.cell, bad.cell, lines, facts)
