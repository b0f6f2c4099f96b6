"""From its creation to its end, through the API."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import players, rules
from games.models import Duel, Round, Uptime
from lobby.accounts import changes
from lobby.tournaments import clock, entering, schedule
from tests.lobby.tournaments.evening import HIGH, LOW, Evening
from tests.support.duels import let_pass


def states(tournament):
    return [(round_["number"], round_["state"]) for round_ in tournament["rounds"]]


@pytest.mark.storage
def test_a_tournament_from_its_creation_to_its_end(api, evening, olga, alice, bob):
    made = api(olga).get(evening.url)
    assert (made["state"], made["players"], made["entered"]) == ("upcoming", 3, False)
    assert states(made) == [(1, "upcoming"), (2, "upcoming"), (3, "upcoming")]
    assert len({round_["commitment"] for round_ in made["rounds"]}) == 3

    started = api(olga).post(f"{evening.url}/start")
    assert api(olga).post(f"{evening.url}/start") == started
    clock.advance_due()
    assert not Duel.objects.exists()
    assert [notice.kind for notice in alice.notices.all()] == ["tournament_soon"]

    evening.deal()
    playing = api(alice).get(evening.url)
    entry = api(alice).get(f"/duels/{playing['my_duel']}")
    assert (entry["round"], entry["runs"][0]["state"]) == (playing["rounds"][0]["id"], "playing")
    assert [round_["seed"] for round_ in playing["rounds"]] == [None] * 3
    evening.finish(alice, HIGH)
    evening.close()
    first, *others = api(alice).get(evening.url)["rounds"]
    assert rules.commitment(first["seed"]) == first["commitment"]
    assert [round_["seed"] for round_ in others] == [None] * 2

    evening.play({bob: LOW})
    evening.play({alice: LOW})
    over = api(alice).get(evening.url)
    assert (over["state"], over["ending"], over["my_duel"]) == ("over", "played", None)
    assert api(bob).post(f"{evening.url}/enter")["id"] == evening.id
    assert api(olga).post(f"{evening.url}/enter")["code"] == "duel_over"
    assert api(olga).post(f"{evening.url}/cancel")["code"] == "duel_over"
    assert [one["id"] for one in api().every("/tournaments")] == [evening.id]
    assert api(alice).get("/me/data")["tournaments"]["entered"][0]["total"] == HIGH + LOW
    assert not alice.notices.filter(read=False).exists()


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"name": " "}, "name"),
        ({"name": "x" * 61}, "name"),
        ({"name": "a\u202eb"}, "name"),
        ({"rounds": 0}, "1 to 20"),
        ({"rounds": 21}, "1 to 20"),
        ({"pause_seconds": 4}, "pause"),
        ({"pause_seconds": 10**30}, "pause"),
        ({"starts_at": "2020-01-01T20:00:00Z"}, "passed"),
        ({"starts_at": "9999-01-01T20:00:00Z"}, "year"),
        ({"starts_at": "2030-01-01T20:00"}, "zone"),
        ({"starts_at": "0001-01-01T00:00+10:00"}, "zone"),
        ({"pace": "gallop"}, "together"),
        ({"members_only": True}, "club"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(api, olga, terms, cause):
    refusal = api(olga).post("/tournaments", **{"name": "Friday"} | terms)
    assert refusal["code"] == "invalid"
    assert cause in refusal["message"]


def test_only_organisers_organise(api, evening, alice):
    assert api(players.new_guest()).post("/tournaments", name="x")["code"] == "registered_only"
    for verb in ("start", "cancel", "hold", "resume", "end", "remove", "readmit"):
        assert api(alice).post(f"{evening.url}/{verb}", player="bob")["code"] == "forbidden"


def test_a_clubs_tournament(api, chess_club, olga, alice, bob, carol):
    assert api(olga).post("/tournaments", name="x", club="none")["code"] == "not_found"
    assert api(bob).post("/tournaments", name="x", club=chess_club)["code"] == "forbidden"
    closed = Evening(olga, bob, club=chess_club)
    assert api(carol).post(f"{closed.url}/enter")["code"] == "forbidden"
    assert api(alice).post(f"{closed.url}/cancel")["state"] == "cancelled"
    opened = Evening(olga, club=chess_club, members_only=False)
    assert api(carol).post(f"{opened.url}/enter")["entered"]


def test_a_set_time_is_announced_and_then_kept(olga, alice, bob):
    evening = Evening(olga, alice, bob, starts_at=timezone.now() + timedelta(hours=1))
    assert clock.advance_due() == evening.row.starts_at - schedule.SOON
    assert not alice.notices.exists()
    soon = Evening(olga, alice, bob, starts_at=timezone.now() + timedelta(minutes=1))
    clock.advance_due()
    assert clock.advance_due() == soon.row.starts_at
    assert [notice.link for notice in alice.notices.all()] == [f"{soon.url}/"]
    soon.wait()
    assert (soon.row.state, Duel.objects.count()) == ("playing", 2)


def test_a_start_missed_in_an_outage_waits_for_pages_to_come_back(api, evening, olga):
    api(olga).post(f"{evening.url}/start")
    evening.wait(late=timedelta(minutes=3))
    assert not Duel.objects.exists()
    assert evening.row.due_at > timezone.now()


def test_it_ends_with_too_few_players_or_with_nobody_left(api, evening, olga, alice, bob):
    lonely = Evening(olga, alice)
    lonely.deal()
    assert (lonely.row.state, lonely.row.ending) == ("cancelled", "too_few")
    evening.play({alice: LOW})
    evening.play({})
    assert api().get(evening.url)["players"] == 1
    api(alice).post(f"{evening.url}/withdraw")
    evening.wait()
    assert (evening.row.state, evening.row.ending) == ("over", "nobody_left")
    assert evening.standings()[0] == (1, alice.name, 1)


def test_one_that_is_never_started_is_given_up(evening):
    evening.wait()
    assert (evening.row.state, evening.row.ending) == ("cancelled", "abandoned")


def test_only_two_absences_in_a_row_withdraw_a_player(api, olga, alice, bob):
    evening = Evening(olga, alice, bob, rounds=6)
    for scores in ({}, {bob: LOW}, {}):
        evening.play({alice: HIGH} | scores)
    assert api(bob).get(evening.url)["entered"]
    evening.play({alice: HIGH})
    assert not api(bob).get(evening.url)["entered"]
    assert api(bob).post(f"{evening.url}/enter")["players"] == 2
    evening.play({alice: HIGH})
    assert api(bob).get(evening.url)["entered"]


def test_entering_and_withdrawing_count_from_the_next_round(api, evening, alice, dave):
    evening.deal()
    late = api(dave).post(f"{evening.url}/enter")
    assert late == api(dave).post(f"{evening.url}/enter")
    assert (late["players"], late["my_duel"]) == (4, None)
    assert api(alice).post(f"{evening.url}/withdraw")["my_duel"]
    evening.finish(alice, HIGH)
    evening.close()
    evening.play({dave: LOW})
    scores = {row["player"]: row["scores"] for row in api().every(f"{evening.url}/standings")}
    assert (scores[alice.name], scores[dave.name]) == ([HIGH, None], [None, LOW])


def test_the_field_is_bounded(api, evening, dave, monkeypatch):
    monkeypatch.setattr("lobby.tournaments.paces.base.Pace.largest_field", 3)
    assert api(dave).post(f"{evening.url}/enter")["code"] == "limit_reached"


def test_a_guests_name_passes_for_nobody_elses(api, evening, alice):
    marie, other = api(players.new_guest()), api(players.new_guest())
    assert marie.post(f"{evening.url}/enter", name=" Marie  L ")["entered"]
    for name in ("ÀLICE", "al ice", "marie-l", "аlice"):
        assert other.post(f"{evening.url}/enter", name=name)["code"] == "name_taken"
    for name in ("<b>", "house-dragon", "."):
        assert other.post(f"{evening.url}/enter", name=name)["code"] == "invalid"
    api(alice).post(f"{evening.url}/enter", name="Queen")
    names = [(row["name"], row["kind"]) for row in other.every(f"{evening.url}/standings")]
    assert (names[0], names[3:]) == ((alice.name, "registered"), [("Marie L", "guest")])


def test_a_held_round_waits_until_it_is_resumed(api, evening, olga, alice):
    evening.deal()
    api(olga).post(f"{evening.url}/hold")
    evening.close()
    assert api().get(evening.url)["rounds"][1]["starts_at"] is None
    assert evening.row.due_at > timezone.now() + timedelta(hours=23)
    assert api(olga).post(f"{evening.url}/resume")["rounds"][1]["starts_at"]
    evening.wait()
    assert api(alice).get(evening.url)["my_duel"]


def test_ending_after_this_round_counts_it(api, evening, olga, alice):
    assert api(olga).post(f"{evening.url}/end")["code"] == "not_started"
    evening.deal()
    assert api(olga).post(f"{evening.url}/end")["state"] == "playing"
    evening.finish(alice, LOW)
    evening.close()
    over = api().get(evening.url)
    assert (over["state"], over["ending"], states(over)) == ("over", "shortened", [(1, "over")])


@pytest.mark.storage
def test_cancelling_ends_every_run_and_scores_none(api, evening, olga, alice):
    evening.deal()
    evening.place(alice, 20)
    cancelled = api(olga).post(f"{evening.url}/cancel")
    assert (cancelled["state"], states(cancelled)) == ("cancelled", [(1, "void")])
    assert not Duel.objects.filter(state="playing").exists()
    evening.close()
    assert {points for __, __, points in evening.standings()} == {0}


def test_a_removed_player_holds_nobody_up_and_stays_out(api, evening, olga, alice, bob, carol):
    evening.play({alice: HIGH, bob: LOW})
    evening.deal()
    evening.place(alice, 9)
    evening.place(carol, 7)
    api(olga).post(f"{evening.url}/remove", player=bob.name)
    live = api().get(f"/rounds/{evening.round_id}/live")
    assert (live["frontier"], live["slowest"], len(live["runs"])) == (7, [carol.name], 2)
    assert api(bob).post(f"{evening.url}/enter")["code"] == "forbidden"
    assert evening.standings() == [(1, alice.name, 2), (2, carol.name, 0)]
    api(olga).post(f"{evening.url}/readmit", player=bob.name)
    assert api(bob).post(f"{evening.url}/enter")["entered"]
    assert evening.standings()[1] == (2, bob.name, 1)


def test_a_void_round_is_played_again_and_is_nobodys_absence(api, evening, alice, bob):
    for __ in range(2):
        evening.deal()
        evening.finish(alice, HIGH)
        Round.objects.filter(pk=evening.round_id).update(void=True)
        evening.close()
    evening.play({bob: LOW})
    shown = api().get(evening.url)
    assert states(shown)[:4] == [(1, "void"), (1, "void"), (1, "over"), (2, "upcoming")]
    assert (shown["players"], evening.standings()[0]) == (3, (1, bob.name, 1))


def test_a_banned_organisers_tournament_goes_on_only_if_it_has_started(evening, olga, alice):
    waiting = Evening(olga, alice)
    evening.deal()
    changes.ban(olga)
    assert (evening.row.state, waiting.row.state) == ("playing", "cancelled")


def test_one_tournament_that_cannot_go_on_stops_no_other(api, evening, olga, alice, bob, caplog):
    broken = Evening(olga, alice, bob)
    broken.row.rounds.all().delete()
    broken.wait()
    evening.deal()
    assert "could not go on" in caplog.text
    assert api(alice).get(evening.url)["my_duel"]


@pytest.mark.parametrize(("seconds_down", "state"), [(20, "over"), (40, "void")])
def test_an_outage_of_over_30_seconds_spoils_the_round(api, evening, alice, seconds_down, state):
    evening.deal()
    now = timezone.now()
    for entry in Duel.objects.all():
        let_pass(timedelta(seconds=50), entry.id)
    Uptime.objects.create(since=now - timedelta(hours=1), until=now - timedelta(seconds=45))
    Uptime.objects.create(since=now - timedelta(seconds=45 - seconds_down), until=now)
    evening.finish(alice, LOW)
    evening.close()
    assert api().get(evening.url)["rounds"][0]["state"] == state


def test_someone_who_came_too_late_to_play_has_no_place(olga, alice, bob, carol):
    evening = Evening(olga, alice, bob, rounds=1)
    evening.deal()
    entering.enter(evening.id, carol)
    evening.close()
    assert [name for __, name, __ in evening.standings()] == [alice.name, bob.name]
