"""What each main page, and a move, costs in queries. Speed is held by these numbers."""

import pytest
from django.db.backends.utils import CursorWrapper
from django.test import Client

from games import duels
from games.live import referee, rooms
from games.runtime import Topic
from lobby.tables.shared_rows import SharedRows
from tests.support.cast import alice, bob  # noqa: F401
from tests.support.duels import begin, finished, registered, seated, table
from tests.support.loops import finish

_NO_CHANGE = Topic[None]("no change")

PAGES = {
    "/": 13,
    "/duels/{playing}/": 5,
    "/duels/{playing}/?parts": 3,
    "/duels/{over}/": 7,
    "/api/v1/duels/{playing}": 3,
    "/daily/": 13,
    "/tournaments/": 6,
    "/clubs/": 6,
    "/players/bob/": 13,
    "/progress/": 14,
    "/leaderboards/": 8,
    "/inbox/": 7,
    "/learn/": 5,
}


@pytest.fixture
def queries(monkeypatch):
    """Every statement, on any thread, apart from the savepoints that a test's transaction adds."""
    made, execute = [], CursorWrapper.execute

    def counted(cursor, sql, params=None):
        if "SAVEPOINT" not in sql and not sql.startswith(("BEGIN", "PRAGMA")):
            made.append(sql)
        return execute(cursor, sql, params)

    monkeypatch.setattr(CursorWrapper, "execute", counted)
    return made


def test_the_main_pages(alice, bob, queries, monkeypatch):  # noqa: F811
    for _ in range(3):
        over = finished(alice, bob).id
        table(bob)
    begin(playing := seated(alice, bob), alice)
    # As in a server, where the lists that everyone sees are read once for each change.
    monkeypatch.setattr("lobby.tables.pages.shared_rows", kept := SharedRows())
    kept.follow(_NO_CHANGE)
    (client := Client()).force_login(alice)
    costs = {}
    for path in PAGES:
        for _ in ("to warm up", "counted"):
            queries.clear()
            assert client.get(path.format(playing=playing, over=over)).status_code == 200
        costs[path] = len(queries)
    assert costs == PAGES


def test_a_move_is_one_statement(transactional_db, queries):
    player = registered("dora")
    duels.start(duel_id := table(player), player)

    async def move():
        async with rooms.visiting(duel_id, fresh=True) as room:
            queries.clear()
            await referee.place(room, player.pk, 0, "a1", room.duel.seats[0].started + 1)

    finish(move())
    assert [sql.split()[0] for sql in queries] == ["UPDATE"]
