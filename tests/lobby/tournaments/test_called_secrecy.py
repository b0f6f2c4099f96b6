"""No byte on any surface tells of a card before its call, or of where another put the open card.

After each step, every surface is read as things are, and in a twin world where the cards to come
and the others' last moves are different. A viewer who cannot tell the two apart learns nothing.
"""

import random
from contextlib import contextmanager
from functools import partial
from unittest import mock

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games import duels, rules
from games.coach import reviews
from games.core.refusals import Refusal
from games.duels import visibility
from games.duels.calls import call_of
from games.live import referee
from games.models import Debrief, Run
from games.runtime.outbox import encode
from lobby.tournaments import organising
from lobby.tournaments.live.messages import Source, Told
from lobby.tournaments.parts import Viewer
from tests.lobby.tournaments.calling import CalledEvening
from tests.lobby.tournaments.test_secrecy import CARDS, PASSING, forget_deals
from tests.support.duels import SEED, registered
from tests.support.house import quick_house, work  # noqa: F401

SEATS = st.integers(0, 2)
# Ann and Ben are looked through. Cyd stays to the end, so that the round is never revealed.
VIEWERS = (None, 0, 1)


def free_cells(run):
    return [cell for cell in rules.CELLS if cell not in run.board]


class CalledRound(RuleBasedStateMachine):
    def __init__(self, olga, players):
        super().__init__()
        self.olga, self.players = olga, players
        self.everything = transaction.atomic()
        self.everything.__enter__()
        self.evening = CalledEvening(olga, *players)
        self.clients = {viewer: Client() for viewer in VIEWERS}
        for viewer in VIEWERS[1:]:
            self.clients[viewer].force_login(players[viewer])

    def entry(self, seat):
        return self.evening.entry(self.players[seat])

    def put(self, seat, choice):
        entry = self.entry(seat)
        if entry.seats[0].state == "playing" and entry.seats[0].run.placed == entry.call.n:
            self.evening.put(self.players[seat], free_cells(entry.seats[0].run)[choice])

    @initialize(cards=st.sampled_from([3, 4, 9]), ends=st.booleans())
    def begin(self, cards, ends):
        """Along the top row, so that the open card has previews or is about to."""
        for __ in range(cards):
            for seat in range(3):
                self.put(seat, 0)
            self.evening.look()
        self.put(0, 0)
        if ends:
            self.end(0)

    @rule(seat=SEATS, choice=st.integers(0, 1))
    def place(self, seat, choice):
        self.put(seat, choice)
        self.evening.look()

    @rule()
    def run_out(self):
        self.put(2, 0)
        self.evening.run_out()

    @rule(seat=SEATS)
    def come_back(self, seat):
        duels.start(self.entry(seat).id, self.players[seat])

    @rule(verb=st.sampled_from([organising.hold, organising.resume]))
    def organise(self, verb):
        verb(self.evening.id, self.olga)

    @precondition(lambda self: not self.entry(0).is_over)
    @rule(seat=st.just(0))
    def end(self, seat):
        duels.finish(self.entry(seat).id, self.players[seat])

    @invariant()
    def the_broadcast_is_one_card_behind(self):
        live = self.clients[None].get(f"/api/v1/rounds/{self.evening.round_id}/live").json()
        n = self.evening.round.calls_ended
        assert (live["frontier"], live["card"]) == (n, CARDS[n])
        seats = [self.entry(seat).seats[0] for seat in range(3)]
        boards = {seat.name: seat.run.until(n).board for seat in seats}
        assert {run["player"]: run["board"] for run in live["runs"]} == boards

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
        for viewer in VIEWERS:
            real = read(viewer)
            with self.twin_world(viewer):
                twin = read(viewer)
            for name, text in real.items():
                assert SEED not in text, name
                assert PASSING.sub("", text) == PASSING.sub("", twin[name]), name

    def routes_and_sockets(self, viewer):
        who = None if viewer is None else self.players[viewer].pk
        round_, entries = f"/rounds/{self.evening.round_id}", [self.entry(s) for s in range(3)]
        paths = ["/me", f"{round_}/live", f"{round_}/standings"]
        paths += [f"/duels/{entry.id}" for entry in entries]
        read = {path: self.clients[viewer].get(f"/api/v1{path}").text for path in paths}
        source = Source(self.evening.id)
        source.read(afresh=True)
        sockets = [Told(view, Viewer(who), "en") for view in ("api", "page", "screen", "summons")]
        for word in (source.entries, source.changes, source.broadcast):
            read |= {(word.__name__, told.view): text for told, text in word(sockets)}
        for entry in entries:
            seat = entry.seats[0]
            last = visibility.move_as_seen(entry, seat, seat.run.placed - 1, who)
            read["table", entry.id] = encode([last, visibility.called_as_seen(entry, who)])
            with pytest.raises(Refusal):
                referee.judge(entry, seat.player_id, entry.call.called, "e5", 0)
        return read

    def pages(self, viewer):
        """The five levels' totals are the real deal's in both worlds: the rules give them."""
        ended = self.entry(0)
        if viewer == 0 and ended.is_over:
            Debrief.objects.all().delete()
            reviews.debrief(ended, self.players[0].pk)
            work()
            assert reviews.debrief(ended, self.players[0].pk)
        paths = [f"{self.evening.url}/{page}" for page in ("", "screen/", "standings/")]
        paths += [f"/duels/{ended.id}/{part}" for part in ("", "debrief/", "luck/")]
        paths += [f"/duels/{ended.id}/?against=dragon"]
        paths += [f"/api/v1/duels/{ended.id}/{part}" for part in ("debrief", "review", "record")]
        paths += [f"/duels/{self.entry(1).id}/", "/progress/", "/api/v1/me/progress"]
        paths += ["/api/v1/me/data", self.players[0].get_absolute_url()]
        return {path: self.clients[viewer].get(path).text for path in paths}

    @contextmanager
    def twin_world(self, viewer):
        n = self.evening.round.calls_ended
        runs = {seat: self.entry(seat).seats[0] for seat in range(3) if seat != viewer}
        others = [card for card in sorted(rules.cards.PACK) if card not in CARDS[: n + 3]]
        random.Random(n).shuffle(others)
        cards = [*CARDS[: n + 1], *others, *others][: rules.PILE_SIZE]
        with transaction.atomic(), mock.patch.object(rules, "deal", lambda seed: cards):
            for seat in runs.values():
                if seat.run.placed > n:
                    moved = seat.run.until(n).place(free_cells(seat.run.until(n))[-1])
                    cells = "".join(move.cell for move in moved.placements)
                    Run.objects.filter(pk=seat.run_id).update(cells=cells, score=moved.score)
            forget_deals()
            yield
            transaction.set_rollback(True)
        forget_deals()


@pytest.mark.usefixtures("quick_house")
@pytest.mark.slow
def test_nothing_tells_of_a_card_before_its_call(olga):
    players = [registered(name) for name in ("ann", "ben", "cyd")]
    run_state_machine_as_test(
        lambda: CalledRound(olga, players), settings=settings(max_examples=5, stateful_step_count=5)
    )


def ended_early(round_):
    call = call_of(round_)
    return call._replace(ended=call.called)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_house")
@pytest.mark.parametrize(
    ("name", "leak", "ends", "read"),
    [
        ("games.duels.snapshot.Snapshot.is_turned", lambda *__: True, False, CalledRound.pages),
        ("games.rounds.broadcast.call_of", ended_early, False, CalledRound.routes_and_sockets),
        ("games.coach.second_look.is_open", lambda *__: True, True, CalledRound.pages),
    ],
    ids=["the next card", "another's move", "Dragon's run"],
)
def test_a_planted_leak_is_found(olga, name, leak, ends, read):
    world = CalledRound(olga, [registered(player) for player in ("ann", "ben", "cyd")])
    world.begin(cards=3, ends=ends)
    with mock.patch(name, leak), pytest.raises(AssertionError):
        world.compare(partial(read, world))
    world.teardown()
