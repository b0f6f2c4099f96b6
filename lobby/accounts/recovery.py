"""Resetting a forgotten password by mail."""

import logging

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator as tokens
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext

from games.core import rates
from games.models import Player
from lobby.accounts.changes import SIGNED_UP

logger = logging.getLogger(__name__)

MOST_ACCOUNTS = 5


def send_links(request: HttpRequest, email: str) -> None:
    """Even a mail that fails is not told to the caller, since that would reveal an account."""
    rates.spend("mails", rates.address(request))
    rates.spend("mails", email.lower())
    owners = Player.objects.filter(email__iexact=email, is_active=True, kind__in=SIGNED_UP)
    for player in owners.order_by("pk")[:MOST_ACCOUNTS]:
        path = reverse("reset_password", args=[player.pk, tokens.make_token(player)])
        letter = {"player": player, "link": request.build_absolute_uri(path)}
        subject = gettext("Your password on %(site)s") % {"site": settings.SITE_NAME}
        try:
            send_mail(subject, render_to_string("accounts/reset.txt", letter), None, [player.email])
        except OSError as error:
            logger.error("A password reset mail was not sent: %s", type(error).__name__)


def owner_of(player_id: int, token: str) -> Player | None:
    """A link lasts an hour, and ends when the password or the address changes."""
    player = Player.objects.filter(pk=player_id, is_active=True).first()
    return player if tokens.check_token(player, token) else None
