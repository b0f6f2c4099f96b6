from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from games import duels, players
from games.duels import store_house_run
from games.models import Kind, Totals
from tests.support.bots import TOP_ROW
from tests.support.duels import SEED, finished, let_pass, play, registered, seated, table

pytestmark = pytest.mark.storage


def test_a_profile_adds_up_finished_duels_alone(api, signed_in, alice, bob, carol):
    won = finished(alice, bob)
    finished(bob, alice), finished(alice, carol, rated=False)
    before = api(bob).get("/players/alice/statistics")
    play(table(alice), alice), play(seated(alice, bob), alice)
    figures = api(bob).get("/players/alice/statistics")
    assert figures == before
    assert (figures["runs"], figures["best"], figures["mean"]) == (3, 170, 113)
    assert sum(figures["figures"].values()) == 20
    assert figures["my_record"] == {"wins": 1, "losses": 1, "draws": 0}
    assert [point["before"] for point in figures["ratings"]] == [1500, 1662]
    assert api(carol).get("/players/alice/statistics")["my_record"]["losses"] == 1
    page = signed_in(bob).get("/players/ÁLICE/").text
    assert f'<a href="/duels/{won.id}/">170</a>' in page
    assert "The rating went from 1500 to" in page


def test_a_forfeit_is_a_loss_but_no_score(api, alice, bob):
    play(duel_id := seated(alice, bob), alice)
    let_pass(timedelta(days=2), duel_id)
    duels.sweep()
    assert api().get("/players/bob/statistics")["mean"] is None
    assert [duel["outcome"] for duel in api().every("/players/bob/duels")] == ["forfeit"]


def test_history_is_paged_newest_first(api, client, alice, bob):
    ids = [finished(alice, bob).id for _ in range(23)]
    assert [duel["id"] for duel in api().every("/players/bob/duels")] == ids[::-1]
    assert client.get("/players/bob/").text.count('class="badge verdict') == 20


def test_the_house_counts_for_scores_but_for_no_leaderboard(api, client, alice):
    duel_id = duels.open_house_duel(alice, 3).id
    alice.opened.update(seed=SEED)
    play(duel_id, alice)
    store_house_run(duel_id, TOP_ROW[:2])
    assert api().get("/players/alice/statistics")["best"] == 170
    assert api().get("/leaderboards") == {
        "rating": [],
        "provisional": [],
        "week": [],
        "all_time": [],
    }
    assert "Strongest computer beaten: Lynx, level 3." in client.get("/players/alice/").text
    assert "Computer 3/5" in client.get(players.house(3).get_absolute_url()).text


def test_the_rating_board_holds_active_people_and_provisional_ones_apart(api, client):
    def ranked(name, rating, days=1, **fields):
        fields = {"deviation": 60, "rated_at": timezone.now() - timedelta(days=days)} | fields
        player = registered(name, rating=rating, **fields)
        Totals.objects.create(player=player, opponents=[*range(5)])

    ranked("second", 1600, days=29), ranked("first", 1700)
    ranked("away", 2000, days=31), ranked("provisional", 2000, deviation=111)
    ranked("rusty", 1900, days=25, deviation=109)
    ranked("robot", 2000, kind=Kind.BOT), ranked("banned", 2000, is_active=False)
    registered("unrated")
    boards = api().get("/leaderboards")
    assert [row["name"] for row in boards["rating"]] == ["first", "second"]
    assert [row["name"] for row in boards["provisional"]] == ["provisional", "rusty"]
    page = client.get("/leaderboards/").text
    assert page.index(">1600<") < page.index("Provisional ratings") < page.index(">2000?<")


def test_best_scores_come_from_rated_duels_of_the_week_and_of_all_time(api, alice, bob, carol):
    old = finished(alice, bob).id
    Totals.objects.update(week=timezone.now().date() - timedelta(days=7))
    new = finished(bob, alice).id
    finished(carol, bob, rated=False)
    finished(registered("robot", kind=Kind.BOT), bob)
    boards = api().get("/leaderboards")
    assert boards["week"] == [{"player": "bob", "score": 170, "duel": new}]
    assert [(row["player"], row["duel"]) for row in boards["all_time"]] == [
        ("alice", old),
        ("bob", new),
    ]


def test_the_week_turns_at_the_sites_midnight(api, client, settings, monkeypatch, alice, bob):
    def at(day, hour):
        monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 1, day, hour, tzinfo=UTC))
        return [row["player"] for row in api().get("/leaderboards")["week"]]

    # Monday the 11th begins there at 05:00 UTC.
    settings.SITE_TIME_ZONE = ZoneInfo("America/New_York")
    at(11, 1), finished(alice, bob)
    assert (at(10, 12), at(11, 4), at(11, 5)) == (["alice"], ["alice"], [])
    assert "(America/New_York)" in client.get("/leaderboards/").text
