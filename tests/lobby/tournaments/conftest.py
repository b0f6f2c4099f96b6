import pytest

from lobby.tournaments import clubs
from tests.lobby.tournaments.evening import Evening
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
def chess_club(monkeypatch, olga, alice, bob):
    """Olga and Alice organise it, and Bob is a member."""

    class Directory:
        def name_of(self, slug):
            return "Chess club" if slug == "chess" else None

        def is_member(self, slug, player):
            return player in (olga, alice, bob)

        def is_organiser(self, slug, player):
            return player in (olga, alice)

    monkeypatch.setattr(clubs, "directory", Directory())
    return "chess"
