"""Reasons about completing a line away from the centre, which also takes cards out of the star."""

from games.coach.reasons.kinds import Cells, Kind, Reason
from games.coach.reasons.position import ARM_OF, Option, Position, gaps_in, is_paired
from games.coach.reasons.reach import STAR
from games.rules import LINES

# A smaller lead in points now seldom decides a move.
CLEAR_LEAD = 30


def points(here: Position, good: Option, bad: Option) -> Reason | None:
    if good.points - bad.points < CLEAR_LEAD:
        return None
    facts = {"better_points": good.points}
    return Reason(Kind.POINTS, good.cell, bad.cell, good.lines, facts)


def sweep(here: Position, good: Option, bad: Option) -> Reason | None:
    if not good.lines or any(line in STAR for line in good.lines) or not good.star_in_time:
        return None
    gain = good.odd_taken - good.paired_taken
    if gain < 1 or (not bad.closes and gain <= bad.odd_taken - bad.paired_taken):
        return None
    facts = {"odd_taken": good.odd_taken, "better_needs": good.to_close, "to_come": here.to_come}
    return Reason(Kind.SWEEP, good.cell, bad.cell, good.lines, facts)


def ready_sweep(here: Position, good: Option, bad: Option) -> Reason | None:
    if good.lines or not good.star_in_time:
        return None
    line, odd = _next_sweep(good)
    # A sweep costs the star three cards, and one more to complete the line.
    if odd < 2 or odd <= _next_sweep(bad)[1] or good.to_close + 4 > here.to_come:
        return None
    return Reason(Kind.READY_SWEEP, good.cell, bad.cell, (line,), {"odd_in_line": odd})


def _next_sweep(option: Option) -> tuple[Cells, int]:
    """The outer line that the card leaves one short with the most odd cards, and their number."""
    board = option.after
    ready = [
        (line, sum(c in ARM_OF and c in board and not is_paired(board, c) for c in line))
        for line in LINES
        if option.cell in line and line not in STAR and gaps_in(board, line) == 1
    ]
    return max(ready, key=lambda each: each[1], default=((), 0))


def torn_star(here: Position, good: Option, bad: Option) -> Reason | None:
    if not bad.lines or bad.closes or not good.star_in_time:
        return None
    if bad.paired_taken > good.paired_taken:
        facts = {"worse_points": bad.points, "paired_taken": bad.paired_taken}
        return Reason(Kind.BROKEN_SET, good.cell, bad.cell, bad.lines, facts)
    if bad.to_close <= good.to_close:
        return None
    facts = {"worse_points": bad.points, "worse_needs": bad.to_close, "better_needs": good.to_close}
    return Reason(Kind.TORN_STAR, good.cell, bad.cell, bad.lines, facts)
