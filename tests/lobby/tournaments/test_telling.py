"""Entrants hear of every change, and each knows where they stand."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.duels import downtime
from games.models import Duel, Round, Uptime
from games.rounds import revealing
from lobby.accounts import changes
from lobby.tournaments import clock, entering, organising
from tests.lobby.tournaments.evening import HIGH, LOW, Evening, unread
from tests.support.duels import let_pass


def starting_in(organiser, *players, **time):
    evening = Evening(organiser, *players, starts_at=timezone.now() + timedelta(**time))
    clock.advance_due()
    return evening


@pytest.mark.parametrize(
    "cancel",
    [
        pytest.param(lambda one: organising.cancel(one.id, one.organiser), id="organiser"),
        pytest.param(lambda one: organising.call_off(one.id), id="moderator"),
        pytest.param(lambda one: changes.ban(one.organiser), id="ban"),
        pytest.param(lambda one: one.wait(), id="too few"),
    ],
)
def test_however_it_is_cancelled_its_entrants_are_told_once(api, olga, alice, bob, cancel):
    evening = starting_in(olga, alice, bob, minutes=5)
    entering.withdraw(evening.id, bob)
    cancel(evening), cancel(evening)
    assert (unread(alice), unread(bob)) == (["cancelled"], [])
    told = api(alice).get("/inbox")["items"][0]
    assert (told["text"], told["link"]) == (
        "The tournament “Friday” is cancelled.",
        f"{evening.url}/",
    )


def test_a_late_entrant_is_reminded_once_and_is_offered_no_other_reminder(signed_in, olga, alice):
    def offers(evening):
        page = signed_in(alice).get(f"{evening.url}/")
        return "push/_ask_tournament.html" in [template.name for template in page.templates]

    assert offers(starting_in(olga, alice, minutes=11))
    assert unread(alice) == []
    evening = starting_in(olga, minutes=9)
    for change in entering.enter, entering.withdraw, entering.enter:
        change(evening.id, alice)
    assert (unread(alice), offers(evening)) == (["soon"], False)


def test_starting_far_ahead_of_its_time_asks_first(signed_in, olga, alice):
    evening = starting_in(olga, alice, days=6)
    start = f"{evening.url}/start/"
    assert "ahead of its time?" not in signed_in(alice).post(start, follow=True).text
    assert "ahead of its time?" in signed_in(olga).post(start).text
    assert (evening.row.state, unread(alice)) == ("upcoming", [])
    for __ in range(2):
        signed_in(olga).post(start, {"sure": ""})
    assert (evening.row.state, unread(alice)) == ("playing", ["moved", "soon"])


def test_starting_a_few_minutes_early_asks_nothing(signed_in, olga, alice):
    evening = starting_in(olga, alice, minutes=5)
    signed_in(olga).post(f"{evening.url}/start/")
    assert (evening.row.state, unread(alice)) == ("playing", ["soon"])


def test_a_start_that_was_held_is_announced_again(olga, alice, monkeypatch):
    evening = starting_in(olga, alice, hours=1)
    organising.hold(evening.id, olga), organising.hold(evening.id, olga)
    later = timezone.now() + timedelta(hours=5)
    monkeypatch.setattr(timezone, "now", lambda: later)
    organising.resume(evening.id, olga)
    assert unread(alice) == ["changed", "soon"]
    assert evening.row.starts_at == later + evening.row.pause


def test_in_a_pause_everyone_is_told_where_they_stand(evening, signed_in, alice, bob, dave):
    def page(player):
        return signed_in(player).get(f"{evening.url}/").text

    evening.play({alice: HIGH})
    entering.enter(evening.id, dave)
    assert all("You are in for round 2." in page(player) for player in (alice, bob, dave))
    assert ["You were absent" in page(player) for player in (alice, bob, dave)] == [0, 1, 0]
    assert unread(dave) == []
    evening.play({alice: HIGH})
    assert "you were withdrawn" in page(bob)


def test_the_room_is_told_of_a_spoiled_round_before_playing_it_out(evening, client, alice):
    evening.deal()
    evening.place(alice, 3)
    for entry in Duel.objects.all():
        let_pass(timedelta(seconds=50), entry.id)
    now = timezone.now()
    Round.objects.filter(pk=evening.round_id).update(closes_at=now - timedelta(seconds=50))
    Uptime.objects.create(since=now - timedelta(hours=1), until=now - timedelta(seconds=40))
    downtime.beat(first=True)
    revealing.reveal_due()
    assert "An outage spoiled this round" in client.get(f"{evening.url}/screen/").text
    assert not Duel.objects.filter(state="playing").exists()


def test_one_that_ends_early_is_listed_with_the_rounds_played(client, olga, alice, bob):
    evening = Evening(olga, alice, bob, rounds=5)
    for __ in range(2):
        evening.play({alice: HIGH, bob: LOW})
    organising.shorten(evening.id, olga)
    for page in client.get("/tournaments/").text, client.get(f"{evening.url}/").text:
        assert ("2 rounds" in page, "5 rounds" in page) == (True, False)
