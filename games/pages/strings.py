"""The words that the table's scripts show or say, in the reader's language.

Scripts fill the `{blanks}`. A list holds the singular and the plural.
"""

from functools import cache
from typing import Any

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.duels.phrases import PHRASES
from games.pages import faces
from games.pages.wording import FIGURE_NAMES

_FORMS = (1, 2)


def strings() -> dict[str, Any]:
    return _strings(get_language())


@cache
def _strings(language: str) -> dict[str, Any]:
    return {**_names(), **_play(), **_calls(), **_table(), **_replay()}


def _names() -> dict[str, Any]:
    return {
        "ranks": faces.rank_names(),
        "suits": faces.suit_names(),
        "figures": {figure.value: str(name) for figure, name in FIGURE_NAMES.items()},
        "phrases": {phrase: str(text) for phrase, text in PHRASES.items()},
        "card": _("{rank} of {suit}"),
        "points": [ngettext("{n} point", "{n} points", n) for n in _FORMS],
    }


def _play() -> dict[str, Any]:
    return {
        "empty": _("empty"),
        "earns": _("would earn {points}"),
        "lastMove": _("last move"),
        "myGrid": _("Your grid"),
        "theirGrid": _("{name}’s grid"),
        "cardsLeft": [ngettext("card left", "cards left", n) for n in _FORMS],
        "placed": _("{card} on {cell}."),
        "scored": _("{figures}: {points}. Score: {score}."),
        "toPlace": _("To place: {card}."),
        "secondsLeft": [ngettext("{n} second left", "{n} seconds left", n) for n in _FORMS],
        "minutesLeft": [ngettext("{n} minute left", "{n} minutes left", n) for n in _FORMS],
        "cellTaken": _("That cell already holds a card."),
        "late": _("That card reached the server after the end of the run."),
        "elsewhere": _("That card was already placed from another window."),
        "timeUp": _("Time is up."),
        "runOver": _("Your run is over: {points}."),
        "unreachable": _("The server cannot be reached. Try again in a moment."),
    }


def _calls() -> dict[str, Any]:
    return {
        "called": _("Card {n}: {card}."),
        "thinking": [
            ngettext("{n} player is still thinking", "{n} players are still thinking", n)
            for n in _FORMS
        ],
        "paused": _("The calling is paused."),
        "missed": _("Missed: {card} went on {cell}."),
        "tooLate": _("Too late: {card} went on {cell}."),
        "wasMissed": _("missed"),
        "missedMove": _("This card was missed, so it is not judged."),
        "away": _("You missed two cards, so nobody is waiting for you."),
        "back": _("I’m back"),
    }


def _table() -> dict[str, Any]:
    return {
        "connecting": _("Connecting…"),
        "connected": _("Connected"),
        "reconnecting": _("Reconnecting…"),
        "watchers": [ngettext("{n} watcher", "{n} watchers", n) for n in _FORMS],
        "waiting": _("Has not started"),
        "sealed": _("Has begun"),
        "playing": _("{n} of 50 placed"),
        "done": _("Has finished"),
        "noOpponent": _("No opponent yet"),
        "alone": _("One deal for everyone"),
        "seated": _("{name} has taken the seat."),
        "invited": _("{name} is invited."),
        "named": _("{name}: {text}"),
        "watching": _("Watching {name}"),
        "yours": _("You at this card: {score}"),
        "ahead": _("{n} ahead"),
        "behind": _("{n} behind"),
        "level": _("level"),
    }


def _replay() -> dict[str, Any]:
    return {
        "position": _("Card {n} of {total}"),
        "stopped": _("The run ended here."),
        "best": _("Dragon’s choice"),
        "loses": _("loses {points}"),
        "bestMove": _("As good as Dragon’s choice."),
        "betterMove": _("{best} was better, by {points}."),
    }
