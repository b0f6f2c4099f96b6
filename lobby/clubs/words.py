"""The names and descriptions that organisers write."""

import unicodedata

from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal
from lobby.clubs.models import LONGEST_DESCRIPTION
from lobby.tournaments import creating

_JOINER = "\N{ZERO WIDTH JOINER}"


def clean_name(name: str) -> str:
    try:
        return creating.clean_name(name)
    except Refusal:
        raise Refusal("invalid", _("A name is plain text of 1 to 60 characters.")) from None


def clean_description(text: str) -> str:
    lines = unicodedata.normalize("NFC", text).strip().splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines)
    seen = text.replace("\n", "").replace(_JOINER, "")
    if len(text) > LONGEST_DESCRIPTION or not seen.isprintable():
        raise Refusal("invalid", _("A description is plain text of at most 1,000 characters."))
    return text
