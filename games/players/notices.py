"""Putting notices in players' inboxes."""

from collections.abc import Iterable

from django.dispatch import Signal

from games.models import Notice, NoticeKind
from games.players.news import PLAYERS

# Sent with `notices`, in the transaction that stores them.
notified = Signal()


def store(notices: list[Notice]) -> None:
    """A player has one notice of a duel. It takes a new id as it changes, and so comes first."""
    latest = list({(notice.player_id, notice.duel_id): notice for notice in notices}.values())
    for notice in latest:
        Notice.objects.filter(duel=notice.duel_id, player=notice.player_id).delete()
        notice.save()
    if latest:
        notified.send(Notice, notices=latest)


def notify_all(player_ids: Iterable[int], kind: NoticeKind, *, subject: str, link: str) -> None:
    """Tell many players of something that is no duel. Call it in a transaction."""
    notices = [Notice(player_id=pk, kind=kind, subject=subject, link=link) for pk in player_ids]
    if notices:
        Notice.objects.bulk_create(notices)
        notified.send(Notice, notices=notices)
        PLAYERS.announce(*[notice.player_id for notice in notices])
