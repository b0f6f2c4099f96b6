"""What every template can read."""

import secrets
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from lobby.navigation.links import LINKS, section_of
from solitaire_poker.version import version


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "site": {
            "name": settings.SITE_NAME,
            "contact": settings.SITE_CONTACT,
            "legal_notice": settings.SITE_LEGAL_NOTICE,
            "mail": settings.MAIL_CONFIGURED,
            "time_zone": settings.SITE_TIME_ZONE,
            "version": version(),
        },
        "navigation": LINKS,
        "section": section_of(request.path),
        # Forms send it back, so that the two posts of a double click can be told for one.
        "once": secrets.token_hex(8),
    }
