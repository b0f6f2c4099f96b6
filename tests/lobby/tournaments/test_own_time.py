"""The pace own time: every deal open at once, provisional standings, and the close."""

import random
from datetime import datetime, timedelta

import icalendar
import pytest
from django.utils import timezone

from games import duels, players
from games.models import Duel
from lobby.accounts import bringing, changes
from lobby.clubs import ladder, planning, upkeep
from lobby.clubs.models import Club
from lobby.daily import days
from lobby.tournaments import creating, entering, listing, organising, playing, standings
from lobby.tournaments.models import Tournament
from solitaire_poker import restores
from tests.lobby.clubs.conftest import FRIDAYS
from tests.lobby.tournaments.evening import CARDS_FOR, HIGH, LOW, MIDDLE, unread
from tests.lobby.tournaments.week import Week, tick
from tests.support.duels import begin, registered


@pytest.fixture
def week(olga):
    made = creating.create(olga, "League", rounds=2, pace="own_time")
    return Week(organising.start(made.id, olga))


def test_start_opens_every_round_at_once(api, olga, alice):
    made = api(olga).post("/tournaments", name="League", rounds=3, pace="own_time", open_minutes=90)
    url = f"/tournaments/{made['id']}"
    assert (made["closes_at"], api(alice).post(f"{url}/play")["code"]) == (None, "not_started")
    started = api(olga).post(f"{url}/start")
    assert {started["state"], *(one["state"] for one in started["rounds"])} == {"playing"}
    opens, closes = (datetime.fromisoformat(started[key]) for key in ("starts_at", "closes_at"))
    assert closes - opens == timedelta(minutes=90)
    assert {one["closes_at"] for one in started["rounds"]} == {started["closes_at"]}
    assert api(olga).post(f"{url}/start") == started
    assert api(olga).post(f"{url}/hold")["code"] == "invalid"


def test_play_enters_and_gives_each_deal_in_order(api, week, alice, evening):
    me, rounds = api(alice), [one["id"] for one in api().get(week.url)["rounds"]]
    for round_id in rounds:
        entry = me.post(f"{week.url}/play")
        assert (entry["round"], entry["runs"][0]["state"]) == (round_id, "waiting")
        me.post(f"/duels/{entry['id']}/start")
        assert me.post(f"{week.url}/play")["id"] == me.get(week.url)["my_duel"] == entry["id"]
        me.post(f"/duels/{entry['id']}/finish")
    assert me.post(f"{week.url}/play")["code"] == "run_over"
    assert (me.get(week.url)["entered"], me.get(week.url)["my_duel"]) == (True, None)
    assert me.post(f"{evening.url}/play")["code"] == "invalid"
    assert listing.summoning(alice) == [evening.id]


def test_the_standings_are_over_the_runs_ended_so_far(api, week, alice, bob, carol):
    week.play(alice, LOW)
    running = week.begin(bob, HIGH)
    assert week.standings() == [(1, "alice", 1), (2, "bob", 0)]
    duels.finish(running, bob)
    week.play(carol, LOW)
    assert week.standings() == [(1, "bob", 3), (2, "alice", 1.5), (2, "carol", 1.5)]
    rows = api().get(f"{week.url}/standings")["items"]
    assert [row["scores"] for row in rows] == [[HIGH, None], [LOW, None], [LOW, None]]
    first = api().get(week.url)["rounds"][0]["id"]
    assert [row["rank"] for row in api().get(f"/rounds/{first}/standings")["items"]] == [1, 2, 2]


def test_a_run_that_its_clock_ends_is_counted(week, alice, later):
    week.begin(alice, HIGH)
    later(minutes=6)
    assert week.standings() == [(1, "alice", 1)]


@pytest.mark.parametrize("seed", range(3))
def test_provisional_standings_always_equal_a_recount(week, olga, seed):
    chance, people = random.Random(seed), [registered(f"player{n}") for n in range(5)]
    turns, scores, out = chance.sample(people * 2, 10), {}, set()
    for player in turns:
        if player in out:
            organising.readmit(week.id, olga, player)
            out.remove(player)
        week.play(player, score := chance.choice(sorted(CARDS_FOR)[:3]))
        scores.setdefault(player, []).append(score)
        if chance.random() < 0.3:
            organising.remove(week.id, olga, player)
            out.add(player)
        field = {one.name: own for one, own in scores.items() if one not in out}
        expected = {
            name: sum(
                0.5 + sum((s > o[n]) + (s == o[n]) / 2 for o in field.values() if len(o) > n)
                for n, s in enumerate(own)
            )
            for name, own in field.items()
        }
        assert {row.name: row.points for row in standings.of(week.row)} == expected


