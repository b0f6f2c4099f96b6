"""The name that a guest goes by in a tournament, or everywhere in a club."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet, Value
from django.db.models.functions import Replace
from django.utils.translation import gettext_noop as _

from games.core import names, text
from games.core.refusals import Refusal
from games.models import Kind, Player
from lobby.tournaments.changes import changing
from lobby.tournaments.models import LONGEST_ALIAS, UNFINISHED, Entrant, Tournament

# Beside letters, accents and digits: punctuation, half-spaces and marks of direction.
_IN_NAMES = " .,'‘’´`-‐‑–_·・＝׳״־་\u200b\u200c\u200d\u200e\u200f\u061c"
# Cyrillic, Greek and Armenian letters, and small capitals, that are drawn like Latin ones.
_LOOK_ALIKES = str.maketrans(
    "АВЕКМНОРСТУХІЈЅӀаеорсухіјѕһӏԁԛԝΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυՕՏօոսհɑɡᴄᴏꜱᴜᴠᴡᴢǀ",
    "ABEKMHOPCTYXIJSIaeopcyxijshldqwABEZHIKMNOPTYXaikvopuOSonuhagcosuvwzl",
)
_RESERVED = re.compile(r"(guest|house|deleted)[^a-z0-9]+[a-z0-9]")


def clean(alias: str) -> str:
    """Any ordinary name, in any script, that cannot pass for an account's."""
    alias = text.one_line(alias)
    if not _bare(alias) or len(alias) > LONGEST_ALIAS:
        raise Refusal("invalid", _("Write a name of 1 to 30 characters."))
    is_ordinary = all(char in _IN_NAMES or unicodedata.category(char)[0] in "LMN" for char in alias)
    if not (is_ordinary and text.is_plain(alias)):
        why = _("Write your name with letters, digits, spaces, dots, hyphens and apostrophes.")
        raise Refusal("invalid", why)
    if _RESERVED.match(names.unaccented(alias.translate(_LOOK_ALIKES))):
        why = _("Names that start with guest-, house- or deleted- are reserved.")
        raise Refusal("invalid", why)
    accounts = Player.objects.filter(kind__in=(Kind.REGISTERED, Kind.BOT))
    bare = Replace(Replace("key", Value("-")), Value("_"))
    if accounts.alias(bare=bare).filter(bare__in=_readings(alias)).exists():
        raise Refusal("name_taken", _("A registered player has that name. Add an initial to it."))
    return alias


def of(guest: Player, tournament: Tournament) -> str:
    """What they are already called there, or in its club."""
    if tournament.club:
        return in_club(guest, tournament.club)
    return _latest(tournament.entrants.filter(player=guest))


def in_club(guest: Player, club: Any) -> str:
    return _latest(club.memberships.filter(player=guest)) or _latest(
        Entrant.objects.filter(player=guest, tournament__club=club)
    )


def check_free(alias: str, guest: Player | None, *places: QuerySet[Any]) -> None:
    """`places` holds the entrants or the members among whom it must be told apart."""
    readings = _readings(alias)
    for place in places:
        others = place.filter(player__kind=Kind.GUEST).exclude(player=guest).exclude(alias="")
        if any(readings & _readings(other) for other in others.values_list("alias", flat=True)):
            why = _("Another guest here has that name. Add an initial to it.")
            raise Refusal("name_taken", why)


def neighbours(tournament: Tournament) -> list[QuerySet[Any]]:
    return neighbours_in_club(tournament.club) if tournament.club else [tournament.entrants.all()]


def neighbours_in_club(club: Any) -> list[QuerySet[Any]]:
    entered = Entrant.objects.filter(tournament__club=club, tournament__state__in=UNFINISHED)
    return [club.members, entered]


def give(guest: Player, alias: str, tournament: Tournament) -> None:
    """`alias` is clean, and the tournament is locked."""
    if tournament.club:
        give_in_club(guest, alias, tournament.club, locked=tournament)
    else:
        check_free(alias, guest, *neighbours(tournament))
        tournament.entrants.filter(player=guest).update(alias=alias)


def give_in_club(guest: Player, alias: str, club: Any, locked: Tournament | None = None) -> None:
    check_free(alias, guest, *neighbours_in_club(club))
    club.memberships.filter(player=guest).update(alias=alias)
    outdated = Entrant.objects.filter(player=guest, tournament__club=club).exclude(alias=alias)
    on_screen = outdated.filter(tournament__state__in=UNFINISHED).exclude(tournament=locked)
    for tournament_id in sorted(on_screen.values_list("tournament", flat=True)):
        with changing(tournament_id, urgent=False):
            pass
    outdated.update(alias=alias)


def erase_in_club(club: Any, players: QuerySet[Any]) -> None:
    club.memberships.filter(player__in=players).update(alias="")
    Entrant.objects.filter(tournament__club=club, player__in=players).update(alias="")


def _latest(rows: QuerySet[Any]) -> str:
    return rows.exclude(alias="").order_by("-pk").values_list("alias", flat=True).first() or ""


# Each newcomer's name is held against the whole field's.
@lru_cache(maxsize=4096)
def _readings(alias: str) -> frozenset[str]:
    """What a reader could take it for: `OIga`, with a capital i, reads as `olga`."""
    latin = unicodedata.normalize("NFKD", alias).translate(_LOOK_ALIKES)
    capital = latin.isupper() or latin.startswith("I")
    in_doubt = latin.replace("0", "o").replace("1", "l").replace("I", "i" if capital else "l")
    return frozenset(map(_bare, (alias, latin, in_doubt)))


def _bare(alias: str) -> str:
    """Its letters and digits. Other scripts' vowel signs tell names apart, so they stay."""
    return "".join(
        char
        for char in names.unaccented(alias)
        if (char.isalnum() and char not in "ʻʼ" and text.is_visible(char))
        or (unicodedata.category(char)[0] == "M" and "VARIATION" not in unicodedata.name(char))
    )
