"""Confirming an email address: its link has to be opened by whoever is signed in to the account.

The link alone would not do, since a typing mistake sends it to a stranger.
"""

from datetime import timedelta

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from games import players, runtime
from games.core import rates
from games.core.storage import writing
from games.models import Job, Player
from lobby.accounts import changes, mail

LINK_LASTS = timedelta(days=3)


def save_email(request: HttpRequest, player: Player, email: str) -> bool:
    """Whether a link is on its way. If none may be sent just now, the old address stays."""
    with writing():
        changes.set_email(player, email)
        return ask(request, player)


def ask(request: HttpRequest, player: Player) -> bool:
    """Mail the link, if there is an address to confirm."""
    if not (settings.MAIL_CONFIGURED and player.email) or player.email_confirmed:
        return False
    rates.spend("mails", rates.address(request))
    rates.spend("mails", player.email.lower())
    details = {"origin": mail.origin(request), "language": translation.get_language()}
    runtime.enqueue(mail_link, _job_key(player), details)
    return True


@runtime.task("mail_confirmation", mail.MAIL, attempts=mail.ATTEMPTS)
def mail_link(job: Job) -> None:
    waiting = Player.objects.filter(is_active=True, email_confirmed=False)
    player = waiting.filter(pk=job.key.partition(":")[0]).first()
    if player is None or job.key != _job_key(player):
        return
    token = _signer(player).sign(str(player.pk))
    link = job.details["origin"] + reverse("confirm_email", query={"token": token})
    with translation.override(job.details["language"]):
        subject = _("Confirm your address for %(site)s") % {"site": settings.SITE_NAME}
        body = render_to_string("accounts/confirm.txt", {"player": player, "link": link})
    mail.send(player.email, subject, body)


def is_for(player: Player, token: str) -> bool:
    return token.startswith(f"{player.pk}.")


def is_valid(player: Player, token: str) -> bool:
    try:
        return _signer(player).unsign(token, LINK_LASTS) == str(player.pk)
    except BadSignature:
        return False


def confirm(player: Player) -> None:
    with writing():
        Player.objects.filter(pk=player.pk, email=player.email).update(email_confirmed=True)


def _job_key(player: Player) -> str:
    return f"{player.pk}:{players.digest(player.email)[:16]}"


def _signer(player: Player) -> TimestampSigner:
    return TimestampSigner(sep=".", salt=f"push:confirm:{player.email.lower()}")
