import io
import re
import time

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import players
from games.models import Job, Player
from games.runtime import jobs
from lobby.accounts import changes, confirmation, mail

NEW = "a straight beats a flush"


def deliver():
    Job.objects.update(free_at=timezone.now())
    while job := jobs.claim(mail.MAIL):
        jobs.do(job)


def link_for(name, *options):
    call_command("resetlink", name, *options, stdout=(out := io.StringIO()), stderr=io.StringIO())
    return out.getvalue().strip()


@pytest.fixture
def with_mail(settings, alice):
    settings.MAIL_CONFIGURED = True
    changes.set_email(alice, "alice@example.org")
    confirmation.confirm(alice)


def test_asking_does_the_same_work_for_any_address(client, with_mail, mailoutbox):
    work = []
    for email in "alice@example.org", "nobody@example.org":
        with CaptureQueriesContext(connection) as queries:
            assert client.post("/password/", {"email": email}).url == "/login/"
        work.append([query["sql"].split()[0] for query in queries])
        assert not any("games_player" in query["sql"] for query in queries)
    assert work[0] == work[1]
    assert not mailoutbox


def test_the_command_makes_a_link_that_works_once_without_mail(client, signed_in, alice, settings):
    settings.SITE_CONTACT = "club@example.org"
    assert 'href="mailto:club@example.org"' in client.get("/login/").text
    elsewhere = signed_in(alice)
    link = link_for("ALICE", "--site", "http://testserver/")
    assert re.fullmatch(r"http://testserver/password/\S+/", link)
    assert "A new password for alice" in client.get(link).text
    assert client.post(link, {"new_password": NEW}).url == "/"
    assert Player.objects.get().check_password(NEW)
    assert [c.get("/account/").status_code for c in (client, elsewhere)] == [200, 302]
    assert "already used" in client.get(link, follow=True).text


def test_a_link_lasts_a_day_and_opens_one_account(client, alice, bob, monkeypatch):
    link, now = link_for("alice"), time.time()
    assert client.get(link.replace(f"/{alice.pk}/", f"/{bob.pk}/")).status_code == 302
    for hours, status in (23, 200), (25, 302):
        monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
        assert client.get(link).status_code == status


def test_no_link_is_made_for_a_guest_or_a_banned_player(alice):
    changes.ban(alice)
    for name, why in (players.new_guest().name, "registered"), ("alice", "banned"), ("x", "No"):
        with pytest.raises(CommandError, match=why):
            link_for(name)
