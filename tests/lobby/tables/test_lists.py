"""What each list holds, in which order, and at what cost."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import duels, players
from games.models import Duel, Player
from lobby.moderation import manners
from lobby.profiles import people
from lobby.tables import lists, mine
from tests.support.duels import begin, finished, play, registered, seated, table

pytestmark = pytest.mark.storage


def test_tables_come_newest_first_and_paging_misses_none(api, alice, bob):
    ids = [table(players.new_guest()) for _ in range(54)]
    begin(newest := table(alice, max_rating=1600, invite="bob"), alice)
    first = api().get("/tables")
    assert first["items"][0] == {
        "id": newest,
        "opener": "alice",
        "rating": 1500,
        "provisional": True,
        "max_rating": 1600,
        "invited": "bob",
        "rated": True,
        "friend": False,
        "begun": True,
    }
    table(bob)
    items = first["items"] + api().every(first["next"])
    assert [item["id"] for item in items] == [newest, *reversed(ids)]
    Duel.objects.update(opened_at=timezone.now())
    assert len({item["id"] for item in api().every("/tables")}) == 56


@pytest.mark.parametrize("after", ["x", "9" * 30, "1-short", "99999999999999999-aaaaaaaa!"])
def test_a_bad_page_is_refused(api, alice, after):
    for path in "/tables", "/inbox", "/players/alice/duels":
        assert api(alice).get(f"{path}?after={after}")["code"] == "invalid"


def test_duels_that_can_be_watched_come_first(alice, bob):
    play(watchable := seated(alice, bob), alice)
    begin(watchable, bob)
    begin(sealed := seated(alice, bob), alice)
    listed = [(d.id, d.watchable, d.runs[0].score) for d in lists.being_played()]
    assert listed == [(watchable, True, None), (sealed, False, None)]


def test_results_leave_out_tables_that_nobody_played(alice, bob):
    first, second = finished(alice, bob).id, finished(bob, alice).id
    duels.cancel(table(alice), alice)
    assert [duel.id for duel in lists.results()] == [second, first]


def test_my_duels_that_wait_for_me_come_first(alice, bob):
    begin(running := seated(alice, bob), alice)
    my_turn, invited, empty = seated(bob, alice), table(bob, invite="alice"), table(alice)
    play(to_watch := seated(alice, bob), alice)
    begin(to_watch, bob)
    play(played := seated(alice, bob), alice)
    finished(alice, bob)
    order = [row.duel.id for row in mine.in_full(alice).rows]
    assert order == [running, my_turn, invited, empty, to_watch, played]


def test_who_is_here_and_whose_name_starts_so(api, alice):
    registered("Hélène", rating=1700), registered("helen_2"), players.house(1)
    registered("held", is_active=False)
    Player.objects.named("helen_2").update(seen_at=timezone.now() - timedelta(minutes=1))
    assert [player["name"] for player in api().every("/online")] == ["Hélène", "alice"]
    assert people.here(1).others == 1
    assert {player["name"] for player in api().every("/names?prefix=HÉL")} == {"Hélène", "helen_2"}
    assert api().every("/names?prefix=%25") == api().every("/names?prefix=h_") == []


@pytest.mark.parametrize("stop", [duels.finish, None], ids=["ended", "more cards"])
def test_no_list_changes_with_a_run_at_an_open_table(signed_in, alice, bob, stop):
    def pages():
        paths = ["/", "/tables/", "/duels/", "/players/alice/", "/api/v1/tables"]
        return [
            re.sub(r'(value|data-seconds)="[\w-]+"', "", client.get(path).text) for path in paths
        ]

    client, duel_id = signed_in(bob), table(alice, invite="bob")
    begin(duel_id, alice, ["a1"])
    before = pages()
    begin(duel_id, alice)
    if stop:
        stop(duel_id, alice)
    assert pages() == before


LISTS = [
    "/",
    "/tables/",
    "/duels/",
    "/players/",
    "/inbox/",
    "/players/bob/",
    "/leaderboards/",
    "/account/",
    "/api/v1/tables",
    "/api/v1/playing",
    "/api/v1/results",
    "/api/v1/online",
    "/api/v1/inbox",
    "/api/v1/me",
    "/api/v1/me/blocked",
    "/api/v1/me/data",
    "/api/v1/players/bob/duels",
    "/api/v1/leaderboards",
    "/admin/games/player/",
    "/admin/games/duel/",
    "/admin/lobby/report/",
    "/progress/",
    "/api/v1/me/progress",
]


def test_a_longer_list_costs_no_more_queries(signed_in, bob):
    me = registered("me", is_staff=True)
    client, by_size = signed_in(me), []
    client.get("/")  # The first visit of a day opens its deal.
    for size in (1, 4):
        for n in range(size):
            other = registered(f"other-{size}-{n}", deviation=60)
            finished(other, bob), finished(me, other), table(other, invite="me")
            begin(seated(other, me), me)
            manners.report(me, other, table(other), "other", "")
            manners.block(me, players.new_guest())
        costs = {}
        for path in LISTS:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200, path
            costs[path] = len(queries)
        by_size.append(costs)
    short, long = by_size
    assert [path for path in LISTS if long[path] > short[path]] == []
