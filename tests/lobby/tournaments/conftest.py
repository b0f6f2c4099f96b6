from datetime import timedelta

import pytest

from lobby.clubs import founding, members
from tests.lobby.tournaments.evening import Evening
from tests.lobby.tournaments.week import move_clock
from tests.support.duels import registered


@pytest.fixture
def dave(db):
    return registered("dave")


@pytest.fixture
def olga(db):
    """The organiser, who does not play."""
    return registered("olga")


@pytest.fixture
def evening(olga, alice, bob, carol):
    return Evening(olga, alice, bob, carol, rounds=3)


@pytest.fixture
def chess_club(olga, alice, bob):
    """Olga and Alice organise it, and Bob is a member."""
    club = founding.found(olga, "Chess", open=True)
    for player in alice, bob:
        members.join(club.slug, player, "", "")
    return members.promote(club.slug, olga, alice).slug


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on: `later(days=3)`."""
    return lambda **time: move_clock(monkeypatch, timedelta(**time))
