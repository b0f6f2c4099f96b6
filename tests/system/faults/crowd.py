"""Bots that play rated duels without pause, whatever happens to the servers.

They behave as any client must: what is not acknowledged is sent again. They note each
acknowledgement, and check every message that they get against the secrecy rule.
"""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
from websockets.exceptions import ConnectionClosed, InvalidMessage

from games.rules import CELLS
from tests.support.waiting import until

PAUSE = 0.03
GONE = (httpx.TransportError, OSError, ConnectionClosed, InvalidMessage)


class Unavailable(Exception):
    pass


class Crowd:
    """A ring of players, each at two tables at once: by socket at one, by HTTP at the other."""

    def __init__(self, sites, size=3):
        self.sites = sites
        self.players = [sites[0].player() for __ in range(size)]
        # By duel and seat, each acknowledged placement by its number.
        self.acknowledged = {}
        self.setbacks = Counter()
        self._moves = Counter()
        self._stopping = False
        self._deadline = float("inf")
        self._threads = ThreadPoolExecutor(2 * size)

    def __enter__(self):
        pairs = zip(self.players, self.players[1:] + self.players[:1], strict=True)
        self._tables = [self._threads.submit(self._keep_playing, *pair) for pair in pairs]
        self.wait_for_moves()
        return self

    def __exit__(self, failure, *details):
        """Every duel that was begun is played to its end."""
        self._stopping = True
        self._deadline = time.monotonic() + (0 if failure else 60)
        self._threads.shutdown()
        if not failure:
            for table in self._tables:
                table.result()

    def wait_for_moves(self, count=3):
        """Until every table has had new moves acknowledged."""
        before = self._moves.copy()

        def moved():
            for table in self._tables:
                assert not table.done(), table.result()
            return all(self._moves[p.name] >= before[p.name] + count for p in self.players)

        until(moved, "moves at every table", patience=60)

    @property
    def moves(self):
        return self._moves.total()

    def _keep_playing(self, opener, taker):
        chance = random.Random(self.players.index(opener))
        while not self._stopping:
            duel_id = self._insist(chance, opener, self._open)
            self._insist(chance, taker, _call, "POST", f"/duels/{duel_id}/accept")
            seats = [_Seat(self, duel_id, seat, opener.name, chance.random()) for seat in (0, 1)]
            with ThreadPoolExecutor(1) as beside:
                other = beside.submit(self._insist, seats[1].chance, taker, seats[1].by_http)
                self._insist(seats[0].chance, opener, seats[0].by_socket)
                other.result()

    @staticmethod
    def _open(bot):
        # The answer to an earlier try may be all that was lost.
        for duel in _call(bot, "GET", "/me")["duels"]:
            if duel["state"] == "open":
                return duel["id"]
        return _call(bot, "POST", "/duels")["id"]

    def _insist(self, chance, bot, attempt, *arguments):
        while True:
            assert time.monotonic() < self._deadline, "a bot could not finish"
            try:
                return attempt(bot.on(chance.choice(self.sites)), *arguments)
            except Unavailable:
                self.setbacks["unavailable"] += 1
            except GONE:
                self.setbacks["gone"] += 1
            time.sleep(0.1)


class _Seat:
    def __init__(self, crowd, duel_id, number, table, seed):
        self.crowd, self.id, self.number, self.table = crowd, duel_id, number, table
        self.chance = random.Random(seed)
        self.acknowledged = crowd.acknowledged.setdefault((duel_id, number), {})
        # Some runs end at the last card and some by `finish`.
        self.goal = self.chance.choice([15, 30, 50])
        self._finishing = False

    def by_http(self, bot):
        def do(verb, **body):
            return _call(bot, "POST", f"/duels/{self.id}/{verb}", **body)

        self._play(do("start"), lambda **move: do("place", **move))
        self._check(do("finish"))

    def by_socket(self, bot):
        with bot.socket(self.id) as socket:
            self._hear(socket, lambda message: message["type"] == "duel")

            def run_is(*states):
                return lambda m: m["type"] == "duel" and m["runs"][self.number]["state"] in states

            def place(**move):
                socket.send("place", **move)
                wanted = {"type": "placed", "seat": self.number, "n": move["n"]}
                return self._hear(socket, lambda message: wanted.items() <= message.items())

            socket.send("start")
            self._play(self._hear(socket, run_is("playing", "done")), place)
            self._finishing = True
            socket.send("finish")
            self._hear(socket, run_is("done"))

    def _play(self, duel, place):
        self._check(duel)
        run = duel["runs"][self.number]
        stored = {move["n"]: move["cell"] for move in run["moves"]}
        lost = [n for n, move in self.acknowledged.items() if stored.get(n) != move["cell"]]
        assert not lost, f"acknowledged moves {lost} of {self.id} are gone"
        taken = set(run["board"])
        for n in range(run["placed"], self.goal):
            cell = self.chance.choice([cell for cell in CELLS if cell not in taken])
            self._finishing = n + 1 == self.goal
            self.acknowledged[n] = placed = place(n=n, cell=cell)
            self.crowd._moves[self.table] += 1
            taken = (taken | {cell}) - {c for line in placed["lines"] for c in line["cells"]}
            time.sleep(PAUSE)

    def _hear(self, socket, is_wanted):
        while True:
            message = socket.next()
            if message["type"] == "error":
                _refused(message)
            elif message["type"] == "duel":
                self._check(message)
            elif message["type"] == "placed" and message["seat"] != self.number:
                assert self._finishing, f"a card was seen early: {message}"
            if is_wanted(message):
                return message

    def _check(self, duel):
        assert duel["seed"] is None or duel["state"] == "over", duel
        if duel["runs"][self.number]["state"] != "done":
            other = duel["runs"][1 - self.number]
            assert [other[key] for key in ("card", "board", "moves", "score")] == [None] * 4, duel


def _call(bot, method, path, **body):
    response = bot.request(method, path, **body)
    if not response.is_success:
        assert response.status_code < 500 or response.status_code == 503, response.text
        _refused(response.json())
    return response.json()


def _refused(refusal):
    # A move from before a crash can land after the run was read again: read it once more.
    assert refusal["code"] in ("unavailable", "out_of_order"), refusal
    raise Unavailable
