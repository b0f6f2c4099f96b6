"""The kinds of reason, and the lesson that teaches each."""

from enum import StrEnum
from typing import NamedTuple

Cells = tuple[str, ...]


class Kind(StrEnum):
    POINTS = "points"
    LAST_CARD = "last_card"
    SET_UP = "set_up"
    CENTRE = "centre"
    FREE_CENTRE = "free_centre"
    STAR = "star"
    EARLY_CLOSE = "early_close"
    JOIN = "join"
    OWN_LINE = "own_line"
    CROWDED_SET = "crowded_set"
    THIRD_RANK = "third_rank"
    FOURTH_RANK = "fourth_rank"
    BROKEN_SET = "broken_set"
    TORN_STAR = "torn_star"
    BIN = "bin"
    SWEEP = "sweep"
    READY_SWEEP = "ready_sweep"
    NO_PAIR = "no_pair"
    WAIT = "wait"
    CLOSE = "close"
    NEXT_STAR = "next_star"
    NO_TIME = "no_time"
    OUT_OF_REACH = "out_of_reach"
    OUTER_FIRST = "outer_first"
    SOONER = "sooner"
    NEXT_CARD = "next_card"
    KEEP_SET = "keep_set"
    PREFERENCE = "preference"


_TAUGHT_IN = {
    "pairs": (Kind.POINTS,),
    "multiplier": (Kind.EARLY_CLOSE, Kind.SET_UP, Kind.SOONER, Kind.NEXT_CARD),
    "star": (Kind.CENTRE, Kind.FREE_CENTRE, Kind.STAR),
    "ranks": (Kind.JOIN, Kind.OWN_LINE, Kind.CROWDED_SET, Kind.THIRD_RANK, Kind.FOURTH_RANK),
    "binning": (Kind.BIN,),
    "sweeping": (Kind.SWEEP, Kind.READY_SWEEP, Kind.BROKEN_SET, Kind.KEEP_SET, Kind.TORN_STAR),
    "closing": (Kind.NO_PAIR, Kind.WAIT, Kind.OUTER_FIRST, Kind.CLOSE),
    "counting": (Kind.LAST_CARD, Kind.NEXT_STAR, Kind.NO_TIME, Kind.OUT_OF_REACH),
}
# The slug of a lesson under /learn/.
LESSONS = {kind: slug for slug, kinds in _TAUGHT_IN.items() for kind in kinds}


class Reason(NamedTuple):
    """Why `better` beats `worse`. Its sentence names the first line, and no number but `facts`."""

    kind: Kind
    better: str
    worse: str
    lines: tuple[Cells, ...]
    facts: dict[str, int]
