"""An email address in one spelling, whichever way a browser submits its domain."""

import idna
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal

LONGEST = 254


def clean(email: str) -> str:
    """As it is stored and shown: the domain in lower case, with its accents."""
    try:
        validate_email(on_the_wire := in_ascii(email.strip()))
        mailbox, __, domain = on_the_wire.rpartition("@")
        email = f"{mailbox}@{idna.decode(domain)}"
    except (ValidationError, UnicodeError):
        raise Refusal("invalid", _("That is not an email address.")) from None
    if len(on_the_wire) > LONGEST:
        raise Refusal("invalid", _("An email address has at most 254 characters."))
    return email


def in_ascii(email: str) -> str:
    """Python's own codec is older than browsers': it takes straße.example for strasse.example."""
    mailbox, __, domain = email.rpartition("@")
    return f"{mailbox}@{idna.encode(domain, uts46=True).decode()}"
