"""The positions that each lesson is played on. The pupil's rules judge every card in them."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.house.habits import CENTRE
from games.house.pupil.rules import Lesson
from games.rules import PILE_SIZE, Placement, Run


class Scene(NamedTuple):
    text: str | Promise
    # Row by row, with a dot for an empty cell.
    grid: str
    cards: str
    # The number beside the pile, if more cards have been turned than the grid holds.
    pile: int | None = None
    second_star: bool = False
    # Whether a cell is refused for not lining odd cards up.
    lining_up: bool = False

    def start(self) -> Run:
        """A run that stands at this scene. Its cards before and after the scene are blank."""
        grid = tuple(None if word == "." else word for word in self.grid.split() if word != "/")
        placed = PILE_SIZE - self.pile if self.pile else len(grid) - grid.count(None)
        laid = Placement(0, "", CENTRE if self.second_star else "", 0, (), 0, 0, grid)
        cards = [*[""] * placed, *self.cards.split(), *[""] * PILE_SIZE]
        return Run(tuple(cards[:PILE_SIZE]), (laid,) * placed)


_EMPTY = ". . . . . / . . . . . / . . . . . / . . . . . / . . . . ."
_FULL_STAR = "9c . Kh . Qd / . 9d Ks Qs . / 7h 7c . 7d 2c / . 5h Kc 9h . / 5s . 3d . 4d"
_OTHER_STAR = "Tc . 4h . 8d / . Td 4s 8s . / Ah Ac . 6d Jc / . 8h Qc Th . / 3s . 2d . Ks"

SCENES = {
    Lesson.PAIRS: (
        Scene(
            _("Five cards in a line score as a poker hand, then leave the grid. "
              "Finish the second row with this king, to make a pair."),
            ". . . . . / Kh 4c . 9s 2d / . . . . . / . . . . . / . . . . .",
            "Kd",
        ),
        Scene(
            _("There are eight cards of each rank, so matches come often. "
              "Put each card in the row that already holds its rank."),
            "8c 8h . . . / . . . . . / Qs . . . . / . . . . . / 5d . 5s . .",
            "Qd 8s 5h Qh 8d 3c",
        ),
        Scene(
            _("A gold number shows what the card would earn on that cell. Take the most points."),
            ". . . . . / 7c 7d Js 3h . / . . . . . / Jc Jd . 4s 4h / . . . . .",
            "Jh 7s",
        ),
        Scene(
            _("Columns and the two long diagonals are lines too. Finish this diagonal."),
            "6c . . 2s . / . 6d . . . / . . . 9c . / Jh . . 6h . / . . . . Ts",
            "Td",
        ),
    ),
    Lesson.MULTIPLIER: (
        Scene(
            _("One card can finish two lines. Their points are then added up, and doubled. "
              "Find the cell that does it."),
            ". . Kc . . / . . Ks . . / 9c 9d . 4s Kh / . . 2d . . / . . 7h . .",
            "Kd",
        ),
        Scene(
            _("Now build a cross: the middle row and the middle column. "
              "Put each card with its rank, and keep the centre for last."),
            ". . 6h . . / . . . . . / Ac . . . . / . . . . . / . . . . .",
            "Ad 6s As 6d Tc 3h 6c",
        ),
        Scene(
            _("Only a line worth a pair or more counts in the multiplier. "
              "Give the column its pair first, then close."),
            ". . Qc . . / . . 8d . . / 5c 5d . Jh 2s / . . 3h . . / . . . . .",
            "8s Jd",
        ),
    ),
    Lesson.STAR: (
        Scene(
            _("Four lines cross at the centre: the middle row, the middle column and both "
              "diagonals. That is the star. Close it, for ×4."),
            _FULL_STAR,
            "9s",
        ),
        Scene(
            _("Build a star yourself. Put each card in the line that holds its rank, "
              "and keep the centre for last."),
            "9c . Kh . 5d / . . . . . / 7s . . . . / . . . . . / . . . . .",
            "Ks 9d 7h 5s Kd 7c 9h 5h 2c Jd 4s Qh Kc",
        ),
        Scene(
            _("Every other line crosses the star, and takes three of its cards when it is "
              "finished. Join your ranks, but do not finish the top row."),
            "8c 3h Qd 6s . / . 8d Qs 4h . / Tc . . . . / . . . . . / . . . . .",
            "4s Td",
        ),
    ),
    Lesson.RANKS: (
        Scene(
            _("A new rank goes to the emptiest line of the star that has no pair yet. "
              "A rank that is already there joins its line."),
            _EMPTY,
            "Jh 4c 9d Ks Jd 4h 7c 7d 2s",
        ),
        Scene(
            _("When two lines hold the card’s rank, join the one that holds more of it. "
              "Four of a kind pays more than two small sets."),
            "6h . Ac . 3d / . Qs As . . / 6c 6d . . . / . . . . . / . . . . .",
            "6s Qd 8h",
        ),
        Scene(
            _("The middle column holds three different ranks. "
              "Keep its last cell for a card that pairs one of them."),
            "Tc . 2c . 5s / . Th 9h 8d . / Kc Kd . . . / . . Jd . . / . . . . .",
            "Ah 9s",
        ),
    ),
    Lesson.BINNING: (
        Scene(
            _("The eight cells outside the star are its bins. Every line here has a set, "
              "so bin a card that matches none, and keep the room for one that does."),
            "9c . Kh . Qd / . 9d Ks Qs . / 7h 7c . . . / . . . . . / . . . . .",
            "3c Kd 6h 9s",
        ),
        Scene(
            _("The middle column is waiting for a 2, a 9 or a jack. "
              "Do not spend its last cell on anything else."),
            "Tc . 2c . 4s / . Th 9h 4d . / Kc Kd . . . / . . Jd . . / . . . . .",
            "5s Jh Ks",
        ),
        Scene(
            _("Two cards in the bins are enough while you build: more would block the star. "
              "Now a card with no match goes to the emptiest line."),
            "Jc . 5h . Ad / 2s Jd 5s As . / 8h 8c . . . / . Ah 5d Js 6c / . . . . .",
            "4d 8s Tc",
        ),
    ),
    Lesson.CLOSING: (
        Scene(
            _("The star is full, but the card that closes it counts in all four lines. "
              "Bin each card until one matches a set, then close."),
            _FULL_STAR,
            "Js 6d Kd",
        ),
        Scene(
            _("A match for an odd card is not enough, unless it makes a full house. "
              "Watch the number on the centre change."),
            _OTHER_STAR,
            "7c Qd Jd Kh",
        ),
        Scene(
            _("You cannot wait for ever. When every bin would finish a line and tear the star, "
              "close it."),
            "Jc 3d 5h . Ad / . Jd 5s As 9c / 8h 8c . 8d 2s / 6c Ah 5d Js . / Qc . 7h . 4s",
            "Th Kd",
        ),
    ),
    Lesson.COUNTING: (
        Scene(
            _("A run has room for two stars, and the second needs about 20 cards. "
              "Wait while you have cards to spare, then close whatever comes."),
            _FULL_STAR,
            "Js 6d 8c",
            pile=23,
        ),
        Scene(
            _("This is your second star: five empty cells, and five cards left. "
              "With none to spare, every card goes in the star."),
            "9c . Kh . Qd / . 9d Ks Qs . / 7h 7c . 7d . / . Qh Kc 9h . / . . . . .",
            "3c Kd 5s Ah 9s",
            pile=5,
            second_star=True,
        ),
        Scene(
            _("Cards left on the grid score nothing. Wait for a match if you can, "
              "but the last card always takes the most points."),
            _OTHER_STAR,
            "7c 5d 9h",
            pile=3,
            second_star=True,
        ),
    ),
    Lesson.SWEEPING: (
        Scene(
            _("The top row holds three odd cards of the star. Finish it, even for nothing: "
              "that sweeps them out, and makes room for matches."),
            "4d Jc 3d . 8s / . 9d Ks Qs . / 7h 7c . . . / . Qd Kc 9h . / . . . . .",
            "6h 9s Kd",
        ),
        Scene(
            _("Prepare a sweep. Keep matches out of the top row, which has two odd cards, "
              "and put the cards that match nothing there."),
            "4d . 3d . . / . 9d Ks Qs . / 7h 7c . . . / . . Kc 9h . / . . . . .",
            "Qh Jc 2h 6c",
            lining_up=True,
        ),
        Scene(
            _("A sweep costs four cards: this one, and three to fill the star again. "
              "Count your spare cards before you start one."),
            "4d Jc 3d . 8s / . 9d Ks Qs . / 7h 7c . . . / . Qd Kc 9h . / . . . . .",
            "Th Kd 7s Qc 9s 7d",
            pile=7,
            second_star=True,
        ),
    ),
}  # fmt: skip
