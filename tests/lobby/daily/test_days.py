"""The site's calendar, streaks, and what the routes and pages say of a day."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.test import Client
from django.utils import translation

from games import players, rules
from games.models import Round
from lobby.daily import days, sharing
from lobby.daily.templatetags.daily import nth
from tests.support.bots import PASSWORD, TOP_ROW
from tests.support.cluster import Cluster, sql
from tests.support.duels import SEED, begin, play


@pytest.fixture(autouse=True)
def in_paris(settings):
    settings.SITE_TIME_ZONE = ZoneInfo("Europe/Paris")


def play_today(player, cells=TOP_ROW):
    Round.objects.filter(pk=days.today().round_id).update(seed=SEED)
    return play(days.enter(player).id, player, cells).id


@pytest.mark.parametrize(
    ("zone", "day", "opens", "hours"),
    [
        ("Europe/Paris", "2027-03-28", "2027-03-27T23:00Z", 23),
        ("Europe/Paris", "2027-10-31", "2027-10-30T22:00Z", 25),
        pytest.param("America/Havana", "2026-03-08", "2026-03-08T05:00Z", 23, id="no midnight"),
        ("Pacific/Kiritimati", "2027-01-01", "2026-12-31T10:00Z", 24),
    ],
)
def test_a_day_runs_from_midnight_to_midnight(clock, settings, zone, day, opens, hours):
    settings.SITE_TIME_ZONE, opens = ZoneInfo(zone), datetime.fromisoformat(opens)
    clock.set(opens - timedelta(seconds=1))
    assert days.closing_time(days.today()) == opens
    clock.set(opens)
    assert (str(days.today()), days.closing_time(days.today())) == (
        day,
        opens + timedelta(hours=hours),
    )


def test_a_run_across_midnight_counts_for_its_own_day(clock, api, alice):
    clock.set("2027-01-05T22:58Z")
    begin(entry := days.enter(alice).id, alice)
    clock.set("2027-01-05T23:01Z")
    today, yesterday = api(alice).get("/daily"), api(alice).get("/daily/2027-01-05")
    assert (today["date"], today["my_duel"], today["streak"]) == ("2027-01-06", None, 1)
    assert (yesterday["my_duel"], yesterday["seed"]) == (entry, None)
    assert api(alice).post("/daily/enter")["id"] != entry
    play(entry, alice)
    yesterday = api().get("/daily/2027-01-05")
    assert rules.commitment(yesterday["seed"]) == yesterday["commitment"] != today["commitment"]
    assert (yesterday["players"], api().get("/daily")["players"]) == (1, 0)


def test_a_streak_stands_until_a_whole_day_is_missed_and_through_signing_up(clock, api):
    player, streaks = players.new_guest(), []
    clock.set("2027-03-26T11:00Z")
    for cells in (TOP_ROW, ["c3"], "signs up", TOP_ROW, [], TOP_ROW):
        if cells == "signs up":
            player, cells = players.sign_up("Hélène", PASSWORD, player), ["a1"]
        before = api(player).get("/daily")["streak"]
        play_today(player, cells)
        streaks.append((before, api(player).get("/daily")["streak"]))
        clock.advance(days=1)
    assert streaks == [(0, 1), (1, 2), (2, 3), (3, 4), (4, 4), (0, 1)]


def test_days_of_downtime_leave_no_hole(clock, api, client):
    clock.set("2027-01-05T12:00Z")
    days.today()
    clock.advance(days=4)
    missed = api().get("/daily/2027-01-07")
    assert (len(missed["seed"]), missed["players"]) == (64, 0)
    assert api().get("/daily/2027-01-07") == missed
    assert f"seed={missed['seed']}" in client.get("/daily/2027-01-07/").text
    for text in ("2027-01-04", "2027-01-10", "2027-02-30", "20270107", "today", "٢٠٢٧-01-07"):
        assert api().get(f"/daily/{text}")["code"] == "not_found"
        assert client.get(f"/daily/{text}/").status_code == 404


def test_moving_the_sites_zone_west_leaves_a_day_open(clock, settings, alice):
    clock.set("2027-01-05T12:00Z")
    days.today()
    clock.set("2027-01-05T23:30Z")
    settings.SITE_TIME_ZONE = ZoneInfo("America/Montreal")
    assert days.enter(alice).round == days.find("2027-01-06").round_id


@pytest.mark.storage
def test_two_processes_open_one_day_and_a_double_press_makes_one_entry(tmp_path):
    with Cluster(tmp_path, 2) as cluster, ThreadPoolExecutor(8) as threads:
        guests = [cluster.sites[0].guest() for __ in range(4)]
        presses = [guest.on(site) for guest in guests for site in cluster.sites]
        made = list(threads.map(lambda guest: guest.post("/daily/enter"), presses))
        assert (len({d["round"] for d in made}), len({d["id"] for d in made})) == (1, 4)
        assert sql(cluster.sites[0], "SELECT count(*) FROM games_round") == [(1,)]


def test_entries_stay_out_of_the_lists_of_duels(clock, api, alice, bob):
    play_today(alice), begin(days.enter(bob).id, bob)
    for path in ("/tables", "/playing", "/results", "/players/alice/duels"):
        assert api(alice).get(path)["items"] == []
    assert api().get("/players/alice/statistics")["runs"] == 0


def test_the_next_day_compares_mine_with_the_winners(clock, signed_in, alice, bob, carol):
    clock.set("2027-01-05T12:00Z")
    best, __, mine = play_today(alice), play_today(bob, TOP_ROW[:40]), play_today(carol, ["a1"])
    browser, day = signed_in(carol), "/daily/2027-01-05/"
    assert "against=" not in browser.get("/daily/").text
    clock.advance(days=1)
    assert f"/duels/{mine}/?against={best}" in browser.get("/daily/").text
    assert browser.get(f"{day}compare/?run={best}&run={mine}").url.endswith(f"?against={mine}")
    for query in ("", f"run={best}", f"run={best}&run={best}", f"run={best}&run=00000000"):
        assert browser.get(f"{day}compare/?{query}").url == day
    assert "come 1st of 4" in browser.get(f"{day}rank/?score=170").text
    assert "come 3rd of 4" in browser.get(f"{day}rank/?score=0").text
    assert browser.get(f"{day}rank/?score=-1").status_code == 400
    assert {Client().get(f"{day}?month={m}").status_code for m in ("2027-13", "0000-01")} == {200}


def test_the_line_to_share_has_a_shape_and_no_card(db):
    run = rules.Run(tuple(rules.deal(SEED))).play(TOP_ROW)
    line = sharing.line(days.Day(date=date(2027, 1, 5)), run, "https://example.org/daily/")
    assert line.startswith(f"Solitaire Poker · 5 January 2027 · 170 points {sharing.shape(run)} ")
    earned = [sum(move.points for move in run.placements[n : n + 5]) for n in range(0, 50, 5)]
    bars = [sharing.BARS.index(bar) for bar in sharing.shape(run)]
    assert [bar for __, bar in sorted(zip(earned, bars, strict=True))] == sorted(bars)
    assert [bar == 0 for bar in bars] == [points == 0 for points in earned]


def test_a_rank_is_written_as_each_language_does():
    ranks = 1, 2, 3, 4, 11, 12, 21, 103, 113
    assert " ".join(map(nth, ranks)) == "1st 2nd 3rd 4th 11th 12th 21st 103rd 113th"
    with translation.override("fr"):
        assert " ".join(map(nth, ranks)) == "1er 2e 3e 4e 11e 12e 21e 103e 113e"
