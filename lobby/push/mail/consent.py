"""Asking for notices by mail, confirming the address, and stopping them."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.core.signing import BadSignature, Signer, TimestampSigner
from django.db.models import Max
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from games.core import rates
from games.core.refusals import Refusal
from games.core.storage import writing
from games.jobs import queue
from games.models import Job, Player
from lobby.accounts import changes, mail
from lobby.push.models import Mailing

CONFIRM_WITHIN = timedelta(days=3)


def mailing_of(player_id: int) -> Mailing | None:
    active = Mailing.objects.select_related("player").filter(player__is_active=True)
    return active.filter(pk=player_id).first()


def turn_on(request: HttpRequest, player: Player) -> Mailing:
    """If the address is not confirmed, it is sent the link that does so."""
    changes.require_registered(player)
    if not settings.MAIL_CONFIGURED:
        raise Refusal("invalid", _("This site sends no mail."))
    if not player.email:
        raise Refusal("invalid", _("Save an email address first."))
    before = mailing_of(player.pk)
    if needs_link := not (before and before.is_confirmed):
        rates.spend("mails", rates.address(request))
        rates.spend("mails", player.email.lower())
    origin = request.build_absolute_uri("/").removesuffix("/")
    fields = {"is_on": True, "origin": origin, "language": translation.get_language()}
    with writing():
        mailing, __ = Mailing.objects.update_or_create(
            player=player, defaults=fields | {"sent_up_to": _newest_notice(player)}
        )
        if needs_link:
            queue.add(mail_link, str(player.pk))
    return mailing


def turn_off(player_id: int) -> None:
    with writing():
        Mailing.objects.filter(pk=player_id).update(is_on=False)


def keep_language(player: Player) -> None:
    with writing():
        Mailing.objects.filter(player=player).update(language=translation.get_language())


def confirm(mailing: Mailing) -> None:
    with writing():
        Mailing.objects.filter(pk=mailing.pk).update(
            is_on=True, confirmed_address=mailing.player.email
        )


@queue.task("mail_confirmation", mail.MAIL, attempts=mail.ATTEMPTS)
def mail_link(job: Job) -> None:
    mailing = mailing_of(int(job.key))
    if mailing and mailing.is_on and mailing.player.email and not mailing.is_confirmed:
        link = _link(mailing, "confirm_mail", _confirmer(mailing))
        with translation.override(mailing.language):
            subject = gettext("Confirm your address for %(site)s") % {"site": settings.SITE_NAME}
            body = render_to_string("push/confirm.txt", {"player": mailing.player, "link": link})
        mail.send(mailing.player.email, subject, body)


def link_to_stop(mailing: Mailing) -> str:
    return _link(mailing, "stop_mail", _stopper(mailing))


def to_confirm(token: str) -> Mailing | None:
    return _named_by(token, lambda mailing: _confirmer(mailing).unsign(token, CONFIRM_WITHIN))


def to_stop(token: str) -> Mailing | None:
    return _named_by(token, lambda mailing: _stopper(mailing).unsign(token))


def _named_by(token: str, check: Callable[[Mailing], object]) -> Mailing | None:
    number = token.partition(".")[0]
    if not (token.isascii() and number.isdigit() and len(number) < 19):
        return None
    if mailing := mailing_of(int(number)):
        try:
            check(mailing)
        except BadSignature:
            return None
    return mailing


def _confirmer(mailing: Mailing) -> TimestampSigner:
    return TimestampSigner(sep=".", salt=f"push:confirm:{mailing.player.email.lower()}")


def _stopper(mailing: Mailing) -> Signer:
    return Signer(sep=".", salt=f"push:stop:{mailing.confirmed_address.lower()}")


def _link(mailing: Mailing, page: str, signer: Signer) -> str:
    return mailing.origin + reverse(page, query={"token": signer.sign(str(mailing.pk))})


def _newest_notice(player: Player) -> int:
    return player.notices.aggregate(newest=Max("pk"))["newest"] or 0
