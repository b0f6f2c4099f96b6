"""Who hears what: a batch of moves, a watcher who sits down, and a change made in the shell."""

import asyncio
import json

import pytest
import redis
from websockets import ConnectionClosed

from games import duels
from games.live import rooms
from games.live.table_consumer import TableConsumer
from games.live.writer import Move, store
from games.models import Run
from games.runtime.outbox import to_crowd, to_players
from tests.support.duels import seated, table
from tests.support.loops import finish
from tests.support.services import Redis
from tests.support.site import Site
from tests.support.waiting import until

BAN = """
from games.models import Player
from lobby.accounts import changes
changes.ban(Player.objects.get(name={!r}))
"""


@pytest.mark.storage
@pytest.mark.django_db(transaction=True)
def test_a_stale_move_in_a_batch_affects_no_other(alice, bob):
    run_ids = []
    for duel_id in (seated(alice, bob), seated(bob, alice)):
        duels.start(duel_id, alice)
        run_ids += [seat.run_id for seat in duels.start(duel_id, bob).seats]
    store([Move(run_ids[1], 0, 0, "e5", "1 ")])
    batch = [Move(run_id, 0, 0, "c3", "5 ") for run_id in run_ids]
    assert store(batch) == [True, False, True, True]
    assert [Run.objects.get(pk=pk).cells for pk in run_ids] == ["c3", "e5", "c3", "c3"]


@pytest.mark.django_db
def test_a_watcher_who_takes_the_seat_passes_the_crowd_and_misses_nothing(alice, bob):
    room = rooms.Room(duel_id := table(alice))
    room.advance(duels.settle(duel_id))
    with_bob, sent = duels.accept(duel_id, bob), []

    async def to_bob(event):
        sent.append(event["text"][:14])

    async def to_stranger(event):
        sent.append("crowd")

    async def take_the_seat():
        socket = TableConsumer()
        socket.player_id, socket.base_send, socket._is_open = bob.pk, to_bob, True
        room.admit(socket)
        for _ in range(100):
            to_crowd.put(to_stranger, {})
        socket.push("as a watcher")
        room.advance(with_bob)
        while len(sent) < 102:  # noqa: ASYNC110
            await asyncio.sleep(0)
        room.dismiss(socket)
        return socket.outbox

    assert finish(take_the_seat()) is to_players
    assert [text for text in sent[:50] if text != "crowd"] == ["as a watcher", '{"type":"duel"']


def check_a_ban_from_the_shell(site):
    player = site.player()
    with player.socket(player.open()) as socket:
        socket.until("duel")
        banning = site.command("shell", "-c", BAN.format(player.name))
        assert banning.returncode == 0, banning.stderr
        socket.until("error", code="unauthorized")
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.next()


def test_a_ban_from_the_shell_reaches_a_socket(site):
    check_a_ban_from_the_shell(site)


@pytest.fixture(scope="module")
def with_redis(tmp_path_factory):
    with Redis() as server, Site(tmp_path_factory.mktemp("site"), redis_url=server.url) as site:
        until(server.subscribers, "the server to subscribe")
        with redis.Redis.from_url(server.url, decode_responses=True) as site.redis:
            yield site


def test_a_ban_from_the_shell_reaches_a_socket_with_redis(with_redis):
    check_a_ban_from_the_shell(with_redis)


def test_every_process_hears_of_the_lobby_and_of_no_duel_player_or_socket(with_redis):
    with with_redis.redis.pubsub() as listener:
        listener.psubscribe("*/everyone")
        player, other = with_redis.guest(), with_redis.guest()
        with player.socket(duel_id := player.open()), with_redis.visitor().socket(duel_id):
            other.do("accept", duel_id)
            player.play(duel_id, ["a1"])
            other.play(duel_id, ["a1"])
        with_redis.redis.publish("test/everyone", '["", "end", null]')
        topics = (json.loads(m["data"])[1] for m in listener.listen() if m["type"] == "pmessage")
        assert set(iter(topics.__next__, "end")) <= {"lobby", "alive"}


def test_a_move_goes_only_to_processes_with_a_socket_at_that_duel(with_redis):
    def channels():
        return with_redis.redis.pubsub_channels(f"*/{duel_id}")

    player = with_redis.guest()
    player.do("start", duel_id := player.open())
    with with_redis.redis.pubsub() as listener:
        listener.psubscribe("*")
        with player.socket(duel_id):
            [channel] = until(channels, "the server to follow the duel")
            player.place(duel_id, ["a1"])
            move = next(m for m in listener.listen() if '"move"' in str(m["data"]))
    assert move["channel"] == channel
    until(lambda: not channels(), "the server to stop following it")
