"""What is drawn on each card, and what it is called, in the reader's language."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

# Pips on a 100 x 128 card. `turned` ones are drawn a second time, rotated about the centre.
_CORNERS = ((37, 28), (63, 28))
_SIDES = (37, 64), (63, 64)
_INNER = (37, 52), (63, 52)
_PIPS: dict[str, tuple[tuple[tuple[int, int], ...], tuple[tuple[int, int], ...]]] = {
    "2": (((50, 28),), ()),
    "3": (((50, 28),), ((50, 64),)),
    "4": (_CORNERS, ()),
    "5": (_CORNERS, ((50, 64),)),
    "6": (_CORNERS, _SIDES),
    "7": (_CORNERS, (*_SIDES, (50, 46))),
    "8": ((*_CORNERS, (50, 46)), _SIDES),
    "9": ((*_CORNERS, *_INNER), ((50, 64),)),
    "T": ((*_CORNERS, *_INNER, (50, 40)), ()),
}


class Face(NamedTuple):
    rank: str
    suit: str
    letter: str
    turned: tuple[tuple[int, int], ...]
    upright: tuple[tuple[int, int], ...]


def face(card: str) -> Face:
    rank, suit = card[0], card[1]
    letters = {
        "T": "10",
        "J": pgettext("letter on a jack", "J"),
        "Q": pgettext("letter on a queen", "Q"),
        "K": pgettext("letter on a king", "K"),
    }
    return Face(rank, suit, letters.get(rank, rank), *_PIPS.get(rank, ((), ())))


def rank_names() -> dict[str, str]:
    numbers = {rank: rank for rank in "23456789"}
    return {**numbers, "T": "10", "J": _("jack"), "Q": _("queen"), "K": _("king"), "A": _("ace")}


def suit_names() -> dict[str, str]:
    return {"c": _("clubs"), "d": _("diamonds"), "h": _("hearts"), "s": _("spades")}


def card_name(card: str) -> str:
    return _("{rank} of {suit}").format(rank=rank_names()[card[0]], suit=suit_names()[card[1]])
