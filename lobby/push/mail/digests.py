"""One mail, at most once an hour, with all that the player has still not seen."""

from datetime import datetime, timedelta

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games import runtime
from games.core.storage import writing
from games.models import Job
from lobby.accounts import mail
from lobby.push import messages
from lobby.push.kinds import KINDS
from lobby.push.mail import consent
from lobby.push.messages import Message
from lobby.push.models import Mailing, Preferences

# A player who is on the site will have read the notice by then.
WAIT = timedelta(minutes=1)
AT_MOST_EVERY = timedelta(hours=1)
MOST_NOTICES = 30


def add(player_id: int, key: str, at: datetime | None = None) -> None:
    if settings.MAIL_CONFIGURED and Mailing.objects.filter(pk=player_id, is_on=True).exists():
        at = at or timezone.now() + WAIT
        runtime.enqueue(mail_digest, f"{player_id}:{key}", {"player": player_id}, at=at)


@runtime.task("mail_digest", mail.MAIL, attempts=mail.ATTEMPTS)
def mail_digest(job: Job) -> None:
    mailing, now = consent.mailing_of(job.details["player"]), timezone.now()
    preferences = Preferences.objects.filter(pk=job.details["player"]).first()
    if not (settings.MAIL_CONFIGURED and preferences):
        return
    if not (mailing and mailing.is_on and mailing.player.email_confirmed):
        return
    if mailing.sent_at and now < (next_at := mailing.sent_at + AT_MOST_EVERY):
        add(mailing.pk, f"at {next_at.timestamp():.0f}", next_at)
        return
    with translation.override(mailing.language):
        news, newest = _news(mailing, preferences)
        if not news:
            return
        row = Mailing.objects.filter(pk=mailing.pk)
        # The hour is taken before sending, so that two jobs at once cannot both send.
        with writing():
            if not row.filter(sent_at=mailing.sent_at).update(sent_at=now):
                raise runtime.TryLater
        try:
            _send(mailing, news)
        except runtime.TryLater:
            with writing():
                row.update(sent_at=mailing.sent_at)
            raise
    with writing():
        row.update(sent_up_to=newest, sent_day=preferences.reminded_of)


def _news(mailing: Mailing, preferences: Preferences) -> tuple[list[Message], int]:
    """The messages, newest first, and the id of the newest notice that was looked at."""
    unsent = mailing.player.notices.filter(pk__gt=mailing.sent_up_to, kind__in=KINDS, read=False)
    notices = list(unsent.select_related("about").order_by("-pk")[:MOST_NOTICES])
    found = [messages.of_notice(notice, preferences) for notice in notices]
    if (day := preferences.reminded_of) and day != mailing.sent_day:
        found.append(messages.of_daily_deal(day, timezone.now(), preferences))
    return list(filter(None, found)), notices[0].pk if notices else mailing.sent_up_to


def _send(mailing: Mailing, news: list[Message]) -> None:
    stop = consent.link_to_stop(mailing)
    title = news[0].title if len(news) == 1 else _("News of your games")
    body = render_to_string("push/digest.txt", {"mailing": mailing, "news": news, "stop": stop})
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    mail.send(mailing.player.email, f"{title} · {settings.SITE_NAME}", body, headers)
