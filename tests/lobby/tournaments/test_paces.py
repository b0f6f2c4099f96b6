"""A pace is one class: listing it is enough for the forms, the API, the plans and the clock."""

from datetime import timedelta

import icalendar
import pytest
from django.utils import timezone

from games.models import Duel
from lobby.clubs.models import Plan
from lobby.tournaments import clock, paces
from lobby.tournaments.models import Tournament
from lobby.tournaments.paces.together import Together
from tests.lobby.clubs.conftest import FRIDAYS
from tests.lobby.tournaments.evening import Evening


class Unwatched(Together):
    """It lasts a day, shows no broadcast, and asks the clock to look at it during a round."""

    label, summary = "Unwatched", "Nobody looks."
    fewest_players = 1

    @classmethod
    def duration(cls, paced, rounds):
        return timedelta(days=1)

    def deal(self, played, player_ids):
        super().deal(played, player_ids)
        self.tournament.due_at = timezone.now()

    def advance(self, in_play):
        super().advance(in_play)
        self.shorten()

    def broadcast(self, played):
        return None


@pytest.fixture
def unwatched(monkeypatch):
    monkeypatch.setitem(paces.PACES, "unwatched", Unwatched)


def test_a_program_that_names_no_pace_gets_together(api, olga):
    for named in {}, {"pace": "together"}:
        assert api(olga).post("/tournaments", name="Friday", **named)["pace"] == "together"


def test_the_clock_and_the_broadcast_follow_the_pace(unwatched, api, olga, alice):
    evening = Evening(olga, alice, pace="unwatched")
    evening.deal()
    assert (api().get(evening.url)["pace"], Duel.objects.count()) == ("unwatched", 1)
    assert api().get(f"/rounds/{evening.round_id}/live")["code"] == "not_found"
    clock.advance_due()
    assert (evening.row.shortened, evening.row.due_at) == (True, None)


def test_the_form_offers_each_pace(unwatched, signed_in, olga):
    assert "Unwatched. Nobody looks." in signed_in(olga).get("/tournaments/new/").text
    form = {"name": "Friday", "rounds": 1, "pause_seconds": 30, "pace": "unwatched"}
    signed_in(olga).post("/tournaments/new/", form)
    assert Tournament.objects.get().pace == "unwatched"


def test_a_plan_hands_its_pace_on(unwatched, signed_in, client, chess_club, olga):
    signed_in(olga).post(f"/clubs/{chess_club}/weekly/new/", FRIDAYS | {"pace": "unwatched"})
    assert (Plan.objects.get().pace, Tournament.objects.get().pace) == ("unwatched", "unwatched")
    feed = icalendar.Calendar.from_ical(client.get(f"/clubs/{chess_club}/calendar.ics").content)
    assert {event.duration for event in feed.events} == {timedelta(days=1)}


def test_the_form_says_how_long_it_takes_with_the_numbers_typed(client, db):
    def said(**typed):
        return client.get("/tournaments/new/lengths/", typed).text.replace("\xa0", " ")

    assert "up to 1 hour, 10 minutes." in said(rounds=10, pause_seconds=120)
    assert "up to 30 minutes." in said(rounds="many", pause_seconds=10**30)


def test_only_the_chosen_pace_can_refuse_a_setting(signed_in, olga):
    form = {"name": "Friday", "rounds": 1, "pace": "together", "card_seconds": 99}
    assert signed_in(olga).post("/tournaments/new/", form | {"pause_seconds": 4}).status_code != 302
    signed_in(olga).post("/tournaments/new/", form)
    made = Tournament.objects.get()
    assert (made.pause_seconds, made.card_seconds, made.open_minutes) == (60, 10, 10_080)


@pytest.mark.parametrize(
    "setting",
    [{"card_seconds": 2}, {"card_seconds": 31}, {"open_minutes": 0}, {"open_minutes": 44_641}],
)
def test_the_api_refuses_a_setting_out_of_range(api, olga, setting):
    assert api(olga).post("/tournaments", name="Friday", **setting)["code"] == "invalid"
