"""The tags and filters of the lobby's templates."""

from django import template

from games.core import names
from games.models import Player
from lobby.common import moments
from lobby.inbox import notices, wording

register = template.Library()
register.simple_tag(moments.moment)
register.filter(wording.sentence)
register.filter(names.shown)


@register.filter
def unread(player: Player) -> int:
    return len(notices.unread(player.pk))


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−")


@register.filter
def capped(count: int) -> str:
    return "99+" if count > 99 else str(count)
