"""Reasons about how many cards the pile has left."""

from games.coach.reasons.kinds import Cells, Kind, Reason
from games.coach.reasons.position import CENTRE, STAR, Option, Position, gaps_in
from games.rules import CELLS, LINES


def last_card(here: Position, good: Option, bad: Option) -> Reason | None:
    if here.to_come or good.points <= bad.points:
        return None
    facts = {"better_points": good.points}
    return Reason(Kind.LAST_CARD, good.cell, bad.cell, good.lines, facts)


def no_time(here: Position, good: Option, bad: Option) -> Reason | None:
    if not good.star_in_time or bad.star_in_time or bad.closes or CENTRE in good.after:
        return None
    facts = {"worse_gaps": bad.gaps, "to_come": here.to_come}
    return Reason(Kind.NO_TIME, good.cell, bad.cell, STAR, facts)


def out_of_reach(here: Position, good: Option, bad: Option) -> Reason | None:
    if good.lines or bad.lines or _in_reach(here, bad) or not (lines := _in_reach(here, good)):
        return None
    return Reason(Kind.OUT_OF_REACH, good.cell, bad.cell, lines[:1], {"to_come": here.to_come})


def set_up(here: Position, good: Option, bad: Option) -> Reason | None:
    """Once the whole star is out of reach, what counts is the most lines that still can be."""
    if good.star_in_time:
        return None
    lines = _most_at_once(here, good)
    if len(lines) < 2 or len(lines) <= len(_most_at_once(here, bad)):
        return None
    facts = {"at_once": len(lines), "to_come": here.to_come}
    return Reason(Kind.SET_UP, good.cell, bad.cell, lines, facts)


def _in_reach(here: Position, option: Option) -> tuple[Cells, ...]:
    return tuple(
        line
        for line in LINES
        if option.cell in line and gaps_in(option.after, line) <= here.to_come
    )


def _most_at_once(here: Position, option: Option) -> tuple[Cells, ...]:
    """The most lines through one empty cell that the cards to come are enough to fill."""
    most: tuple[Cells, ...] = ()
    for cell in CELLS:
        if cell in option.after:
            continue
        through = [line for line in LINES if cell in line]
        through.sort(key=lambda line: gaps_in(option.after, line))
        while len(through) > len(most) and gaps_in(option.after, *through) > here.to_come:
            through.pop()
        most = max(most, tuple(through), key=len)
    return most
