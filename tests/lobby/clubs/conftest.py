from datetime import datetime, time

import pytest
from django.utils import timezone

from lobby.clubs import founding, members, planning
from tests.support.duels import registered

FRIDAYS = {
    "name": "Friday night",
    "weekday": 4,
    "time": time(20, 30),
    "zone": "Europe/Paris",
    "rounds": 1,
    "pause_seconds": 30,
    "members_only": True,
}


@pytest.fixture
def olga(db):
    return registered("olga")


@pytest.fixture
def club(olga, alice, bob):
    """Olga founded it. Alice joined, then Bob."""
    club = founding.found(olga, "Les Carrés")
    for player in alice, bob:
        members.join(club.slug, player, club.code, "")
    return club


@pytest.fixture
def at(monkeypatch):
    """Stops the clock: `at("2030-03-25 12:00")`, in UTC."""

    def at(text):
        moment = datetime.fromisoformat(f"{text}+00:00")
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return at


@pytest.fixture
def fridays(at, club, olga):
    """Made on the Monday before summer time begins."""
    at("2030-03-25 12:00")
    return planning.save(club.slug, olga, None, **FRIDAYS)
