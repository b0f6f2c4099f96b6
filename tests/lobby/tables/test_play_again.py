"""One tap leads to the next deal, whatever the last run was and whatever the player holds."""

import pytest

from games import duels
from games.duels import seating
from games.models import Duel, Run
from tests.support.duels import play, seated, table


@pytest.fixture
def again(signed_in, alice):
    def again(duel_id):
        page = signed_in(alice).post("/duels/again/", {"duel": duel_id}, follow=True)
        return Duel.objects.get(pk=page.request["PATH_INFO"].split("/")[2]), page.text

    return again


def test_after_the_house_it_is_the_same_level_and_two_taps_open_one(again, alice):
    play(last := duels.open_house_duel(alice, 3).id, alice, ())
    duel, __ = again(last)
    assert (duel.house, again(last)[0]) == (3, duel)
    assert duel.id != last


def test_after_any_other_run_it_is_play_now(again, alice, bob):
    play(last := table(alice), alice)
    waiting = table(bob)
    assert again(last)[0].id == waiting


def test_at_the_limit_of_tables_it_is_the_house_at_my_level(again, alice, monkeypatch):
    monkeypatch.setattr(seating, "MAX_OPEN_TABLES", 1)
    play(last := table(alice), alice)
    Run.objects.update(score=520)
    duel, page = again(last)
    assert duel.house == 3
    assert "play Lynx, the computer at your level" in page


def test_at_the_limit_of_seats_it_is_one_of_them(again, alice, bob):
    play(last := table(alice), alice)
    held = [seated(alice, bob) for _ in range(4)], duels.open_house_duel(alice, 1).id
    duel, page = again(last)
    assert duel.id == held[1]
    assert "You hold 5 seats" in page


@pytest.mark.parametrize("duel_id", ["nothing", "aaaaaaaa"])
def test_an_unknown_duel_is_refused(signed_in, alice, duel_id):
    assert signed_in(alice).post("/duels/again/", {"duel": duel_id}).url == "/"
    assert not Duel.objects.exists()
