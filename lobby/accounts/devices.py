"""A link with which a guest continues on another device. It works once, for ten minutes.

It is kept as a session that signs nobody in, so it expires and is cleared away like one.
"""

import secrets
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from games import players
from games.core import rates
from games.core.refusals import Refusal
from games.core.storage import writing
from games.models import Kind, Player
from games.players import sessions

LIFE = timedelta(minutes=10)


def new_secret(guest: Player) -> str:
    if not guest.is_guest:
        raise Refusal("invalid", _("You have an account: sign in to it on the other device."))
    rates.spend("device_links", guest.pk)
    secret, data = secrets.token_hex(16), sessions.Store().encode({"guest": guest.pk})
    with writing():
        Session.objects.create(
            pk=_key(secret), session_data=data, expire_date=timezone.now() + LIFE
        )
    return secret


def guest_of(secret: str) -> Player | None:
    """Looking uses nothing up, since chat apps and cameras fetch a link to preview it."""
    guest_id = sessions.Store(_key(secret)).get("guest", 0)
    return Player.objects.filter(pk=guest_id, kind=Kind.GUEST, is_active=True).first()


def use_up(secret: str) -> bool:
    """True for one caller only."""
    with writing():
        return bool(Session.objects.filter(pk=_key(secret)).delete()[0])


def _key(secret: str) -> str:
    """No cookie can name it, since a session's key has no hyphen."""
    return f"link-{players.digest(secret)[:35]}"
