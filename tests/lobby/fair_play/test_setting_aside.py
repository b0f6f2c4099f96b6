from datetime import date, timedelta

import pytest
from django.core.management import CommandError

from games import duels, players
from games.core.refusals import Refusal
from games.models import Duel, Player
from games.rounds import standings
from lobby.accounts import changes, export
from lobby.clubs import daily, ladder, seasons
from lobby.daily import days
from lobby.models import Act, Case
from lobby.profiles import standing
from lobby.tables.quick import play_now
from lobby.tournaments import listing
from lobby.tournaments.models import Tournament
from tests.lobby.clubs.conftest import club  # noqa: F401
from tests.lobby.fair_play.support import cheat, fresh, told
from tests.lobby.tournaments.evening import HIGH, LOW, MIDDLE, Evening
from tests.lobby.tournaments.week import Week
from tests.support.bots import TOP_ROW
from tests.support.duels import finished, let_pass, play, seated, table
from tests.support.rounds import played


def test_opponents_get_back_their_net_loss_once(alice, bob, carol):
    Player.objects.filter(pk=bob.pk).update(rating=1900, deviation=200)
    let_pass(timedelta(days=31), finished(alice, bob).id)
    before = fresh(bob).rating
    finished(alice, bob), finished(bob, alice), finished(alice, bob), finished(carol, alice)
    lost, winner = round(before) - round(fresh(bob).rating), fresh(carol).rating
    assert cheat("ALICE") == f"bob gets back {lost}.\nalice is set aside.\n"
    cheat("alice"), cheat("alice", "--lift"), cheat("alice")
    assert (fresh(bob).rating, fresh(carol).rating) == (pytest.approx(before), winner)
    assert (told(bob), told(carol)) == (["refunded"], [])
    assert told(alice) == ["cheating_confirmed", "cleared", "cheating_confirmed"]


def test_a_refund_stops_at_the_best_rating(alice, bob):
    finished(alice, bob)
    assert fresh(bob).rating < 1400
    Player.objects.filter(pk=bob.pk).update(rating=1450)
    cheat("alice")
    assert fresh(bob).rating == 1500


@pytest.mark.parametrize("name", ["nobody", "house"])
def test_the_command_needs_a_player(db, name):
    with pytest.raises(CommandError):
        cheat(players.house(1).name if name == "house" else name)


def test_no_rated_table_and_no_leaderboard(alice, bob, carol):
    old, begun, empty, bobs = finished(alice, bob), seated(alice, carol), table(alice), table(bob)
    cheat("alice")
    alice = fresh(alice)
    for refused in (
        lambda: duels.accept(bobs, alice),
        lambda: duels.open_table(alice, rated=True),
        lambda: duels.invite(bobs, bob, "alice"),
    ):
        with pytest.raises(Refusal) as refusal:
            refused()
        assert refusal.value.message == "alice can play only friendly duels for now."
    assert not (Duel.objects.get(pk=empty).rated or play_now(alice).rated)
    assert not duels.rematch(old.id, bob).rated
    play(begun, alice)
    assert (play(begun, carol, ()).rated, fresh(carol).rating) == (False, 1500)
    assert (standing.best_ratings().provisional, standing.best_scores_ever()) == ([bob], [])
    cheat("alice", "--lift")
    assert standing.best_scores_ever()[0].player == alice


def test_ranks_podiums_ladders_and_champions_close_up(club, olga, alice, bob):  # noqa: F811
    evening = Evening(olga, alice, bob, rounds=1, club=club.slug)
    evening.play({alice: HIGH, bob: LOW})
    round_ = days.today().round
    played(round_, alice, TOP_ROW), played(round_, bob, TOP_ROW[:1])
    current = ladder.of(club, None)
    assert [rung.rank for rung in current] == [1, 2]
    cheat("alice")
    assert [rung.rank for rung in ladder.of(club, None)] == [None, 1]
    Tournament.objects.update(starts_at="2020-02-01T00:00Z")
    span = {"first_day": date(2020, 1, 1), "last_day": date(2020, 3, 1), "zone": "UTC"}
    season = seasons.save(club.slug, olga, None, name="Winter", **span)

    def everywhere():
        lists = [
            [rank for rank, *__ in evening.standings()],
            [listing.places_of(fresh(player))[0].rank for player in (alice, bob)],
            [row.rank for row in standings.page(round_, standings.scores_of(round_))[0]],
            [row.rank for row in daily.today(club, None)],
            [rung.rank for rung in ladder.of(club, season)],
        ]
        return lists, [rung.name for rung in ladder.champions(club, [season])[season.pk]]

    assert everywhere() == ([[None, 1]] * 5, ["bob"])
    cheat("alice", "--lift")
    assert everywhere() == ([[1, 2]] * 5, ["alice"])


def test_provisional_points_are_counted_again(alice, bob):
    week = Week.challenge(alice)
    week.play(alice, LOW), week.play(bob, MIDDLE)
    cheat("alice")
    assert week.standings()[0] == (1, "bob", 1)


def test_the_download_and_the_deletion_cover_a_case(alice):
    cheat("alice")
    data = export.data_of(fresh(alice))["fair_play"]
    assert data["set_aside"] and data["case"]["confirmed"]
    assert [act["kind"] for act in data["acts"]] == ["confirmed"]
    changes.delete(alice)
    assert (Case.objects.count(), Act.objects.count(), fresh(alice).set_aside) == (0, 0, True)
