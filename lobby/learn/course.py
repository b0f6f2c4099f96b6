"""The lessons, and their rules in words. `games.house.pupil.rules` holds the same in code."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.house.pupil.rules import Lesson

Text = str | Promise


class Chapter(NamedTuple):
    lesson: Lesson
    title: Text
    # What the pupil averages after it, as docs/house.md publishes, rounded.
    mean: int
    rules: tuple[Text, ...]
    # A picture for `{% diagram %}`, and what it shows.
    diagram: str
    caption: Text

    @property
    def slug(self) -> str:
        return self.lesson.slug

    @property
    def number(self) -> int:
        return self.lesson.value

    @property
    def url(self) -> str:
        return reverse("lesson", args=[self.slug])


COURSE = (
    Chapter(
        Lesson.PAIRS, _("A first pair"), 190,
        (
            _("A full line scores, then leaves the grid. With nothing better to build, "
              "take the most points."),
            _("Put a card in a line that already holds its rank. Suits hardly matter."),
        ),
        ". . . . .  8c* 8h* 8s! 8d* 3c*  . . . . .  Qs Qd . . .  . . . . .",
        _("A fourth 8 finishes a row, for four of a kind."),
    ),
    Chapter(
        Lesson.MULTIPLIER, _("The multiplier"), 160,
        (
            _("Build lines that cross, and fill the cell where they cross last. "
              "Each line worth a pair or more adds one to the multiplier."),
        ),
        ". . Kc* . .  . . Ks* . .  9c* 9d* Kd! 4s* Kh*  . . 2d* . .  . . 7h* . .",
        _("A king finishes a row and a column, for (20 + 30) × 2."),
    ),
    Chapter(
        Lesson.STAR, _("The star"), 490,
        (
            _("Fill the four lines through the centre, and keep the centre for last. "
              "Together they are the star, and they pay ×4."),
            _("Finish no other line: it would take three cards out of the star."),
        ),
        "9c* . Kh* . Qd*  . 9d* Ks* Qs* .  7h* 7c* 9s! 7d* 2c*  . 5h* Kc* 9h* .  5s* . 3d* . 4d*",
        _("A nine in the centre completes four of a kind, three of a kind twice, and two pairs."),
    ),
    Chapter(
        Lesson.RANKS, _("A line for each rank"), 590,
        (
            _("Join the line of the star that holds the most of the card’s rank."),
            _("A new rank goes to the emptiest line with no pair, but never as its fourth card. "
              "If there is no such line, it goes to the emptiest of all."),
        ),
        "9c . Kh* . Qd  . 9d Ks* . .  7h . . . 2c  . . Kc! . .  . . . . .",
        _("A third king joins the two in the middle column."),
    ),
    Chapter(
        Lesson.BINNING, _("The bins"), 650,
        (
            _("A card with no line to join or to start goes in a bin: "
              "one of the eight cells outside the star."),
            _("While you build, keep at most two cards in the bins."),
        ),
        "9c 3c! Kh .* Qd  .* 9d Ks Qs .*  7h 7c . . .  .* . . . .*  . .* . .* .",
        _("Every line has a pair, so a 3 goes in one of the eight bins."),
    ),
    Chapter(
        Lesson.CLOSING, _("Close or wait"), 720,
        (
            _("When only the centre is empty, close if the card matches a set in the star, "
              "or makes a full house. A set is a pair or better."),
            _("Otherwise bin it. When every bin would finish a line, close."),
        ),
        "9c Js! Kh . Qd  . 9d Ks Qs .  7h 7c .* 7d 2c  . 5h Kc 9h .  5s . 3d . 4d",
        _("A jack would add nothing in the centre, so it goes outside the star."),
    ),
    Chapter(
        Lesson.COUNTING, _("Count the pile"), 740,
        (
            _("Your spare cards are the pile less the star’s empty cells. "
              "On your first star, take off 20 more, for the second."),
            _("While you build, bin only with 4 or more to spare. With none, stop waiting and "
              "close. The last card takes the most points."),
        ),
        "9c . Kh . Qd  . 9d Ks Qs .  7h 7c .* 7d 3c!  . Qh Kc 9h .  .* . .* . .*",
        _("With five cards left for five empty cells, even a 3 goes in the star."),
    ),
    Chapter(
        Lesson.SWEEPING, _("Sweep the odd cards"), 1000,
        (
            _("An odd card has no match in its line of the star. Line odd cards up in the row "
              "or column where they most outnumber the others, and keep your sets out of it."),
            _("With 4 or more to spare, finish that line rather than bin, if it takes odd cards "
              "from the star and at most one card of a set. "
              "A full star gives up no card of a set."),
        ),
        "4d* Jc* 3d* 6h! 8s*  . 9d Ks Qs .  7h 7c . . 2c  . Qd Kc 9h .  . . . . .",
        _("The top row is completed with no figure. "
          "It takes three odd cards out of the star, and leaves the sets."),
    ),
)  # fmt: skip
BY_SLUG = {chapter.slug: chapter for chapter in COURSE}
