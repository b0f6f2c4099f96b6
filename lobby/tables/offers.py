"""Fills the blanks of rows that were rendered for everyone with what depends on the viewer.

static/lobby/offers.js does the same for the rows that the socket pushes.
"""

import re
from collections.abc import Iterable
from functools import cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.core import glicko
from games.core.objects import Json
from games.duels import seating
from games.models import Kind, Player
from lobby.common.listing import DuelRow

_CODES = ("accept", "own_table", "not_invited", "registered_only", "too_strong", "played")
_OFFER = re.compile(r"<!-- offer (\w+) -->")
_BEGUN = re.compile(r'<span data-begun="(\w+)">[^<]*</span>')
_INVITE = re.compile(r'<a data-invite="(\d+)"[^>]*>[^<]*</a>')


def offer(table: DuelRow, viewer: Player | None) -> str:
    """The code of what stops the viewer from accepting, or "accept"."""
    if viewer == table.opener:
        return "own_table"
    invited = table.invited.pk if table.invited else None
    refusal = (
        seating.why_not_welcome(viewer, table.opener.kind, invited)
        # The maximum comes first, since signing up would not help against it.
        or seating.why_not_qualified(viewer, rated=False, max_rating=table.max_rating)
        or seating.why_not_qualified(viewer, rated=table.rated, max_rating=None)
    )
    return refusal.code if refusal else "accept"


def fill_tables(
    rows: str, tables: Iterable[DuelRow], viewer: Player | None, played: list[str]
) -> SafeString:
    """`played` holds the viewer's open tables whose run has ended, which only they may know."""
    html, codes = pieces(), {table.id: offer(table, viewer) for table in tables}
    rows = _OFFER.sub(lambda blank: html[codes[blank[1]]].replace("DUEL_ID", blank[1]), rows)
    return SafeString(_BEGUN.sub(lambda m: html["played"] if m[1] in played else m[0], rows))


def fill_players(rows: str, left_out: list[int]) -> SafeString:
    return SafeString(_INVITE.sub(lambda m: "" if int(m[1]) in left_out else m[0], rows))


def uninvitable(viewer: Player | None) -> list[int]:
    """Nobody is offered to invite themselves, or someone whom they have blocked."""
    return [viewer.pk, *viewer.blocks.values_list("blocked", flat=True)] if viewer else []


def pieces() -> dict[str, str]:
    """What can go in a blank, in the active language."""
    return _pieces(get_language())


@cache
def _pieces(language: str) -> dict[str, str]:
    return {code: render_to_string("tables/_offer.html", {"code": code}) for code in _CODES}


def viewer_facts(viewer: Player | None, played: list[str]) -> Json:
    """All that the browser needs to fill the blanks. A visitor would sit as a new guest."""
    return {
        "id": viewer.pk if viewer else None,
        "kind": viewer.kind if viewer else Kind.GUEST.value,
        "rating": (viewer.strength if viewer else glicko.NEW).shown,
        "played": played,
        "uninvitable": uninvitable(viewer),
    }