def test_a_run_started_before_the_close_is_played_out(api, week, alice, bob, carol, dave, later):
    week.play(alice, LOW)
    unstarted = playing.play(week.id, carol).id
    later(days=7, minutes=-1)
    running = week.begin(bob, HIGH)
    later(minutes=2)
    assert [one["seed"] is None for one in api().get(week.url)["rounds"]] == [True, False]
    for path in f"{week.url}/play", f"{week.url}/enter":
        assert api(dave).post(path)["code"] == "duel_over"
    assert api(carol).post(f"/duels/{unstarted}/start")["code"] == "duel_over"
    assert week.row.state == "playing"
    duels.finish(running, bob)
    tick()
    assert (week.row.state, week.row.ending, week.row.due_at) == ("over", "played", None)
    assert week.standings() == [(1, "bob", 2), (2, "alice", 1), (3, "carol", 0)]
    assert api(carol).get(week.url)["entered"]


def test_an_early_close_leaves_no_entry_to_start(api, week, olga, alice, bob, carol):
    week.play(alice, LOW)
    first, __ = (playing.play(week.id, player).id for player in (bob, carol))
    assert api(alice).post(f"{week.url}/end")["code"] == "forbidden"
    assert api(olga).post(f"{week.url}/end") == api(olga).post(f"{week.url}/end")
    assert api(bob).post(f"/duels/{first}/start")["code"] == "duel_over"
    tick()
    assert (week.row.state, week.row.ending) == ("over", "shortened")
    assert all(one["seed"] for one in api().get(week.url)["rounds"])


def test_cancelling_ends_every_entry(api, week, olga, alice, bob):
    week.begin(alice, LOW)
    playing.play(week.id, bob)
    organising.cancel(week.id, olga)
    tick()
    assert set(Duel.objects.values_list("state", flat=True)) == {"over"}
    assert {(one["state"], bool(one["seed"])) for one in api().get(week.url)["rounds"]} == {
        ("void", True)
    }


def test_a_removed_player_cannot_start_the_entry_that_they_held(api, week, olga, alice, bob):
    theirs = week.play(bob, HIGH)
    held = playing.play(week.id, alice).id
    organising.remove(week.id, olga, alice)
    assert api(alice).post(f"/duels/{held}/start")["code"] == "duel_over"
    assert api(alice).post(f"{week.url}/play")["code"] == "forbidden"
    assert api(alice).get(f"/duels/{theirs}")["runs"][0]["moves"] is None
    organising.readmit(week.id, olga, alice)
    assert playing.play(week.id, alice).round == api().get(f"/duels/{theirs}")["round"]


def test_signing_in_undoes_no_removal(week, olga, alice, bob):
    week.play(guest := players.new_guest(), HIGH, "Al"), week.play(bob, LOW)
    organising.remove(week.id, olga, guest)
    entering.enter(week.id, alice)
    bringing.bring(guest, alice)
    assert week.standings() == [(1, "bob", 1)]


def test_a_second_attempt_that_a_sign_in_ends_passes_nobody(week, alice, bob):
    week.play(alice, LOW), week.play(bob, MIDDLE)
    week.begin(guest := players.new_guest(), HIGH, "Al")
    bringing.bring(guest, alice)
    assert (week.standings(), unread(bob)) == ([(1, "bob", 2), (2, "alice", 1)], [])


def test_provisional_points_follow_a_lifted_ban_and_a_declared_bot(week, alice, bob):
    week.play(alice, HIGH), week.play(bob, LOW)
    changes.ban(bob), changes.unban(bob)
    assert week.standings()[0] == (1, "alice", 2)
    changes.set_bot(bob, True)
    assert week.standings()[0] == (1, "alice", 1)


