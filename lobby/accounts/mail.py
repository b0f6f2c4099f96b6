"""Mail is sent by jobs of its own queue, so that a slow server holds up no request."""

import logging
from smtplib import SMTPRecipientsRefused

from django.core.mail import EmailMessage

from games.jobs import queue

logger = logging.getLogger(__name__)

MAIL = queue.Queue("mail", threads=2)
# With the queue's growing delays, this is about half an hour of trying.
ATTEMPTS = 12


def send(to: str, subject: str, body: str, headers: dict[str, str] | None = None) -> None:
    """Call it from a task of `MAIL`. It puts that job off if another try may succeed."""
    try:
        EmailMessage(subject, body, to=[to], headers=headers).send()
    except OSError as error:
        # The error's own text may hold the address.
        logger.error("A mail was not sent: %s", type(error).__name__)
        if not _is_unknown_address(error):
            raise queue.TryLater from None


def _is_unknown_address(error: OSError) -> bool:
    refused = error.recipients.values() if isinstance(error, SMTPRecipientsRefused) else ()
    return any(code >= 500 for code, __ in refused)
