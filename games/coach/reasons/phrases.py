"""The pieces that reasons are made of: the names of lines, and each fact as a clause."""

from collections.abc import Callable, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach.reasons.kinds import Cells

Facts = Mapping[str, int]


def line_name(line: Cells) -> str:
    first, last = line[0], line[-1]
    column, row = first[0], first[1]
    if row == last[1]:
        return _("the middle row") if row == "3" else _("row %(row)s") % {"row": row}
    if column == last[0]:
        if column == "c":
            return _("the middle column")
        return _("column %(column)s") % {"column": column}
    return _("the %(first)s–%(last)s diagonal") % {"first": first, "last": last}


def listed(names: list[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("%(first)s and %(last)s") % {"first": ", ".join(names[:-1]), "last": names[-1]}


def _points(n: int) -> str:
    return ngettext("%(n)s point", "%(n)s points", n) % {"n": n} if n else _("no points")


def _cards(n: int) -> str:
    return ngettext("%(n)s card", "%(n)s cards", n) % {"n": n}


def _set(n: int) -> str:
    return (_("a pair"), _("three of a kind"), _("four of a kind"))[n - 2]


def _to_come(n: int) -> str:
    return ngettext("%(n)s card is still to come", "%(n)s cards are still to come", n) % {"n": n}


def _odd(n: int) -> str:
    return ngettext("%(n)s unmatched card", "%(n)s unmatched cards", n) % {"n": n}


def _paired(n: int) -> str:
    return ngettext("%(n)s matched card", "%(n)s matched cards", n) % {"n": n}


def _lines(n: int) -> str:
    return ngettext("%(n)s line", "%(n)s lines", n) % {"n": n}


def _paying_more(n: int) -> str:
    if not n:
        return _("None of the %(unseen)s unseen cards would pay more there")
    return ngettext(
        "%(n)s of the %(unseen)s unseen cards would pay more there",
        "%(n)s of the %(unseen)s unseen cards would pay more there",
        n,
    )


def _of_that_rank(n: int) -> str:
    if not n:
        return _("None of the %(unseen)s unseen cards is of that rank")
    return ngettext(
        "%(n)s of the %(unseen)s unseen cards is of that rank",
        "%(n)s of the %(unseen)s unseen cards are of that rank",
        n,
    )


def _adding(n: int) -> str:
    return ngettext(
        "%(n)s of the %(unseen)s unseen cards would add to it",
        "%(n)s of the %(unseen)s unseen cards would add to it",
        n,
    )


_PLAIN: dict[str, Callable[[int], str]] = {
    "better_points": _points,
    "worse_points": _points,
    "better_needs": _cards,
    "worse_needs": _cards,
    "within": _cards,
    "better_next": _points,
    "worse_next": _points,
    "worse_lines": _lines,
    "at_once": _lines,
    "set_size": _set,
    "crowded_size": _set,
    "odd_taken": _odd,
    "odd_in_line": _odd,
    "paired_taken": _paired,
    "to_come": _to_come,
}
_AMONG_UNSEEN = {"paying_more": _paying_more, "same_rank": _of_that_rank, "set_outs": _adding}


def clauses(facts: Facts) -> dict[str, str]:
    """Each fact in words, under its own name."""
    words = {name: _PLAIN[name](n) for name, n in facts.items() if name in _PLAIN}
    for name in facts.keys() & _AMONG_UNSEEN:
        n = facts[name]
        words[name] = _AMONG_UNSEEN[name](n) % {"n": n, "unseen": facts["unseen"]}
    return words
