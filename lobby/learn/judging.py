"""Says whether a cell follows the rules taught so far, and why."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.house.habits import CENTRE
from games.house.pupil.look import OUTER, Look
from games.house.pupil.rules import SPARE_NEEDED, Advice, Lesson, Rule, advise, look_at
from games.rules import LINES, Run


class Remark(NamedTuple):
    right: bool
    text: str
    # The cells to light, line by line.
    lines: list[list[str]]


def judge(run: Run, lesson: Lesson, cell: str, *, lining_up: bool) -> Remark:
    """`cell` is empty, and `run` has a card to place."""
    look, advice = look_at(run, lesson), advise(run, lesson)
    if cell in (advice.lined_up if lining_up else advice.cells):
        return Remark(True, _praise(look, advice.rule, cell), [])
    if cell in advice.cells:
        return Remark(False, _lining_up(advice.rule), [advice.lined_up])
    sentences = [_harm(look, lesson, advice, cell), _instruction(look, lesson, advice.rule)]
    return Remark(False, " ".join(filter(None, sentences)), _lines(look, advice))


def _praise(look: Look, rule: Rule, cell: str) -> str:
    move = look.run.place(cell).placements[-1]
    if move.multiplier > 1:
        figures = " + ".join(str(line.figure.points) for line in move.lines)
        return _("That pays (%(figures)s) × %(times)d = %(points)d.") % {
            "figures": figures,
            "times": move.multiplier,
            "points": move.points,
        }
    return {
        Rule.JOIN: _("It joins its rank."),
        Rule.START: _("A new rank, in the emptiest line with no pair."),
        Rule.FILL: _("It has no match to join, so it fills a gap."),
        Rule.BIN: _("In a bin it spoils no line of the star."),
        Rule.WAIT: _("This card improves no set, so the star can wait."),
        Rule.SWEEP: _("The odd cards are gone, and your sets have room to grow."),
    }.get(rule, _("That pays %(points)d points.") % {"points": move.points})


def _lining_up(rule: Rule) -> str:
    if rule == Rule.JOIN:
        return _("That is the right line, but a sweep would take this card too. Try a lit cell.")
    return _("That does not help a sweep. Put it in line with the other odd cards.")


def _harm(look: Look, lesson: Lesson, advice: Advice, cell: str) -> str:
    """What is wrong with this cell, where the rule alone does not say it."""
    pays = look.run.previews().get(cell, 0)
    if lesson == Lesson.PAIRS or advice.rule == Rule.LAST:
        return _("That cell pays only %(points)d.") % {"points": pays} if pays else ""
    if cell == CENTRE and (gaps := len(look.gaps) - 1):
        return ngettext(
            "Keep the centre for last: %(n)d other cell is still to fill.",
            "Keep the centre for last: %(n)d other cells are still to fill.",
            gaps,
        ) % {"n": gaps}
    if cell == CENTRE:
        return _("Closing now pays %(points)d, and a better card may come.") % {"points": pays}
    if cell in look.finishing:
        return _("That would finish an outer line, and take cards out of the star.")
    held = max((look.ranks(line)[look.rank] for line in look.lines if cell in line), default=0)
    if advice.rule == Rule.JOIN and held:
        return _("Another line holds more of this rank.")
    return ""


def _instruction(look: Look, lesson: Lesson, rule: Rule) -> str:
    if rule == Rule.CLOSE and lesson >= Lesson.CLOSING:
        return _("This is the card that you were waiting for: it improves a set. Close the star.")
    if rule == Rule.JOIN and lesson == Lesson.PAIRS:
        return _(
            "Matches make points. For now, build rows: put this card in the row with its rank."
        )
    if rule == Rule.JOIN:
        return _("Matches make points. Put this card with its rank, in a lit line.")
    if rule == Rule.FILL and lesson >= Lesson.RANKS:
        return _why_not_bin(look, lesson) + " " + _("Put it in the emptiest line of the star.")
    return {
        Rule.TAKE: _("Finish the line that pays the most: its cell shows the points."),
        Rule.START: _("This card has no match. Start it in the emptiest line with no pair."),
        Rule.FILL: _("This card has no match to join, but it can fill a gap in a lit line."),
        Rule.BIN: _("This card has no match, and would take the place of one that has. Bin it."),
        Rule.SWEEP: _("This card has no match. Finish the lit line, to sweep its odd cards."),
        Rule.CLOSE: _("Only the centre is missing, and it finishes all the lit lines at once."),
        Rule.WAIT: _("This card improves no set. Put it in a bin that finishes no line."),
        Rule.HURRY: _("You have no card to spare: the second star needs the rest. Close now."),
        Rule.STUCK: _("No safe bin is left, so close the star."),
        Rule.LAST: _("This is the last card. Take the most points."),
    }[rule]


def _why_not_bin(look: Look, lesson: Lesson) -> str:
    if lesson >= Lesson.COUNTING and look.spare < SPARE_NEEDED:
        return _("You have too few cards to spare, so this one must help to fill the star.")
    if lesson >= Lesson.BINNING:
        return _("The bins already hold two cards.")
    return _("This card has no line to join or to start.")


def _lines(look: Look, advice: Advice) -> list[list[str]]:
    if advice.rule in (Rule.BIN, Rule.WAIT):
        return [advice.cells]
    if advice.rule in (Rule.TAKE, Rule.LAST, Rule.SWEEP):
        pool = OUTER if advice.rule == Rule.SWEEP else LINES
        lines = [line for line in pool if look.size(line) == len(line) - 1]
    else:
        lines = look.lines
    return [list(line) for line in lines if set(line) & set(advice.cells)]
