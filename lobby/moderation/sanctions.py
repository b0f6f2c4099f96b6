"""What a moderator does to a player, from any page. Each act is kept in the player's history."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.core.refusals import Refusal
from games.core.storage import writing
from games.models import Player
from lobby.accounts import changes
from lobby.models import Act, ActKind, Case, Report
from lobby.moderation import telling


def apply(
    request: HttpRequest, player: Player, change: Callable[[Player], None], done: str
) -> bool:
    """Make the change, and tell the moderator how it went."""
    try:
        change(player)
    except Refusal as refusal:
        messages.error(request, f"{player.name} · {refusal.message}")
        return False
    record(request, player, done)
    messages.success(request, f"{player.name} · {done}")
    return True


def ban(request: HttpRequest, player: Player) -> bool:
    if done := apply(request, player, changes.ban, _("Banned")):
        with writing():
            Act.objects.create(player=player, moderator_id=request.user.pk, kind=ActKind.BAN)
            Case.objects.filter(player=player).update(waiting_since=None)
            telling.close(Report.objects.filter(player=player), upheld=True)
    return done


def unban(request: HttpRequest, player: Player) -> bool:
    if done := apply(request, player, changes.unban, _("Ban lifted")):
        with writing():
            Act.objects.create(player=player, moderator_id=request.user.pk, kind=ActKind.UNBAN)
    return done


def record(request: HttpRequest, player: Player, done: str) -> None:
    assert request.user.pk
    with writing():
        LogEntry.objects.log_actions(
            request.user.pk, Player.objects.filter(pk=player.pk), CHANGE, done
        )
