"""What follows each thing that a mail server may do, against one on loopback."""

import ssl
import threading
import time
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
from django.test import Client

from games.models import Job
from lobby.accounts import changes, confirmation, smtp
from solitaire_poker.environment import services
from tests.lobby.accounts.test_recovery import deliver
from tests.system.production.front import make_certificate

HANG_UP, SLOW, SILENCE = "hang up", "slow", "silence"
TIMEOUT = 0.3


class Conversation(StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            self.reply("220 ready")
            while line := self.rfile.readline():
                if self.secures(line.upper()):
                    continue
                if (verb := line[:4].decode().upper()) == "DATA":
                    self.reply(self.server.once.pop("DATA", "354 go on"))
                    self.server.mails.append(b"".join(iter(self.next_line, b".\r\n")))
                    verb = "."
                self.reply(self.server.once.pop(verb, "250 ok"))

    def secures(self, line):
        """Answer the line if it is about TLS or signing in."""
        if line.startswith(b"EHLO"):
            self.reply(
                f"250-hello\r\n250-AUTH PLAIN\r\n250 {'STARTTLS' if self.server.tls else 'HELP'}"
            )
        elif line.startswith(b"STARTTLS"):
            self.reply("220 go on")
            self.request = self.server.tls.wrap_socket(self.request, server_side=True)
            self.setup()
        elif line.startswith(b"AUTH"):
            self.server.logins.append(isinstance(self.request, ssl.SSLSocket))
            self.reply("235 welcome")
        else:
            return False
        return True

    def next_line(self):
        if not (line := self.rfile.readline()):
            raise ConnectionError
        return line

    def reply(self, text):
        if text == SILENCE:
            self.rfile.read()
        if text in (HANG_UP, SILENCE):
            raise ConnectionError
        if text == SLOW:
            time.sleep(3 * TIMEOUT)
            text = "250 at last"
        self.wfile.write(f"{text}\r\n".encode())


@pytest.fixture
def server(alice, settings, monkeypatch):
    """A reset link is waiting for it. `once` holds its next reply to a command, or to the dot."""
    with ThreadingTCPServer(("127.0.0.1", 0), Conversation) as server:
        server.once, server.mails, server.logins, server.tls = {}, [], [], None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"smtp://127.0.0.1:{server.server_address[1]}"
        monkeypatch.setenv("SOLITAIRE_POKER_EMAIL_URL", url)
        monkeypatch.setenv("SOLITAIRE_POKER_HOSTS", "testserver")
        for name, value in services.mail().items():
            setattr(settings, name, value)
        settings.MAIL_CONFIGURED = True
        changes.set_email(alice, "alice@example.org")
        confirmation.confirm(alice)
        Client().post("/password/", {"email": alice.email})
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("step", "reply", "is_resent"),
    [
        ("RCPT", "550 5.1.1 <alice@example.org>: User unknown in relay recipient table", False),
        ("RCPT", "550 No mailbox Alice here", False),
        ("RCPT", "554 5.7.1 <alice@example.org>: Relay access denied", True),
        ("RCPT", "554 Relay access denied", True),
        ("RCPT", "550 relay not permitted", True),
        ("RCPT", "553 5.1.8 Sender address rejected", True),
        ("RCPT", "450 4.2.0 Greylisted", True),
        ("MAIL", "530 5.7.0 Authentication required", True),
    ],
)
def test_a_refusal_is_logged_and_only_an_unknown_address_ends_the_tries(
    server, caplog, step, reply, is_resent
):
    server.once[step] = reply
    deliver(), deliver()
    assert (len(server.mails), Job.objects.count()) == (is_resent, 0)
    assert f"A mail was not sent: {reply[:3]} " in caplog.text
    assert reply.split()[-1] in caplog.text
    assert "alice" not in caplog.text.lower()


@pytest.mark.parametrize(
    ("step", "reply", "logged"),
    [
        (".", SLOW, ""),
        (".", SILENCE, "It is not resent"),
        (".", HANG_UP, "It is not resent"),
        ("QUIT", SILENCE, ""),
        ("RCPT", SILENCE, "not sent"),
        ("DATA", HANG_UP, "not sent"),
    ],
)
def test_a_slow_or_failing_server_gets_a_mail_once(
    server, settings, monkeypatch, caplog, step, reply, logged
):
    server.once[step], settings.EMAIL_TIMEOUT = reply, TIMEOUT
    if reply == SILENCE:
        monkeypatch.setattr(smtp, "FINAL_REPLY_SECONDS", TIMEOUT)
    deliver()
    settings.EMAIL_TIMEOUT = 10
    deliver(), deliver()
    assert (len(server.mails), Job.objects.count()) == (1, 0)
    assert logged in caplog.text if logged else not caplog.text


@pytest.mark.parametrize(
    ("certificate", "is_local", "logins_under_tls"),
    [("trusted", True, [True]), ("unknown", True, []), (None, True, [False]), (None, False, [])],
)
def test_a_password_is_in_clear_only_for_a_local_server_with_no_tls(
    server, settings, monkeypatch, tmp_path, certificate, is_local, logins_under_tls
):
    settings.EMAIL_HOST = "localhost"
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "club", "hunter2"
    if certificate:
        make_certificate(tmp_path)
        server.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        server.tls.load_cert_chain(tmp_path / "fullchain.pem", tmp_path / "privkey.pem")
    if certificate == "trusted":
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    if not is_local:
        monkeypatch.setattr(smtp, "_is_local", lambda connection: False)
    deliver()
    assert (server.logins, len(server.mails)) == (logins_under_tls, len(logins_under_tls))
