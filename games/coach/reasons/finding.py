"""Choosing the reason. The house decides which cell is better, and the rules say what differs."""

from collections.abc import Callable, Iterable

from games.coach.reasons import building, clearing, closing, counting, lesser
from games.coach.reasons.kinds import Reason
from games.coach.reasons.position import Option, Position
from games.coach.reasons.reach import CENTRE

Rule = Callable[[Position, Option, Option], Reason | None]

# The weightiest first.
RULES: tuple[Rule, ...] = (
    counting.last_card,
    closing.close,
    closing.early_close,
    closing.wait,
    closing.keep_centre,
    counting.no_time,
    closing.free_centre,
    clearing.sweep,
    clearing.torn_star,
    clearing.points,
    building.join,
    counting.set_up,
    counting.out_of_reach,
    building.to_the_bin,
    building.own_line,
    building.too_many_ranks,
    building.crowded_set,
    building.in_the_star,
    clearing.ready_sweep,
    lesser.outer_first,
    lesser.more_points,
    lesser.join_any_line,
    lesser.sooner,
    lesser.next_card,
    lesser.keep_set,
)
# A hint first says what its own cell achieves, rather than what another would do.
_FOR_A_CELL: tuple[Rule, ...] = (
    counting.last_card,
    closing.close,
    closing.free_centre,
    clearing.sweep,
    clearing.points,
    building.join,
    building.own_line,
    building.to_the_bin,
    clearing.ready_sweep,
    building.crowded_set,
    building.too_many_ranks,
    building.in_the_star,
)


def find(here: Position, better: str, worse: str) -> Reason | None:
    """Why the card is better on one cell than on another, or None if no reason fits."""
    return _first(RULES, here, Option(here, better), [Option(here, worse)])


def find_among(here: Position, better: str, worse: Iterable[str]) -> Reason | None:
    """Why one cell is the best. `worse` holds the cells that it beats, the likeliest first."""
    good, rivals = Option(here, better), [Option(here, cell) for cell in worse]
    # Nothing tempts like a centre that pays, so that is the choice to explain.
    tempting = [rival for rival in rivals if rival.closes and rival.multiplier > 1]
    others = [rival for rival in rivals if rival.cell != CENTRE]
    return (
        _first(RULES, here, good, tempting)
        or _first(_FOR_A_CELL, here, good, others)
        or _first(RULES, here, good, others)
        or _first(RULES, here, good, rivals)
    )


def _first(
    rules: Iterable[Rule], here: Position, good: Option, rivals: list[Option]
) -> Reason | None:
    found = (rule(here, good, bad) for rule in rules for bad in rivals)
    return next(filter(None, found), None)
