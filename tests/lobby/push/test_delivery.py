import time
from datetime import timedelta

import pytest
from django.utils.http import http_date

from games import duels
from games.models import Job
from lobby.push.models import Subscription
from lobby.push.web import delivery, services
from tests.lobby.push.stand_in import SILENCE, TRICKLE
from tests.support.duels import play, seated, table


@pytest.mark.parametrize(
    ("answer", "posts", "kept"),
    [
        (201, 1, True),
        (400, 1, True),
        (404, 1, False),
        (406, 2, True),
        (410, 1, False),
        (413, 1, True),
        (429, 2, True),
        (500, 2, True),
        (SILENCE, 2, True),
        (TRICKLE, 2, True),
    ],
)
def test_what_follows_each_answer(alice, bob, subscribe, wait, monkeypatch, answer, posts, kept):
    device = subscribe(alice, answer)
    table(bob, invite=alice.name)
    with monkeypatch.context() as patch:
        if answer in (SILENCE, TRICKLE):
            patch.setattr(services, "TIMEOUT_SECONDS", 0.5)
        wait()
    wait(minutes=1), wait(minutes=1)
    assert device.kinds == ["invited"] * posts
    assert (Subscription.objects.exists(), Job.objects.count()) == (kept, 0)


@pytest.mark.parametrize(("status", "as_date"), [(429, False), (429, True), (406, False)])
def test_retry_after_is_honoured(alice, bob, subscribe, wait, clock, status, as_date):
    later = http_date((clock.now + timedelta(minutes=30)).timestamp()) if as_date else "1800"
    device = subscribe(alice, (status, {"Retry-After": later}))
    table(bob, invite=alice.name)
    wait(), wait(minutes=29)
    assert len(device.received) == 1
    wait(minutes=2)
    assert len(device.received) == 2


def test_tries_are_bounded_and_the_log_holds_no_endpoint(alice, bob, subscribe, wait, caplog):
    device = subscribe(alice, *[500] * 20)
    table(bob, invite=alice.name)
    for _ in range(delivery.ATTEMPTS + 2):
        wait(minutes=11)
    assert (len(device.received), Job.objects.count()) == (delivery.ATTEMPTS, 0)
    assert "gave 500" in caplog.text
    assert "/send/" not in caplog.text


def test_a_message_expires(alice, bob, subscribe, wait):
    device = subscribe(alice, 500)
    table(bob, invite=alice.name)
    wait(), wait(hours=25)
    assert (len(device.received), Job.objects.count()) == (1, 0)


def test_a_retry_never_lands_on_a_newer_notice(alice, bob, subscribe, wait):
    device = subscribe(alice, (503, {"Retry-After": "60"}))
    duel = seated(alice, bob)
    wait()
    play(duel, bob)
    wait(), wait(minutes=2)
    assert device.kinds == ["accepted", "your_turn"]


def test_a_push_names_the_sites_contact_or_else_the_site(alice, bob, subscribe, wait, settings):
    device = subscribe(alice)
    for settings.SITE_CONTACT in "Ask at the bar", "club@example.org":
        table(bob, invite=alice.name)
        wait()
    senders = [message["token"]["sub"] for message in device.received]
    assert senders == ["https://testserver", "mailto:club@example.org"]


@pytest.mark.storage
def test_a_service_gets_one_token_for_hours_and_never_an_old_one(
    alice, bob, carol, subscribe, wait, monkeypatch
):
    devices, start = [subscribe(alice), subscribe(carol)], time.time()
    for hours in 0, 1, 5, 13:
        monkeypatch.setattr(time, "time", lambda hours=hours: start + hours * 3600)
        opened = table(bob, invite=alice.name), table(bob, invite=carol.name)
        wait()
        for duel in opened:
            duels.cancel(duel, bob)
    hers, theirs = ([m["headers"]["Authorization"] for m in d.received] for d in devices)
    assert hers == theirs
    assert [token == hers[0] for token in hers] == [True, True, True, False]
