"""Bots that play legal duels, and check every final score against the rules."""

import asyncio
import random

import orjson

from benchmarks.wire import Socket
from games import rules

PLACED = b'"type":"placed"'


def _random_cells(chooser):
    # Which cells are free does not depend on the cards, so plans can be made beforehand.
    run = rules.Run(("Ah",) * rules.PILE_SIZE)
    while run.card:
        run = run.place(chooser.choice([cell for cell in rules.CELLS if cell not in run.board]))
    return [move.cell for move in run.placements]


chance = random.Random(7)
PLANS = [_random_cells(chance) for _ in range(50)]


class Runner:
    """One run on one socket."""

    def __init__(self, socket, answer):
        """`answer` is what an acknowledgement holds, and no other frame."""
        self.socket, self.answer = socket, answer
        self.cells, self.placed = chance.choice(PLANS), 0
        self.last_answer = None

    async def place(self):
        """Place the next card, and give the time at which it was acknowledged."""
        move = {"type": "place", "n": self.placed, "cell": self.cells[self.placed]}
        self.last_answer, at = await self.socket.ask(move, self.answer)
        self.placed += 1
        return at

    async def hurry(self, until=rules.PILE_SIZE):
        while self.placed < until:
            await self.place()


class Duel:
    def __init__(self, http, tokens):
        self.http, self.tokens = http, tokens

    async def begin(self):
        """Open, accept, connect and start, as two people would."""
        self.id = (await self.http.post("/duels", self.tokens[0]))["id"]
        await self.http.post(f"/duels/{self.id}/accept", self.tokens[1])
        self.runners = []
        for seat, token in enumerate(self.tokens):
            socket = await Socket.open(self.http.port, f"/ws/duels/{self.id}/", token)
            frame, _ = await socket.ask({"type": "start"}, b'"type":"duel"')
            while orjson.loads(frame)["runs"][seat]["state"] != "playing":
                frame, _ = await socket.expect(b'"type":"duel"')
            self.runners.append(Runner(socket, b'%b,"seat":%d' % (PLACED, seat)))
        return self

    async def check(self):
        record = await self.http.get(f"/duels/{self.id}/record")
        cards = rules.deal(record["seed"])
        for runner, run in zip(self.runners, record["runs"], strict=True):
            runner.socket.close()
            told = orjson.loads(runner.last_answer)["score"]
            if not rules.score(cards, runner.cells) == run["score"] == told:
                raise RuntimeError(f"duel {self.id} has a wrong score")


async def guest(http):
    return (await http.post("/guests"))["token"]


async def pair(http):
    return await guest(http), await guest(http)


async def several(jobs, at_once=4):
    """Await these a few at a time, and give their results in order."""
    turn = asyncio.Semaphore(at_once)

    async def in_turn(job):
        async with turn:
            return await job

    return await asyncio.gather(*map(in_turn, jobs))
