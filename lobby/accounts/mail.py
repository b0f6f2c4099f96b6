"""Mail is sent by jobs of its own queue, so that a slow server holds up no request."""

import logging
import re
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.http.request import split_domain_port

from games import runtime
from games.models import Home
from lobby.accounts import emails
from lobby.accounts.smtp import Unanswered

logger = logging.getLogger(__name__)

MAIL = runtime.Queue("mail", threads=2)
# With the queue's growing delays, this is about half an hour of trying.
ATTEMPTS = 12


def origin(request: HttpRequest) -> str:
    """Where a mailed link leads. Django checks the name in `Host`, but anyone can write a port."""
    asked = f"{request.scheme}://{request.get_host()}"
    if listed := [each for each in settings.CSRF_TRUSTED_ORIGINS if "*" not in each]:
        return asked if asked in listed else str(listed[0])
    name, port = split_domain_port(request.get_host())
    if port and not settings.TRUSTED_PROXIES:
        return f"{request.scheme}://{name}:{request.META['SERVER_PORT']}"
    return f"{request.scheme}://{name}"


def send(to: str, subject: str, body: str, headers: dict[str, str] | None = None) -> None:
    """Call it from a task of `MAIL`. It puts that job off if another try may succeed."""
    if Home.is_muted():
        logger.warning("A mail was dropped, since this restored site awaits `confirm_restore`")
        return
    try:
        EmailMessage(subject, body, to=[emails.in_ascii(to)], headers=headers).send()
    except Unanswered:
        logger.warning("The mail server took a whole mail and did not answer. It is not resent.")
    except OSError as error:
        code, text = _reply(error, to)
        logger.error("A mail was not sent: %s %s", code or type(error).__name__, text)
        if not (isinstance(error, SMTPRecipientsRefused) and _is_unknown_address(code, text)):
            raise runtime.TryLater from None


def _reply(error: OSError, to: str) -> tuple[int, str]:
    """The server's code and words, less the address. With no reply, the code is 0."""
    if isinstance(error, SMTPRecipientsRefused):
        [(code, words)] = error.recipients.values()
    elif isinstance(error, SMTPResponseException):
        code, words = error.smtp_code, error.smtp_error  # type: ignore[assignment]
    else:
        return 0, str(error)
    text = words.decode(errors="replace") if isinstance(words, bytes) else str(words)
    mailbox = re.escape(to.rpartition("@")[0])
    return code, re.sub(rf"(?i)\S*@\S*|\b{mailbox}\b", "…", " ".join(text.split()))


def _is_unknown_address(code: int, text: str) -> bool:
    """Any other refusal is about this site, and its host may mend it in time."""
    if status := re.match(r"\d\.\d+\.\d+", text):
        # RFC 3463: 5.1.x is about an address, which for 7 and 8 is the sender's.
        return status[0].startswith("5.1.") and status[0] not in ("5.1.7", "5.1.8")
    return code in (550, 551, 553) and not re.search("relay|auth|sender", text, re.IGNORECASE)
