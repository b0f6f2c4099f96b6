"""What the lobby's templates ask about the viewer."""

from typing import Any

from django import template

from games.models import Player
from lobby.common import moments
from lobby.common.listing import DuelRow
from lobby.inbox import notices, wording
from lobby.tables import offers

register = template.Library()
register.simple_tag(moments.moment)
register.filter(wording.sentence)


@register.filter
def offer(table: DuelRow, user: Any) -> str:
    return offers.offer(table, user if isinstance(user, Player) else None)


@register.filter
def unread(player: Player) -> int:
    return len(notices.unread(player.pk))


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−")
