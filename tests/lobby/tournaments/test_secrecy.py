"""No byte on any surface tells of a move at or past the frontier.

After each step, every surface is read twice: as things are, and in a twin world where every card
and every move from the frontier on is another. A viewer who cannot tell them apart learns nothing.
"""

import random
import re
from contextlib import contextmanager
from unittest import mock

from django.db import transaction
from django.test import Client
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from games import duels, rules
from games.duels import snapshot
from games.models import Duel, Result, Run
from games.rounds import replays
from lobby.tournaments import organising
from lobby.tournaments.live.messages import Source, Told
from lobby.tournaments.parts import Viewer
from tests.lobby.tournaments.evening import Evening
from tests.support.duels import SEED, registered

CARDS = tuple(rules.deal(SEED))
SEATS = st.integers(0, 2)
# Clocks and one-time keys, which differ from one reading to the next.
PASSING = re.compile(r'"(now|ms_left)": ?\d+|name="(csrfmiddlewaretoken|once)" value="\w+"')


def played_on(run, more, chance):
    for __ in range(more):
        # Few cells to choose from, so that lines are completed and scores differ.
        run = run.place(chance.choice([cell for cell in rules.CELLS if cell not in run.board][:3]))
    return run


class Round(RuleBasedStateMachine):
    def __init__(self, olga, players):
        super().__init__()
        self.olga, self.players = olga, players
        self.everything = transaction.atomic()
        self.everything.__enter__()
        self.evening = Evening(olga, *players)
        self.evening.deal()
        self.entries = [Duel.objects.get(opener=player).id for player in players]
        self.runs = [rules.Run(CARDS)] * len(players)
        self.playing, self.removed = {0, 1, 2}, set()
        self.clients = {None: Client(), 0: Client()}
        self.clients[0].force_login(players[0])

    @property
    def frontier(self):
        return min(self.runs[seat].placed for seat in self.playing)

    @initialize(cards=st.tuples(*[st.integers(0, 30)] * 3), chance=st.integers(0, 99))
    def begin(self, cards, chance):
        for seat in range(3):
            self.place(seat, cards[seat], chance + seat)

    @rule(seat=SEATS, cards=st.integers(1, 25), chance=st.integers(0, 99))
    def place(self, seat, cards, chance):
        if seat in self.playing:
            more = min(cards, rules.PILE_SIZE - self.runs[seat].placed)
            self.runs[seat] = played_on(self.runs[seat], more, random.Random(chance))
            self.store(seat, self.runs[seat])

    @rule(seat=SEATS, by_organiser=st.booleans())
    def end(self, seat, by_organiser):
        if seat not in self.playing or len(self.playing) == 1:
            return
        self.playing.remove(seat)
        if by_organiser:
            self.removed.add(seat)
            organising.remove(self.evening.id, self.olga, self.players[seat])
        else:
            duels.finish(self.entries[seat], self.players[seat])

    @invariant()
    def the_broadcast_is_each_run_at_the_frontier(self):
        live = self.clients[None].get(f"/api/v1/rounds/{self.evening.round_id}/live").json()
        assert live["frontier"] == self.frontier
        assert {r["player"]: (r["placed"], r["score"], r["board"]) for r in live["runs"]} == {
            self.players[seat].name: (run.placed, shown.score, shown.board)
            for seat, run in enumerate(self.runs)
            if seat not in self.removed and (shown := run.until(self.frontier))
        }

    @invariant()
    def routes_and_sockets_tell_nothing_more(self):
        self.compare(self.routes_and_sockets)

    def teardown(self):
        try:
            self.compare(self.pages)
        finally:
            transaction.set_rollback(True)
            self.everything.__exit__(None, None, None)

    def compare(self, read):
        for viewer in self.clients:
            real = read(viewer)
            with self.twin_world(viewer):
                twin = read(viewer)
            for name, text in real.items():
                assert SEED not in text, name
                assert PASSING.sub("", text) == PASSING.sub("", twin[name]), name

    def routes_and_sockets(self, viewer):
        here, round_ = self.evening.url, f"/rounds/{self.evening.round_id}"
        paths = ["/tournaments", here, f"{here}/standings", f"{here}/standings.csv"]
        paths += [f"{round_}/live", f"{round_}/standings"]
        paths += [f"/duels/{self.entries[1]}{part}" for part in ("", "/record")]
        read = {path: self.clients[viewer].get(f"/api/v1{path}").text for path in paths}
        source = Source(self.evening.id)
        source.read(afresh=True)
        who = Viewer(None if viewer is None else self.players[viewer].pk)
        sockets = [Told(view, who, "en") for view in ("api", "page", "screen", "summons")]
        for word in (source.entries, source.changes, source.broadcast):
            read |= {(word.__name__, told.view): text for told, text in word(sockets)}
        return read

    def pages(self, viewer):
        own = ["", "screen/", "standings/", f"rounds/{self.evening.round_id}/"]
        paths = [f"{self.evening.url}/{page}" for page in own]
        paths += [f"/duels/{self.entries[2]}/", self.players[2].get_absolute_url()]
        return {path: self.clients[viewer].get(path).text for path in paths}

    @contextmanager
    def twin_world(self, viewer):
        """A player knows their own moves and the card that they hold, so those stay the same."""
        known = (
            self.frontier if viewer is None else max(self.frontier, self.runs[viewer].placed + 1)
        )
        others = [card for card in sorted(rules.cards.PACK) if card not in CARDS[known:]]
        cards = CARDS[:known] + tuple((others * 5)[: rules.PILE_SIZE - min(known, len(CARDS))])
        with transaction.atomic(), mock.patch.object(rules, "deal", lambda seed: list(cards)):
            for seat, run in enumerate(self.runs):
                if seat != viewer and run.placed > self.frontier:
                    kept = rules.Run(cards, run.placements[: self.frontier])
                    self.store(seat, played_on(kept, run.placed - self.frontier, random.Random(-1)))
            forget_deals()
            yield
            transaction.set_rollback(True)
        forget_deals()

    def store(self, seat, run):
        cells = "".join(move.cell for move in run.placements)
        Result.objects.filter(duel=self.entries[seat]).update(score=run.score)
        Run.objects.filter(duel=self.entries[seat]).update(
            placed=run.placed, score=run.score, cells=cells, times="0 " * run.placed
        )


def forget_deals():
    for cache in (snapshot._cards, snapshot._replay, replays.replays_of):
        cache.cache_clear()


def test_nothing_past_the_frontier_is_public(olga):
    players = [registered(name) for name in ("ann", "ben", "cyd")]
    run_state_machine_as_test(
        lambda: Round(olga, players), settings=settings(max_examples=6, stateful_step_count=5)
    )
