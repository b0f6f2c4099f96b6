"""My progress counts every ended run of mine, and my public profile only what is revealed."""

import random
import re
from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from games import duels, players
from games.models import Debrief, Duel, Run
from lobby.profiles import score_chart
from lobby.profiles.progress import Score, trend
from tests.support.duels import SEED, begin, finished, let_pass, play, table


def text(page):
    return " ".join(strip_tags(page.text).split())


@pytest.mark.storage
def test_every_kind_of_ended_run_counts(api, signed_in, bob):
    me = players.new_guest()
    play(expired := table(me), me)
    let_pass(timedelta(days=8), expired)
    duels.sweep()
    won = finished(me, bob).id
    finished(bob, me, rated=False)  # No card placed.
    play(house := duels.open_house_duel(me, 2).id, me, ["a1"])
    play(entry := api(me).post("/daily/enter")["id"], me, ["a1"])
    play(sealed := table(me), me)
    begin(table(me), me)
    Run.objects.filter(duel=sealed).update(score=820, doubles=3, quadruples=1)

    progress = api(me).get("/me/progress")
    assert (progress["runs"], progress["best"], progress["form"]) == (5, 820, 232)
    assert [(item["duel"], item["score"]) for item in progress["items"]] == [
        (sealed, 820),
        (entry, 0),
        (house, 0),
        (won, 170),
        (expired, 170),
    ]
    page = signed_in(me).get("/progress/")
    for words in "820 Waits for an opponent", "0 Daily deal", "0 Panda", "170 No opponent came":
        assert words in text(page)
    assert "You play like Panda. Lynx is 268 points away." in text(page)
    assert "×2 3 0.60 ×3 0 0.00 ×4 1 0.20" in text(page)
    assert page.text.count("<circle cx") == 5
    assert "820" not in text(signed_in(bob).get(me.get_absolute_url()))
    assert api(bob).get(f"/players/{me.name}/statistics")["best"] == 170


@pytest.mark.storage
def test_the_form_is_the_mean_of_the_last_twenty_and_runs_are_paged(api, alice):
    for n in range(22):
        play(duel_id := table(alice), alice, ["a1"])
        Run.objects.filter(duel=duel_id).update(score=10 * n)
    assert api(alice).get("/me/progress")["form"] == 115
    assert [run["score"] for run in api(alice).every("/me/progress")] == [*range(210, -1, -10)]


def test_with_no_run_the_page_offers_one(api, client, signed_in, alice):
    for viewer in client, signed_in(alice):
        assert "Your first run starts the chart" in viewer.get("/progress/").text
    empty = {"runs": 0, "best": None, "form": None, "strength": None, "items": [], "next": None}
    assert api(alice).get("/me/progress") == empty
    assert api().get("/me/progress")["code"] == "unauthorized"


def career(player, *runs):
    """Each run is a score, its luck, and the kind and loss of each of its costly moves."""
    for score, luck, faults in runs:
        play(duel_id := table(player), player, ["a1"])
        Run.objects.filter(duel=duel_id).update(score=score, luck=luck, placed=50)
        Debrief.objects.create(run=Run.objects.get(duel=duel_id), moves=[], faults=faults)


def test_strength_leaves_luck_out_and_names_the_nearest_level(api, signed_in, alice):
    career(alice, (700, 230, []), (280, -210, []))
    strength = api(alice).get("/me/progress")["strength"]
    assert strength["low"] < strength["value"] == 480 < strength["high"]
    page = text(signed_in(alice).get("/progress/"))
    assert "You play like Lynx. Jaguar is 270 points away." in page
    assert f"very likely from {strength['low']} to {strength['high']}" in page
    assert "luck +230" in page
    assert "costliest habit" not in page


def test_a_steady_player_is_seldom_told_of_a_change_and_a_better_one_is():
    def ways(gain):
        careers = (
            [chance.gauss(600 + gain * (n >= 40), 130) for n in range(60)] for _ in range(500)
        )
        return [trend(worths).way for worths in careers]

    chance = random.Random(0)
    assert ways(0).count(0) > 490
    assert ways(200).count(1) > 490
    assert trend([100] * 4 + [900] * 5) is None


def test_one_page_shows_my_habit_and_its_course_to_me_alone(signed_in, client, alice, bob):
    early = (300, 0, [["join", 30]] * 7 + [["close", 90], ["preference", 900]])
    career(alice, *[early] * 6, *[(700, 0, [["join", 30]])] * 6)
    mine = signed_in(alice)
    for path in "/progress/", "/players/alice/":
        page = mine.get(path)
        assert "You have improved: about 700 in your last 6 runs, against 300 before." in text(page)
        assert (
            "Not putting cards of one rank together 48 times in your last 12 runs. "
            "It is getting rarer: 1.0 a run lately, against 7.0 before." in text(page)
        )
        assert 'href="/puzzles/themes/ranks/"' in page.text
        assert re.findall("data-(runs|history|mean|strength)", page.text) == ["strength", "runs"]
    for other in client, signed_in(bob):
        page = other.get("/players/alice/")
        assert re.findall("data-(runs|history|mean|strength)", page.text) == ["mean", "history"]
        assert not re.search("habit|improved|700|luck", text(page))


def test_my_list_also_has_the_duels_decided_with_no_card_of_mine(signed_in, alice, bob):
    finished(bob, alice)
    assert re.search("0 bob .*Loss", text(signed_in(alice).get("/progress/")))


def test_the_chart_draws_scores_form_and_levels_on_one_scale():
    chart = score_chart.draw([Score(points, 0, None) for points in [0] * 19 + [300] * 99 + [2000]])
    panda = float(chart.levels[1][1])
    heights = [float(point.split(",")[1]) for point in chart.line.split()]
    assert len(chart.dots) == len(heights) == 100
    assert float(chart.dots[0].y) == heights[19] == panda
    assert heights[0] > panda > heights[-1] > float(chart.dots[-1].y) > 0


def test_a_profiles_tallies_agree_with_its_history(client, alice, bob):
    finished(alice, bob)
    for level in (1, 2):
        duel_id = duels.open_house_duel(alice, level).id
        Duel.objects.filter(pk=duel_id).update(seed=SEED)
        play(duel_id, alice, ["a1"])
        duels.store_house_run(duel_id, ["a1", "b1", "c1", "d1", "e1"] * 10)
    page = client.get("/players/alice/")
    assert "People 1 0 0 Computer 0 2 0" in text(page)
    assert re.findall(r"(Win|Loss) (\w+) ", text(page))[-3:] == [
        ("Loss", "Panda"),
        ("Loss", "Koala"),
        ("Win", "bob"),
    ]


def test_cards_that_the_server_placed_make_no_run_and_no_habit(api, signed_in, alice):
    career(alice, (400, 0, [["join", 30]] * 2), (100, 0, []))
    absence = Run.objects.filter(score=100)
    absence.update(missed=2**50 - 1)
    over = {"state": "over", "outcome": "void", "ended_at": absence.get().ended_at}
    Duel.objects.filter(runs__in=absence).update(**over)
    assert api(alice).get("/me/progress")["strength"]["value"] == 400
    assert "2 times in your last run." in text(signed_in(alice).get("/progress/"))
