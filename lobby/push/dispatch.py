"""From new notices to a job for each browser and mailbox that should hear of them."""

from datetime import timedelta

from django.utils import timezone

from games import runtime
from games.models import Job, Notice
from lobby.push.kinds import KINDS
from lobby.push.mail import digests
from lobby.push.models import Preferences
from lobby.push.web import delivery

# Its jobs wait for no other server.
DISPATCH = runtime.Queue("dispatch")
# Time for an open page to say that the player has seen the notice.
GRACE = timedelta(seconds=2)


def on_notified(notices: list[Notice], **__: object) -> None:
    """Duels end through here, so it costs one query at most unless someone is to be told."""
    if not (urgent := [notice for notice in notices if notice.kind in KINDS and not notice.read]):
        return
    told = {notice.player_id for notice in urgent}
    wanted = dict(Preferences.objects.filter(pk__in=told).values_list("pk", "wanted"))
    listening = [notice for notice in urgent if notice.player_id in wanted]
    if ids := [n.pk for n in listening if KINDS[n.kind].is_among(wanted[n.player_id])]:
        runtime.enqueue(dispatch, str(ids[0]), {"notices": ids}, at=timezone.now() + GRACE)


@runtime.task("dispatch_notices", DISPATCH)
def dispatch(job: Job) -> None:
    unread = Notice.objects.filter(pk__in=job.details["notices"], read=False).order_by("pk")
    for notice_id, player_id in list(unread.values_list("pk", "player")):
        delivery.add(player_id, str(notice_id), {"notice": notice_id})
        digests.add(player_id, str(notice_id))
