"""A run's one or two recurring faults, each with its lesson."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.coach import shapes
from games.coach.reasons import LESSONS, Kind

MOST_FAULTS = 2
# The kinds of one fault share their lesson.
FAULTS = {
    (Kind.POINTS,): _("Passing up points that were there to take"),
    (Kind.EARLY_CLOSE, Kind.SET_UP, Kind.SOONER, Kind.NEXT_CARD): _(
        "Settling for fewer lines than one card could complete"
    ),
    (Kind.CENTRE, Kind.FREE_CENTRE): _("Not keeping the centre free"),
    (Kind.STAR,): _("Playing outside the star while it had room"),
    (Kind.JOIN,): _("Not putting cards of one rank together"),
    (Kind.OWN_LINE, Kind.CROWDED_SET, Kind.THIRD_RANK, Kind.FOURTH_RANK): _(
        "Mixing too many ranks in a line"
    ),
    (Kind.BIN,): _("Putting cards in the star that belonged outside it"),
    (Kind.SWEEP, Kind.READY_SWEEP): _("Leaving unmatched cards in the star that could be cleared"),
    (Kind.BROKEN_SET, Kind.KEEP_SET, Kind.TORN_STAR): _("Breaking up the star for a small line"),
    (Kind.NO_PAIR, Kind.WAIT, Kind.OUTER_FIRST): _("Closing the centre too early"),
    (Kind.CLOSE,): _("Waiting too long to close the centre"),
    (Kind.LAST_CARD, Kind.NEXT_STAR, Kind.NO_TIME, Kind.OUT_OF_REACH): _(
        "Losing count of the cards to come"
    ),
}
FAULT_OF = {kind.value: kinds for kinds in FAULTS for kind in kinds}


def verdict(moves: Sequence[shapes.ReviewedMove]) -> shapes.Verdict:
    by_fault = defaultdict(list)
    for move in moves:
        if move["why"] and move["why"]["kind"] in FAULT_OF:
            by_fault[FAULT_OF[move["why"]["kind"]]].append(move)
    recurring = [kinds for kinds, made in by_fault.items() if len(made) > 1]
    recurring.sort(key=lambda kinds: -sum(move["loss"] for move in by_fault[kinds]))
    faults: list[shapes.Fault] = [
        {
            "text": str(FAULTS[kinds]),
            "lesson": LESSONS[kinds[0]],
            "moves": [move["n"] for move in by_fault[kinds]],
        }
        for kinds in recurring[:MOST_FAULTS]
    ]
    return {"text": _summary(moves, len(faults)), "faults": faults}


def _summary(moves: Sequence[shapes.ReviewedMove], faults: int) -> str:
    if not moves:
        return gettext("No card was placed.")
    if not (costly := sum(move["why"] is not None for move in moves)):
        return gettext("No move was costly. Well played!")
    if faults:
        return ngettext("One habit to work on:", "Two habits to work on:", faults)
    return ngettext(
        "Only %(n)s move was costly.", "%(n)s moves were costly, but no fault recurs.", costly
    ) % {"n": costly}
