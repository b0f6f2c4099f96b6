"""Putting notices in players' inboxes."""

from collections.abc import Iterable

from django.dispatch import Signal

from games.models import Notice, NoticeKind
from games.players.news import PLAYERS

# Sent with `notices`, in the transaction that stores them.
notified = Signal()


def store(notices: list[Notice]) -> None:
    for notice in notices:
        notice.save()
    if notices:
        notified.send(Notice, notices=notices)


def notify_all(player_ids: Iterable[int], kind: NoticeKind, *, subject: str, link: str) -> None:
    """Tell many players of something that is no duel. Call it in a transaction."""
    notices = [Notice(player_id=pk, kind=kind, subject=subject, link=link) for pk in player_ids]
    if notices:
        Notice.objects.bulk_create(notices)
        notified.send(Notice, notices=notices)
        PLAYERS.announce(*[notice.player_id for notice in notices])
