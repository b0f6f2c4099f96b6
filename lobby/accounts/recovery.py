"""Links to reset a forgotten password: sent by mail, or handed over by a moderator."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator as mailed_tokens
from django.core.signing import BadSignature, TimestampSigner
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from games import players, runtime
from games.core import rates
from games.core.refusals import Refusal
from games.models import Job, Player
from lobby.accounts import emails, mail
from lobby.accounts.changes import SIGNED_UP

MOST_ACCOUNTS = 5
# A link that a person passes on is read later than a mail that was just asked for.
HANDED_LINK_LASTS = timedelta(hours=24)


def ask_by_mail(request: HttpRequest, email: str) -> None:
    """It does the same for every address, so neither delay nor error tells which has an account."""
    email = emails.clean(email)
    rates.spend("mails", rates.address(request))
    rates.spend("mails", email.lower())
    origin = mail.origin(request)
    details = {"email": email, "origin": origin, "language": translation.get_language()}
    runtime.enqueue(find_accounts, players.digest(email.lower()), details)


@runtime.task("find_accounts", mail.MAIL)
def find_accounts(job: Job) -> None:
    """A job for each account, so that a failure sends no other's link twice."""
    for player in _owners(job.details["email"]).order_by("pk")[:MOST_ACCOUNTS]:
        runtime.enqueue(mail_link, str(player.pk), job.details)


@runtime.task("mail_reset_link", mail.MAIL, attempts=mail.ATTEMPTS)
def mail_link(job: Job) -> None:
    """The link is made here, so that it is never stored, and has its whole hour."""
    if player := _owners(job.details["email"]).filter(pk=job.key).first():
        link = job.details["origin"] + _path(player, mailed_tokens.make_token(player))
        with translation.override(job.details["language"]):
            subject = gettext("Your password on %(site)s") % {"site": settings.SITE_NAME}
            body = render_to_string("accounts/reset.txt", {"player": player, "link": link})
        mail.send(player.email, subject, body)


def path_to_hand_over(player: Player) -> str:
    if player.kind not in SIGNED_UP:
        raise Refusal("registered_only", _("Only a registered account has a password."))
    if not player.is_active:
        raise Refusal("forbidden", _("That account is banned or deleted."))
    return _path(player, _signer(player).sign("reset"))


def owner_of(player_id: int, token: str) -> Player | None:
    """Either kind of link ends when the password changes or the player signs in."""
    player = Player.objects.filter(pk=player_id, is_active=True).first()
    if player is None or (player.email_confirmed and mailed_tokens.check_token(player, token)):
        return player
    try:
        _signer(player).unsign(token, max_age=HANDED_LINK_LASTS)
    except BadSignature:
        return None
    return player


def _owners(email: str) -> QuerySet[Player]:
    confirmed = Player.objects.filter(email__iexact=email, email_confirmed=True)
    return confirmed.filter(is_active=True, kind__in=SIGNED_UP)


def _signer(player: Player) -> TimestampSigner:
    signed_in = player.last_login and player.last_login.timestamp()
    return TimestampSigner(sep=".", salt=f"reset:{player.pk}:{player.password}:{signed_in}")


def _path(player: Player, token: str) -> str:
    return reverse("reset_password", args=[player.pk, token])
