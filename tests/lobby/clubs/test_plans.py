from concurrent.futures import ThreadPoolExecutor
from datetime import date, time
from threading import Barrier

import icalendar
import pytest
from django.db import connection
from django.test import Client

from games import players
from games.models import Duel, Player
from lobby.clubs import founding, members, planning, upkeep
from lobby.clubs.models import Plan, moment_of
from lobby.tournaments import clock, entering, organising
from lobby.tournaments.models import Tournament
from tests.lobby.clubs.conftest import FRIDAYS
from tests.lobby.tournaments.evening import unread


def upcoming():
    waiting = Tournament.objects.filter(state="upcoming").order_by("starts_at")
    return [f"{one.starts_at:%m-%d %H:%M}" for one in waiting]


def feed(club):
    answer = Client().get(f"/clubs/{club.slug}/calendar.ics")
    events = icalendar.Calendar.from_ical(answer.content).walk("VEVENT")
    return {f"{event.start:%m-%d %H:%M}": event for event in events}


def test_it_stays_at_half_past_eight_across_summer_time(at, fridays, alice):
    upkeep.reconcile()
    assert upcoming() == ["03-29 19:30"]
    at("2030-03-29 19:30")
    clock.advance_due()
    upkeep.reconcile()
    upkeep.reconcile()
    assert upcoming() == ["04-05 18:30"]
    assert list(alice.notices.values_list("kind", flat=True)) == ["tournament_new"] * 2


def test_a_time_that_summer_time_skips_or_repeats_comes_once():
    days = date(2030, 3, 31), date(2030, 10, 27)
    starts = [moment_of(day, time(2, 30), "Europe/Paris").time() for day in days]
    assert starts == [time(1, 30), time(0, 30)]


def test_after_downtime_only_the_next_date_is_played(at, fridays):
    at("2030-03-29 19:50")
    upkeep.call_off_missed()
    upkeep.reconcile()
    assert upcoming() == ["03-29 19:30"]
    at("2030-04-20 08:00")
    upkeep.call_off_missed()
    upkeep.reconcile()
    assert (upcoming(), Tournament.objects.count()) == (["04-26 18:30"], 2)


def test_a_date_is_skipped_and_restored(at, fridays, club, olga, signed_in):
    page = f"/clubs/{club.slug}/weekly/{fridays.pk}/"
    for day in "2030-03-29", "2030-04-05":
        signed_in(olga).post(page, {"skip": day})
    upkeep.reconcile()
    assert (upcoming(), next(iter(feed(club)))) == ([], "04-12 18:30")
    assert "not one of" in signed_in(olga).post(page, {"skip": "2030-03-30"}, follow=True).text
    at("2030-04-01 12:00")
    upkeep.reconcile()
    assert upcoming() == []
    signed_in(olga).post(page, {"restore": "2030-04-05"})
    assert upcoming() == ["04-05 18:30"]


def test_a_cancelled_tournament_comes_back_only_if_its_date_is_restored(fridays, club, olga):
    organising.cancel(Tournament.objects.get().id, olga)
    upkeep.reconcile()
    assert upcoming() == []
    planning.restore(club.slug, olga, fridays.pk, "2030-03-29")
    assert upcoming() == ["03-29 19:30"]


@pytest.mark.parametrize(
    ("change", "start", "told"),
    [
        ({"time": time(16, 30)}, "03-29 15:30", ["moved"]),
        ({"weekday": 3}, "03-28 19:30", ["moved"]),
        ({"weekday": 0, "time": time(9)}, "04-01 07:00", ["moved"]),
        ({"rounds": 3}, "03-29 19:30", ["changed"]),
        ({"pause_seconds": 90}, "03-29 19:30", ["changed"]),
        ({"name": "Fridays"}, "03-29 19:30", []),
    ],
)
def test_a_change_keeps_the_entrants_and_tells_them(fridays, club, olga, bob, change, start, told):
    first, terms = entering.enter(Tournament.objects.get().id, bob), FRIDAYS | change
    for __ in range(2):
        planning.save(club.slug, olga, fridays.pk, **terms)
    assert (upcoming(), Tournament.objects.get(), unread(bob)) == ([start], first, ["new", *told])
    assert (first.field.get().player, first.rounds.count()) == (bob, terms["rounds"])
    assert f"{first.rounds.first().starts_at:%m-%d %H:%M}" == start == next(iter(feed(club)))


@pytest.mark.parametrize("stop", [planning.stop, lambda slug, olga, __: founding.close(slug, olga)])
def test_entrants_hear_when_the_plan_or_the_club_ends(fridays, club, olga, bob, stop):
    entering.enter(Tournament.objects.get().id, bob)
    stop(club.slug, olga, fridays.pk)
    upkeep.reconcile()
    assert (upcoming(), unread(bob)) == ([], ["cancelled"])


def test_a_moved_evening_has_its_reminder_again(at, fridays, club, olga, bob):
    entering.enter(Tournament.objects.get().id, bob)
    at("2030-03-29 19:25")
    clock.advance_due()
    planning.save(club.slug, olga, fridays.pk, **FRIDAYS | {"time": time(22)})
    assert unread(bob) == ["new", "moved"]
    at("2030-03-29 20:51")
    clock.advance_due()
    assert unread(bob) == ["new", "moved", "soon"]


