from datetime import date, datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.core.refusals import Refusal
from lobby.accounts import changes
from lobby.clubs import members, seasons, upkeep
from lobby.tournaments.changes import changing
from lobby.tournaments.models import Tournament
from tests.lobby.tournaments.evening import HIGH, LOW, MIDDLE, Evening

URL = "/clubs/les-carres"


@pytest.fixture
def play(club, olga):
    def play(scores, on=None):
        evening = Evening(olga, *scores, rounds=1, club=club.slug, members_only=False)
        evening.play(scores)
        if on:
            Tournament.objects.filter(pk=evening.id).update(starts_at=datetime.fromisoformat(on))

    return play


@pytest.fixture
def season(club, olga):
    def season(first, last):
        days = {"first_day": date.fromisoformat(first), "last_day": date.fromisoformat(last)}
        return seasons.save(club.slug, olga, None, name="Spring", zone="Europe/Paris", **days)

    return season


@pytest.fixture
def ladder(api):
    return lambda query="": [tuple(row.values()) for row in api().every(f"{URL}/ladder{query}")]


def test_it_adds_up_members_points_from_their_first_evening(play, ladder, club, alice, bob, carol):
    play({alice: HIGH, bob: LOW, carol: LOW})
    assert ladder() == [(1, "alice", 3, 1), (2, "bob", 1.5, 1)]
    members.join(club.slug, carol, club.code, "")
    assert ladder()[1:] == [(2, "bob", 1.5, 1), (2, "carol", 1.5, 1)]
    play({bob: MIDDLE, carol: LOW})
    assert ladder() == [(1, "bob", 3.5, 2), (2, "alice", 3, 1), (3, "carol", 2.5, 2)]
    french = Client().get(f"/api/v1{URL}/ladder.csv?language=fr").text
    assert french.splitlines()[1] == "1;bob;3,5;2;"
    changes.ban(bob)
    assert ladder() == [(1, "alice", 3, 1), (2, "carol", 2.5, 2)]


def test_a_past_season_keeps_its_champion(api, at, play, season, ladder, club, alice, bob):
    play({alice: LOW, bob: HIGH}, on="2030-02-28T23:59+01:00")
    play({alice: HIGH, bob: LOW}, on="2030-03-01T00:00+01:00")
    play({alice: HIGH, bob: LOW}, on="2030-05-31T23:59+02:00")
    play({alice: LOW, bob: HIGH}, on="2030-06-01T00:00+02:00")
    at("2030-05-31 21:59")
    spring = season("2030-03-01", "2030-05-31")
    final = [(1, "alice", 4, 2), (2, "bob", 2, 2)]
    assert ladder() == final
    at("2030-05-31 22:00")
    members.leave(club.slug, alice)
    assert (ladder(), ladder(f"?season={spring.pk}")) == ([(1, "bob", 2, 1)], final)
    assert api().get(f"{URL}/seasons")["items"][0]["champions"] == ["alice"]
    assert "alice" in Client().get(f"{URL}/").text


def test_a_season_waits_for_its_last_tournament(at, fridays, season):
    spring = season("2030-03-01", "2030-03-29")
    at("2030-03-30 00:10")
    for closed in False, True:
        upkeep.reconcile()
        spring.refresh_from_db()
        assert spring.closed is closed
        upkeep.call_off_missed()


@pytest.mark.parametrize(
    ("first", "last", "cause"),
    [
        ("2090-05-31", "2090-08-31", "overlap"),
        ("2090-09-02", "2090-09-01", "before it begins"),
        ("2091-01-01", "9999-12-31", "2099"),
    ],
)
def test_bad_dates(season, first, last, cause):
    season("2090-03-01", "2090-05-31")
    with pytest.raises(Refusal) as refused:
        season(first, last)
    assert cause in refused.value.message


def test_a_tournament_is_added_up_once_and_again_if_it_changes(play, ladder, alice, bob):
    play({alice: HIGH, bob: LOW})
    assert ladder() == [(1, "alice", 2, 1), (2, "bob", 1, 1)]
    first = Tournament.objects.get()
    first.entrants.filter(player=bob).update(points=10)
    play({alice: HIGH, bob: LOW})
    assert ladder() == [(1, "alice", 4, 2), (2, "bob", 2, 2)]
    with changing(first.id):
        pass
    assert ladder() == [(1, "bob", 11, 2), (2, "alice", 4, 2)]


def test_a_season_is_added_up_before_the_lock(at, play, season, alice, bob):
    play({alice: LOW, bob: HIGH}, on="2030-03-02T00:00+01:00")
    at("2030-07-01 12:00")
    with CaptureQueriesContext(connection) as queries:
        assert season("2030-03-01", "2030-05-31").placings.count() == 2
    depth, sums_at = 0, []
    for query in queries:
        depth += query["sql"].startswith("SAVEPOINT") - query["sql"].startswith("RELEASE")
        sums_at += [depth] * ("SUM(" in query["sql"])
    assert sums_at == [0]


def test_older_seasons_are_a_link_away(season):
    for year in range(2001, 2008):
        season(f"{year}-03-01", f"{year}-05-31")
    assert "May 2001" not in (page := Client().get(f"{URL}/").text)
    assert "?seasons" in page
    assert "May 2001" in Client().get(f"{URL}/?seasons").text
