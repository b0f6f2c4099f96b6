"""The tags and filters of the lobby's templates."""

from django import template
from django.http import HttpRequest
from django.utils.http import urlencode

from games.core import names
from games.models import Player
from lobby.common import moments
from lobby.common.pages import next_path
from lobby.inbox import notices, wording

# Pages that nobody wants again once they are signed in.
_ON_THE_WAY_IN = ("/login/", "/signup/", "/password/")

register = template.Library()
register.simple_tag(moments.moment)
register.filter(wording.sentence)
register.filter(names.shown)


@register.simple_tag
def unread(player: Player, counted: int | str) -> int:
    """A page that has `counted` them already spares the query."""
    return counted if isinstance(counted, int) else len(notices.unread(player.pk))


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−")


@register.filter
def capped(count: int) -> str:
    return "99+" if count > 99 else str(count)


@register.filter
def way_back(request: HttpRequest) -> str:
    """The query that brings someone back to this page once they have signed in or up."""
    is_goal = request.method == "GET" and not request.path.startswith(_ON_THE_WAY_IN)
    path = request.get_full_path() if is_goal else next_path(request)
    return f"?{urlencode({'next': path})}" if path not in ("", "/") else ""