def test_skip_asks_first_and_restore_brings_the_same_evening_back(
    at, fridays, club, olga, alice, bob, signed_in
):
    evening, day = Tournament.objects.get(), "2030-03-29"
    for player in olga, alice, bob:
        entering.enter(evening.id, player)
    page, browser = f"/clubs/{club.slug}/weekly/{fridays.pk}/", signed_in(olga)
    assert "3 players have entered" in browser.post(page, {"skip": day}).text
    assert upcoming() == ["03-29 19:30"]
    for __ in range(2):
        browser.post(page, {"skip": day, "sure": ""})
    assert (upcoming(), unread(bob)) == ([], ["cancelled"])
    members.leave(club.slug, alice)
    planning.save(club.slug, olga, fridays.pk, **FRIDAYS | {"time": time(21)})
    for __ in range(2):
        browser.post(page, {"restore": day})
    assert (upcoming(), Tournament.objects.get(), unread(bob)) == (
        ["03-29 20:00"],
        evening,
        ["restored"],
    )
    at("2030-03-29 20:00")
    clock.advance_due()
    assert {duel.opener for duel in Duel.objects.all()} == {olga, bob}


def test_another_weekday_keeps_the_weeks_that_were_skipped(fridays, club, olga):
    organising.cancel(Tournament.objects.get().id, olga)
    planning.skip(club.slug, olga, fridays.pk, "2030-04-12")
    for weekday, days in (2, ["04-03", "04-17"]), (0, ["04-01", "04-15"]), (4, ["04-05", "04-19"]):
        planning.save(club.slug, olga, fridays.pk, **FRIDAYS | {"weekday": weekday})
        assert [start[:5] for start in feed(club)][:2] == days


def test_the_page_and_the_calendar_agree_on_an_evening_started_early(fridays, club, olga):
    before = feed(club)["03-29 19:30"]
    organising.start(Tournament.objects.get().id, olga)
    for weekday, day in (4, "29 March"), (3, "28 March"):
        planning.save(club.slug, olga, fridays.pk, **FRIDAYS | {"weekday": weekday})
        assert f"<s>{day}</s> Started early" in Client().get(club.get_absolute_url()).text
        (start, moved), (following, __), *__ = feed(club).items()
        assert (start, following[:2]) == ("03-25 12:00", "04")
        assert moved["sequence"] > before["sequence"]


def test_a_club_left_to_guests_promises_only_what_is_open(at, fridays, club, olga, alice, bob):
    guest = players.new_guest()
    members.join(club.slug, guest, club.code, "")
    for player in alice, bob, olga:
        members.leave(club.slug, player)
    page = Client().get(club.get_absolute_url()).text
    assert ("29 March" in page, "5 April" in page, "No new date opens" in page) == (1, 0, 1)
    assert list(feed(club)) == ["03-29 19:30"]
    Player.objects.filter(pk=guest.pk).update(kind="registered")
    upkeep.reconcile()
    assert (len(feed(club)), unread(guest)) == (26, ["club_organiser"])


def test_a_calendar_with_no_event_still_has_a_component(club):
    calendar = icalendar.Calendar.from_ical(
        Client().get(f"/clubs/{club.slug}/calendar.ics").content
    )
    assert [component.name for component in calendar.subcomponents] == ["VTIMEZONE"]


def test_an_events_sequence_rises_when_it_moves_and_never_falls(at, fridays, club, olga, bob):
    def sequences():
        return {str(event["uid"]): event["sequence"] for event in feed(club).values()}

    first = sequences()
    entering.enter(Tournament.objects.get().id, bob)
    planning.save(club.slug, olga, fridays.pk, **FRIDAYS)
    assert sequences() == first
    planning.save(club.slug, olga, fridays.pk, **FRIDAYS | {"time": time(21)})
    moved = sequences()
    assert all(moved[uid] > first[uid] for uid in first)
    at("2030-03-29 20:00")
    clock.advance_due()
    upkeep.reconcile()
    assert upcoming() == ["04-05 19:00"]
    assert {
        uid: number for uid, number in sequences().items() if uid in moved
    }.items() <= moved.items()


def test_the_calendar_keeps_each_event_and_its_text(at, fridays, club, olga):
    name = "Tea; cards, END:VEVENT \\o/"
    planning.save(club.slug, olga, fridays.pk, **FRIDAYS | {"name": name})
    before = feed(club)
    assert list(before)[:2] == ["03-29 19:30", "04-05 18:30"]
    assert [str(event["summary"]) for event in before.values()] == [name] * 26
    at("2030-03-29 19:30")
    clock.advance_due()
    upkeep.reconcile()
    after = feed(club)["04-05 18:30"]
    assert after["uid"] == before["04-05 18:30"]["uid"]
    assert "/tournaments/" in after["url"]


@pytest.mark.storage
@pytest.mark.django_db(transaction=True)
def test_passes_that_race_open_one_tournament(club, alice, monkeypatch, caplog):
    Plan.objects.create(club=club, **FRIDAYS | {"zone": "UTC"})
    together, look = Barrier(2), upkeep._clubs_with_work

    def both_find_it_due():
        found = look()
        together.wait()
        return found

    def one_pass(_):
        try:
            upkeep.reconcile()
        finally:
            connection.close()

    monkeypatch.setattr(upkeep, "_clubs_with_work", both_find_it_due)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(one_pass, range(2)))
    assert (Tournament.objects.count(), alice.notices.count(), caplog.text) == (1, 1, "")
