"""What follows each thing that a mail server may do, against one on loopback."""

import threading
import time
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
from django.test import Client

from games.models import Job
from lobby.accounts import changes, confirmation, smtp
from solitaire_poker.environment import email
from tests.lobby.accounts.test_recovery import deliver

HANG_UP, SLOW, SILENCE = "hang up", "slow", "silence"
TIMEOUT = 0.3


class Conversation(StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            self.reply("220 ready")
            for line in self.rfile:
                if (verb := line[:4].decode().upper()) == "DATA":
                    self.reply(self.server.once.pop("DATA", "354 go on"))
                    self.server.mails.append(b"".join(iter(self.next_line, b".\r\n")))
                    verb = "."
                self.reply(self.server.once.pop(verb, "250 ok"))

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
        server.once, server.mails = {}, []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"smtp://127.0.0.1:{server.server_address[1]}"
        monkeypatch.setenv("SOLITAIRE_POKER_EMAIL_URL", url)
        monkeypatch.setenv("SOLITAIRE_POKER_HOSTS", "testserver")
        for name, value in email.mail().items():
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
