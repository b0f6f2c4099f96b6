"""The names and descriptions that organisers write."""

from django.utils.translation import gettext_noop as _

from games.core import text
from games.core.refusals import Refusal
from lobby.clubs.models import LONGEST_DESCRIPTION
from lobby.tournaments import creating


def clean_name(name: str) -> str:
    try:
        return creating.clean_name(name)
    except Refusal:
        raise Refusal("invalid", _("A name is plain text of 1 to 60 characters.")) from None


def clean_description(description: str) -> str:
    lines = [text.one_line(line) for line in description.splitlines()]
    description = "\n".join(lines).strip()
    if len(description) > LONGEST_DESCRIPTION or not all(map(text.is_plain, lines)):
        raise Refusal("invalid", _("A description is plain text of at most 1,000 characters."))
    return description
