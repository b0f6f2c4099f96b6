"""Django's SMTP backend, made to tell a mail that failed from one that may have gone."""

import smtplib
import ssl
from ipaddress import ip_address
from socket import socket
from typing import Any

from django.core.mail.backends import smtp

# A server may scan a mail, or pass it on, before it answers the final dot (RFC 5321, 4.5.3.2.6).
FINAL_REPLY_SECONDS = 120.0


class Unanswered(Exception):
    """The server has the whole mail, so another try would probably deliver it twice."""


def _is_local(connection: socket) -> bool:
    return ip_address(connection.getpeername()[0]).is_loopback


class _Plain(smtplib.SMTP):
    is_sent = False

    def send(self, s: Any) -> None:
        super().send(s)
        self.is_sent = isinstance(s, bytes) and s.endswith(b"\r\n.\r\n")
        if self.sock:
            self.sock.settimeout(FINAL_REPLY_SECONDS if self.is_sent else self.timeout)

    def login(self, user: str, password: str, **options: bool) -> tuple[int, bytes]:
        """Whatever the URL says, a password leaves this machine only under TLS."""
        self.ehlo_or_helo_if_needed()
        assert self.sock
        is_clear = not isinstance(self.sock, ssl.SSLSocket)
        if is_clear and (self.has_extn("starttls") or not _is_local(self.sock)):
            self.starttls(context=ssl.create_default_context())
        return super().login(user, password, **options)

    def getreply(self) -> tuple[int, bytes]:
        try:
            return super().getreply()
        except smtplib.SMTPServerDisconnected:
            if self.is_sent:
                raise Unanswered from None
            raise


class _Secure(_Plain, smtplib.SMTP_SSL):
    pass


class Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _Secure if self.use_ssl else _Plain
