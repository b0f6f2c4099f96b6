"""Reasons about the centre: keep it free, wait, or close."""

from games.coach.reasons.kinds import Kind, Reason
from games.coach.reasons.position import Option, Position, gaps_in
from games.coach.reasons.reach import CENTRE, STAR
from games.rules import Figure

# With more cards than this to spare, a new star is no cause for hurry.
FEW_TO_SPARE = 6


def keep_centre(here: Position, good: Option, bad: Option) -> Reason | None:
    if bad.cell != CENTRE or bad.lines:
        return None
    nearest = sorted(STAR, key=lambda line: gaps_in(good.after, line))
    if gaps_in(good.after, *nearest[:2]) > here.to_come:
        return None
    return Reason(Kind.CENTRE, good.cell, bad.cell, STAR, {})


def free_centre(here: Position, good: Option, bad: Option) -> Reason | None:
    if CENTRE not in bad.after or CENTRE in good.after or not good.star_in_time:
        return None
    if CENTRE not in here.board:
        return None
    lines = tuple(line for line in good.lines if CENTRE in line)
    return Reason(Kind.FREE_CENTRE, good.cell, bad.cell, lines, {"to_come": here.to_come})


def early_close(here: Position, good: Option, bad: Option) -> Reason | None:
    if not bad.closes or len(bad.lines) == len(STAR) or not good.star_in_time:
        return None
    facts = {
        "worse_points": bad.points,
        "worse_lines": len(bad.lines),
        "better_needs": good.to_close,
        "to_come": here.to_come,
    }
    return Reason(Kind.EARLY_CLOSE, good.cell, bad.cell, bad.lines, facts)


def wait(here: Position, good: Option, bad: Option) -> Reason | None:
    if not bad.closes or good.lines:
        return None
    outs = here.paying_more(CENTRE, bad.points)
    # Waiting is no reason unless a better card has a fair chance to come.
    if 2 * outs * here.to_come < here.unseen.total():
        return None
    facts = {
        "worse_points": bad.points,
        "paying_more": outs,
        "unseen": here.unseen.total(),
        "to_come": here.to_come,
    }
    if blank := tuple(line.cells for line in bad.completed if line.figure is Figure.NOTHING):
        return Reason(Kind.NO_PAIR, good.cell, bad.cell, blank, facts)
    return Reason(Kind.WAIT, good.cell, bad.cell, bad.lines, facts)


def close(here: Position, good: Option, bad: Option) -> Reason | None:
    if not good.closes or good.multiplier < 2 or good.points <= bad.points:
        return None
    facts = {"better_points": good.points, "to_come": here.to_come}
    if len(good.lines) == len(STAR) and 0 <= here.to_come - good.to_close <= FEW_TO_SPARE:
        facts |= {"better_needs": good.to_close}
        return Reason(Kind.NEXT_STAR, good.cell, bad.cell, good.lines, facts)
    outs, unseen = here.paying_more(CENTRE, good.points), here.unseen.total()
    # Were most cards better, the count would argue for waiting.
    if 2 * outs > unseen:
        return None
    facts |= {"paying_more": outs, "unseen": unseen}
    return Reason(Kind.CLOSE, good.cell, bad.cell, good.lines, facts)
