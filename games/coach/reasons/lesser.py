"""Smaller differences between two cells, for where no weightier reason fits."""

from games.coach.reasons.kinds import Cells, Kind, Reason
from games.coach.reasons.position import Option, Position, ranks_in
from games.coach.reasons.reach import STAR, THROUGH, at_least, crossings, surely_within

# Earlier in a run, a card sooner or later decides nothing.
FEW_TO_COME = 10


def outer_first(here: Position, good: Option, bad: Option) -> Reason | None:
    if not bad.closes or not good.points or not good.star_in_time:
        return None
    facts = {"better_points": good.points, "better_needs": good.to_close, "to_come": here.to_come}
    return Reason(Kind.OUTER_FIRST, good.cell, bad.cell, good.lines, facts)


def more_points(here: Position, good: Option, bad: Option) -> Reason | None:
    if good.points <= bad.points:
        return None
    return Reason(Kind.POINTS, good.cell, bad.cell, good.lines, {"better_points": good.points})


def join_any_line(here: Position, good: Option, bad: Option) -> Reason | None:
    rank = here.card[0]
    most = max(ranks_in(bad.after, line)[rank] for line in THROUGH[bad.cell])
    for line in THROUGH[good.cell]:
        size, gaps = ranks_in(good.after, line)[rank], set(line) - good.filled
        if good.lines or size <= max(most, 1):
            continue
        if any(surely_within(good.filled, here.to_come, last, [line]) for last in gaps):
            facts = {"set_size": size, "same_rank": here.unseen_of(rank)}
            facts["unseen"] = here.unseen.total()
            return Reason(Kind.JOIN, good.cell, bad.cell, (line,), facts)
    return None


def sooner(here: Position, good: Option, bad: Option) -> Reason | None:
    if here.to_come > FEW_TO_COME:
        return None
    for cards, lines in crossings(good.filled, here.to_come):
        if at_least(bad.filled, lines) > cards:
            return Reason(Kind.SOONER, good.cell, bad.cell, lines, {"within": cards})
    return None


def next_card(here: Position, good: Option, bad: Option) -> Reason | None:
    if not here.to_come or good.points < bad.points:
        return None
    better, worse = (round(here.next_card_earns(option.after)) for option in (good, bad))
    if better <= worse:
        return None
    facts = {"better_next": better, "worse_next": worse}
    return Reason(Kind.NEXT_CARD, good.cell, bad.cell, (), facts)


def keep_set(here: Position, good: Option, bad: Option) -> Reason | None:
    def largest(option: Option, line: Cells) -> int:
        return max(ranks_in(option.after, line).values(), default=0)

    line = max(STAR, key=lambda line: largest(good, line))
    size = largest(good, line)
    if not bad.lines or size <= max(1, *(largest(bad, each) for each in STAR)):
        return None
    if not good.star_in_time:
        return None
    return Reason(Kind.KEEP_SET, good.cell, bad.cell, (line,), {"set_size": size})
