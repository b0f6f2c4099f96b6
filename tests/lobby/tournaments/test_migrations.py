"""Tournaments stored with a club's slug and a plan's key keep their club and their date."""

from datetime import date, time

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games import players
from games.models import Round
from lobby.tournaments.models import Tournament

RELEASED = [("tournaments", "0001_initial"), ("clubs", "0001_initial")]


@pytest.mark.storage
@pytest.mark.django_db(transaction=True)
def test_stored_tournaments_keep_their_club_their_date_and_their_pace(olga):
    deals = [Round.objects.create(seconds=300) for __ in range(3)]
    guest = players.new_guest()
    try:
        (executor := MigrationExecutor(connection)).migrate(RELEASED)
        old = executor.loader.project_state(RELEASED).apps.get_model
        clubs, plans = old("clubs", "Club").objects, old("clubs", "Plan").objects
        weekly = {"weekday": 4, "time": time(20), "zone": "UTC", "rounds": 5, "pause_seconds": 9}
        for pk, slug in (1, "aces"), (11, "aces-2"):
            plans.create(pk=pk, club=clubs.create(slug=slug), **weekly)
        for name, club, once in [
            ("alone", "", None),
            ("by hand", "aces", None),
            ("plan 1", "aces", "plan-1-2030-03-29"),
            ("plan 11", "aces-2", "plan-11-2030-03-29"),
            ("stopped plan", "aces", "plan-2-2030-03-29"),
        ]:
            old("tournaments", "Tournament").objects.create(
                name=name, club=club, once=once, creator_id=olga.pk, round_count=5, pause_seconds=9
            )
        ended = old("tournaments", "Tournament").objects.filter(name="alone")
        ended.update(state="over", ending="shortened")
        for number, state in (1, "void"), (1, "over"), (2, "over"):
            ended.get().rounds.create(round_id=deals.pop().pk, number=number, state=state)
        clubs.get(slug="aces").memberships.create(player_id=guest.pk)
        for name, alias in ("by hand", "Zoe"), ("plan 1", "Zoé"), ("plan 11", "Elsewhere"):
            played = old("tournaments", "Tournament").objects.get(name=name)
            played.entrants.create(player_id=guest.pk, alias=alias)
    finally:
        call_command("migrate", verbosity=0)
    assert guest.memberships.get().name == "Zoé"
    stored = Tournament.objects.order_by("name")
    assert list(stored.values_list("name", "club__slug", "plan", "day")) == [
        ("alone", None, None, None),
        ("by hand", "aces", None, None),
        ("plan 1", "aces", 1, date(2030, 3, 29)),
        ("plan 11", "aces-2", 11, date(2030, 3, 29)),
        ("stopped plan", "aces", None, None),
    ]
    assert [one.round_count for one in stored] == [2, 5, 5, 5, 5]
    for paced in [*stored, stored[2].plan]:
        assert (paced.pace, paced.pause_seconds) == ("together", 9)
