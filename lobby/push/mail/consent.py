"""Asking for notices by mail, and stopping them."""

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.db.models import Max
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal
from games.core.storage import writing
from games.models import Player
from lobby.accounts import changes, mail
from lobby.push.models import Mailing


def mailing_of(player_id: int) -> Mailing | None:
    active = Mailing.objects.select_related("player").filter(player__is_active=True)
    return active.filter(pk=player_id).first()


def turn_on(request: HttpRequest, player: Player) -> None:
    changes.require_registered(player)
    if not settings.MAIL_CONFIGURED:
        raise Refusal("invalid", _("This site sends no mail."))
    if not player.email:
        raise Refusal("invalid", _("Save an email address first."))
    fields = {
        "is_on": True,
        "origin": mail.origin(request),
        "language": translation.get_language(),
        "sent_up_to": player.notices.aggregate(newest=Max("pk"))["newest"] or 0,
    }
    with writing():
        Mailing.objects.update_or_create(player=player, defaults=fields)


def turn_off(player_id: int) -> None:
    with writing():
        Mailing.objects.filter(pk=player_id).update(is_on=False)


def keep_language(player: Player) -> None:
    with writing():
        Mailing.objects.filter(player=player).update(language=translation.get_language())


def link_to_stop(mailing: Mailing) -> str:
    token = _signer(mailing).sign(str(mailing.pk))
    return mailing.origin + reverse("stop_mail", query={"token": token})


def to_stop(token: str) -> Mailing | None:
    number = token.partition(".")[0]
    if not (token.isascii() and number.isdigit() and len(number) < 19):
        return None
    if mailing := mailing_of(int(number)):
        try:
            _signer(mailing).unsign(token)
        except BadSignature:
            return None
    return mailing


def _signer(mailing: Mailing) -> Signer:
    return Signer(sep=".", salt=f"push:stop:{mailing.player.email.lower()}")
