from concurrent.futures import ThreadPoolExecutor
from datetime import date, time
from threading import Barrier

import icalendar
import pytest
from django.db import connection
from django.test import Client

from lobby.clubs import planning, upkeep
from lobby.clubs.models import Plan, moment_of
from lobby.tournaments import clock, entering, organising
from lobby.tournaments.models import Tournament
from tests.lobby.clubs.conftest import FRIDAYS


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


def test_a_new_time_keeps_the_entrants_and_a_new_day_starts_afresh(fridays, club, olga, bob):
    first = entering.enter(Tournament.objects.get().id, bob)
    planning.save(club.slug, olga, fridays.pk, **FRIDAYS | {"time": time(21)})
    assert (upcoming(), Tournament.objects.get()) == (["03-29 20:00"], first)
    assert first.rounds.get().starts_at.hour == 20
    planning.save(club.slug, olga, fridays.pk, **FRIDAYS | {"weekday": 3})
    assert upcoming() == ["03-28 19:30"]
    planning.stop(club.slug, olga, fridays.pk)
    upkeep.reconcile()
    assert upcoming() == []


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
