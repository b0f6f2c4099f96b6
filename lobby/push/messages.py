"""What to tell a player, in the active language. Each is made as it is sent, so none is stale."""

from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Duel, Notice, NoticeKind, RunState
from lobby.daily import days
from lobby.inbox import notices, wording
from lobby.push.kinds import DAILY, KINDS, Choice
from lobby.push.models import Preferences


class Message(NamedTuple):
    kind: str
    title: str
    body: str
    # A path. A newer message with the same one replaces the older.
    url: str
    expires_at: datetime


def of_notice(notice: Notice, preferences: Preferences) -> Message | None:
    """None if it is unwanted, read, out of date or followed by a newer one."""
    wanted = [name for name, kind in KINDS.items() if kind.is_among(preferences.wanted)]
    if notice.read or notice.kind not in wanted:
        return None
    kind = KINDS[notice.kind]
    expires_at = notice.created_at + kind.lasts
    same_page = Q(duel=notice.duel_id) if notice.duel_id else Q(duel=None, link=notice.link)
    newer = notice.player.notices.filter(same_page, pk__gt=notice.pk, kind__in=wanted)
    if expires_at <= timezone.now() or newer.exists():
        return None
    [item] = notices.items(notice.player, [notice])
    if not _still_holds(item):
        return None
    return Message(notice.kind, _(kind.title), wording.sentence(item), item.link, expires_at)


def of_daily_deal(when: date, since: datetime, preferences: Preferences) -> Message | None:
    """None if it is unwanted, or the player has begun it, or its day is over."""
    day, kind = days.today(), KINDS[DAILY]
    expires_at = min(since + kind.lasts, days.closing_time(day))
    if Choice.DAILY not in preferences.wanted or day.date != when or expires_at <= timezone.now():
        return None
    entry = Duel.objects.filter(round=day.round_id, opener=preferences.player_id)
    if entry.exclude(runs__state=RunState.WAITING).exists():
        return None
    body = _("Everyone gets the same cards today, and one try.")
    return Message(DAILY, _(kind.title), body, reverse("daily"), expires_at)


def _still_holds(item: notices.Item) -> bool:
    if item.kind in notices.CALLS_TO_PLAY:
        return item.is_my_turn
    if item.kind == NoticeKind.INVITED and item.side:
        return item.side.duel.invited == item.player and not item.side.duel.outcome
    return True