def test_a_deal_that_was_sealed_in_a_backup_counts_for_no_rank(api, week, alice):
    week.play(alice, HIGH)
    before = api().get(week.url)["rounds"]
    restores.settle(restored=True)
    after = api().get(week.url)["rounds"]
    assert after[1]["commitment"] != before[1]["commitment"]
    assert week.standings() == [(1, "alice", 0)]
    restores.confirm(moved=True)
    assert week.standings() == [(1, "alice", 1)]


def test_a_player_has_one_unread_notice_at_most(week, signed_in, alice, bob, carol, dave, later):
    week.play(alice, MIDDLE), week.play(alice, LOW)
    week.play(bob, LOW)
    assert unread(alice) == []
    week.play(carol, HIGH)
    assert (unread(alice), unread(bob), unread(carol)) == ([], ["passed"], [])
    week.play(dave, HIGH), week.play(dave, HIGH)
    assert (unread(alice), unread(bob), bob.notices.count()) == (["passed"], ["passed"], 1)
    signed_in(alice).get(week.page)
    later(days=5, hours=23)
    assert (unread(alice), unread(bob)) == ([], ["passed"])
    later(hours=2)
    later(hours=2)
    assert (unread(alice), unread(bob), bob.notices.count()) == ([], ["closing"], 2)
    later(days=1)
    assert {(*unread(player),) for player in (alice, bob, carol, dave)} == {("result",)}


def test_a_weekly_league_feeds_the_ladder_the_calendar_and_the_csv(
    api, client, chess_club, olga, alice, bob, dave, later
):
    terms = FRIDAYS | {"pace": "own_time", "rounds": 5, "weekday": 0}
    plan = planning.save(chess_club, olga, None, **terms)
    week = Week(plan.tournaments.get())
    entering.enter(week.id, bob)
    feed = icalendar.Calendar.from_ical(client.get(f"/clubs/{chess_club}/calendar.ics").content)
    assert {event.duration for event in feed.events} == {timedelta(days=7)}
    opens = week.row.starts_at
    later(seconds=(opens - timezone.now()).total_seconds())
    upkeep.reconcile()
    assert (week.row.closes_at, unread(bob)) == (opens + timedelta(days=7), ["open", "new"])
    assert plan.tournaments.filter(state="upcoming").count() == 1
    assert api(dave).post(f"{week.url}/play")["code"] == "forbidden"
    week.play(alice, HIGH), week.play(bob, LOW), week.play(bob, LOW), week.play(bob, LOW)
    assert ladder.of(Club.objects.get(), None) == []
    later(days=7)
    rungs = ladder.of(Club.objects.get(), None)
    assert [(rung.player, rung.points) for rung in rungs] == [("bob", 3), ("alice", 2)]
    assert f"bob,3,{3 * LOW}," in client.get(f"/api/v1{week.url}/standings.csv").text


def test_a_league_whose_start_the_site_was_down_for_keeps_its_close(
    chess_club, olga, later, monkeypatch
):
    planning.save(chess_club, olga, None, **FRIDAYS | {"pace": "own_time"})
    opens = Tournament.objects.get().starts_at
    monkeypatch.setattr(timezone, "now", lambda: opens + timedelta(days=1))
    upkeep.call_off_missed()
    later(seconds=1), later(seconds=15)
    league = Tournament.objects.get()
    assert (league.state, league.closes_at) == ("playing", opens + timedelta(days=7))


def test_the_form_says_that_it_relies_on_trust(signed_in, olga):
    assert "relies on trust" in signed_in(olga).get("/tournaments/new/").text
    form = {"name": "League", "rounds": 5, "pace": "own_time", "open_minutes": 1440}
    page = signed_in(olga).post("/tournaments/new/", form, follow=True).text
    assert ("Start the tournament" in page, Tournament.objects.get().open_minutes) == (True, 1440)


def test_a_clubs_page_shows_todays_deal_among_its_members(client, chess_club, alice, bob, dave):
    for player in alice, dave, bob:
        begin(duel_id := days.enter(player).id, player)
        if player != bob:
            duels.finish(duel_id, player)
    shown = client.get(f"/clubs/{chess_club}/").context["daily_scores"]
    assert [(row.rank, row.name) for row in shown] == [(1, "alice")]
