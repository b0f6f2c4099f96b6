"""Anything may happen to a duel in any order, and nobody learns a card early."""

import json
from datetime import timedelta

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from games import duels, rules
from games.core.refusals import Refusal
from games.duels import snapshot
from games.duels.visibility import duel_as_seen, record_of
from games.live.referee import judge
from games.live.rooms import Room
from games.live.writer import Move, store
from games.models import Player, Run
from games.rules import record
from tests.support.duels import SEED, let_pass, table

anyone = st.sampled_from([0, 0, 1, 1, 2])
spans = st.sampled_from([100, 302, 302, 86_400, 7 * 86_400])
CARDS = rules.deal(SEED)


class Listener:
    acknowledged = None

    def __init__(self, player_id):
        self.player_id, self.heard = player_id, []

    def sit_down(self):
        pass

    def push(self, text):
        self.heard.append(text)


class DuelLife(RuleBasedStateMachine):
    def __init__(self, players):
        super().__init__()
        self.players, self.before = players, transaction.savepoint()
        self.id = table(players[0])
        self.room = Room(self.id)
        self.room.advance(snapshot.load(self.id))
        self.listeners = [Listener(player_id) for player_id in (*(p.pk for p in players), None)]
        for listener in self.listeners:
            self.room.admit(listener)

    def teardown(self):
        for listener in self.listeners:
            self.room.dismiss(listener)
        transaction.savepoint_rollback(self.before)

    @rule(who=anyone, change=st.sampled_from([duels.accept, duels.start]))
    def come(self, who, change):
        self.attempt(change, who)

    @rule(who=anyone, change=st.sampled_from([duels.finish, duels.finish, duels.cancel]))
    def go(self, who, change):
        self.attempt(change, who)

    def attempt(self, change, who):
        try:
            change(self.id, self.players[who])
        except Refusal as refusal:
            assert refusal.status in (403, 409)

    @rule(who=anyone, count=st.sampled_from([1, 6, 50]), random=st.randoms(use_true_random=True))
    def place(self, who, count, random):
        duel, player_id = snapshot.load(self.id), self.players[who].pk
        if (seat := duel.seat_of(player_id)) is None or seat.state != "playing":
            return
        for n in range(seat.run.placed, min(50, seat.run.placed + count)):
            cell = random.choice([cell for cell in rules.CELLS if cell not in seat.run.board])
            __, run = judge(duel, player_id, n, cell, seat.started + n)
            assert store([Move(seat.run_id, n, run.score, cell, f"{n * 1000} ")]) == [True]
            duel = duel.with_run(seat.number, run)
            seat = duel.seats[seat.number]
        duels.settle(self.id)

    @rule(seconds=spans)
    def wait(self, seconds):
        let_pass(timedelta(seconds=seconds), self.id)
        duels.sweep()

    @invariant()
    def nothing_is_seen_early(self):
        duel = snapshot.load(self.id)
        self.room.advance(duel)
        runs = list(Run.objects.filter(duel_id=self.id).order_by("seat"))
        for listener in self.listeners:
            # The rule, worked out again from the stored rows.
            open_to_them = [
                run
                for run in runs
                if duel.is_over
                or run.player_id == listener.player_id
                or any(other.state == "done" for other in runs if other != run)
            ]
            turned = max((r.placed + (r.state != "waiting") for r in open_to_them), default=0)
            view = duel_as_seen(duel, listener.player_id)
            everything = json.dumps(view) + "".join(listener.heard)
            assert {card for card in CARDS if f'"{card}"' in everything} <= set(CARDS[:turned])
            assert (SEED in everything) == duel.is_over
            for run, shown in zip(runs, view["runs"], strict=True):
                assert shown["score"] == (run.score if run in open_to_them else None)
                if len(runs) == 1 and not open_to_them and run.state != "waiting":
                    assert (shown["state"], shown["placed"]) == ("sealed", None)
                    assert '"progress"' not in everything

    @invariant()
    def a_result_counts_once_and_ends_no_run_short(self):
        duel = snapshot.load(self.id)
        counted = sum(p.wins + p.losses + p.draws for p in Player.objects.all())
        assert counted == (2 if duel.outcome in ("win", "draw", "forfeit") else 0)
        if duel.is_over:
            assert all(seat.state != "playing" for seat in duel.seats)
            record.verify(record_of(duel))


@pytest.mark.storage
def test_a_duels_whole_life(alice, bob, carol):
    run_state_machine_as_test(
        lambda: DuelLife([alice, bob, carol]),
        settings=settings(max_examples=40, stateful_step_count=14),
    )
