import pytest
from websockets.exceptions import InvalidStatus

from games import rules
from tests.support.bots import TOP_ROW, Socket
from tests.system.tournaments.evening import entry_of, set_up, skip_pause


def test_the_socket_tells_each_change_and_the_broadcast(site):
    olga, ann, ben = site.player(), site.guest(), site.guest()
    path = set_up(olga, [ann], rounds=1)
    with Socket(site, f"/ws{path}/", ann.headers) as socket:
        assert socket.next() == {"type": "tournament", **ann.get(path)}
        ben.post(f"{path}/enter")
        socket.until("tournament", players=2)
        olga.post(f"{path}/start")
        skip_pause(site, path)
        entry = entry_of(ann, path)
        socket.until("tournament", my_duel=entry)

        moves = ann.place(entry, TOP_ROW[:12])
        ann.do("finish", entry)
        ben.place(entry_of(ben, path), TOP_ROW[:7])
        live = socket.until("live", frontier=7)
        cards = [move["card"] for move in moves]
        assert {run["score"] for run in live["runs"]} == {rules.score(cards, TOP_ROW[:7])}
        assert [run["board"] for run in live["runs"]] == [{"a1": cards[5], "b1": cards[6]}] * 2
        assert live["slowest"] == [ben.name]

        ben.do("finish", entry_of(ben, path))
        assert socket.until("tournament", state="over")["rounds"][0]["seed"]


def test_there_is_no_socket_for_an_unknown_tournament(site):
    with pytest.raises(InvalidStatus):
        Socket(site, "/ws/tournaments/00000000/")
