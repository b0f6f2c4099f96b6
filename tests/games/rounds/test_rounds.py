"""An entry is over when its run ends. Its deal is revealed only when the whole round is."""

import json
import random
from dataclasses import asdict
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import duels, players, rules
from games.core.refusals import Refusal
from games.duels import snapshot
from games.duels.visibility import duel_as_seen, record_of
from games.models import Duel, Kind, Notice, Player, Round, Totals, Uptime
from games.rounds import entries, revealing, standings
from games.rules import record
from lobby.accounts import changes
from tests.support.bots import TOP_ROW
from tests.support.duels import SEED, begin, play
from tests.support.rounds import common_round, open_round, played

pytestmark = pytest.mark.storage


def seen(duel_id, viewer=None):
    return duel_as_seen(snapshot.load(duel_id), viewer and viewer.pk)


def table_of(round_):
    rows, __ = standings.page(round_, standings.scores_of(round_), size=500)
    return [(row.rank, row.player.name, row.score) for row in rows]


def test_an_entry_is_over_before_its_deal_is_revealed(clock, alice, bob):
    round_ = open_round(hours=1)
    entry = entries.enter(round_.id, alice)
    assert (entry.state, entry.round, len(entry.seats)) == ("playing", round_.id, 1)
    assert entries.enter(round_.id, alice).id == entry.id
    begin(entry.id, alice)
    [run] = seen(entry.id, bob)["runs"]
    assert (run["placed"], run["score"], run["board"], run["card"]) == (7, None, None, None)

    over = play(entry.id, alice)
    assert (over.outcome, seen(entry.id, alice)["seed"]) == ("played", None)
    [run] = seen(entry.id, bob)["runs"]
    assert (run["score"], run["board"], run["moves"]) == (170, None, None)
    with pytest.raises(Refusal, match="sealed"):
        record_of(over)

    clock.advance(hours=1)
    assert seen(entry.id)["seed"] == SEED
    assert len(seen(entry.id)["runs"][0]["moves"]) == 50
    record.verify(record.read(json.dumps(asdict(record_of(snapshot.load(entry.id)))).encode()))
    alice.refresh_from_db()
    assert (alice.wins, alice.rating, Totals.objects.count()) == (0, 1500, 0)
    assert not Notice.objects.exists()


def test_an_entry_takes_no_seat_and_has_no_other(clock, alice, bob):
    for __ in range(5):
        duels.open_table(alice)
    entry = entries.enter(open_round(hours=1).id, alice).id
    for code, act in {
        "cannot_cancel": lambda: duels.cancel(entry, alice),
        "seat_taken": lambda: duels.accept(entry, bob),
        "no_opponent": lambda: duels.rematch(entry, alice),
    }.items():
        with pytest.raises(Refusal, match=code):
            act()
    with pytest.raises(Refusal, match="seat_taken"):
        duels.invite(entry, alice, "bob")
    entries.enter(open_round(hours=1).id, bob)
    assert len([duels.open_table(bob) for __ in range(5)]) == 5


def test_a_run_begun_before_the_close_is_played_out_and_holds_the_seal(clock, alice, bob, carol):
    round_ = open_round(seconds=10)
    running, unstarted = (entries.enter(round_.id, player).id for player in (alice, bob))
    begin(running, alice)
    clock.advance(seconds=11)
    assert (seen(unstarted)["outcome"], seen(unstarted, bob)["seed"]) == ("void", None)
    for late in (lambda: duels.start(unstarted, bob), lambda: entries.enter(round_.id, carol)):
        with pytest.raises(Refusal, match="duel_over"):
            late()
    clock.advance(seconds=300)
    assert (seen(running)["outcome"], seen(unstarted)["seed"]) == ("played", SEED)
    record.verify(record_of(snapshot.load(unstarted)))
    assert [name for __, name, __ in table_of(round_)] == ["alice"]


def test_standings_equal_a_recount_whoever_is_banned_deleted_or_a_bot(clock):
    chance, round_, scores = random.Random(1), open_round(hours=1), {}
    for __ in range(40):
        player, cells = players.new_guest(), TOP_ROW[: chance.choice([0, 1, 10, 20, 35, 50])]
        played(round_, player, cells)
        if cells:
            scores[player] = rules.score(rules.deal(SEED), cells)
    banned, deleted, bot = chance.sample([p for p in scores if scores[p] == 170], 3)
    changes.ban(banned), changes.delete(deleted)
    Player.objects.filter(pk=bot.pk).update(kind=Kind.BOT)
    del scores[banned]

    def rank(player):
        return 1 + sum(score > scores[player] for p, score in scores.items() if p != bot)

    expected = [(None if p == bot else rank(p), p.name, score) for p, score in scores.items()]
    assert table_of(round_) == sorted(expected, key=lambda row: -row[2])
    assert standings.scores_of(round_).total == len(scores) - 1
    paged, after = [], ""
    while after is not None:
        rows, after = standings.page(round_, standings.scores_of(round_), after, size=7)
        paged += [(row.rank, row.player.name, row.score) for row in rows]
    assert paged == table_of(round_)


def test_a_common_round_ends_absences_early_and_seals_scores(clock, alice, bob, carol):
    round_, (first, slow, absent) = common_round(alice, bob, carol)
    assert entries.start_together(round_.id, [alice.pk]) is None
    play(first, alice), begin(slow, bob)
    assert seen(first, bob)["runs"][0]["score"] is None
    clock.advance(seconds=62)
    assert [seen(entry)["outcome"] for entry in (slow, absent)] == [None, "void"]
    with pytest.raises(Refusal, match="sealed"):
        table_of(round_)
    clock.advance(seconds=240)
    round_.refresh_from_db()
    assert ([name for __, name, __ in table_of(round_)], round_.void) == (["alice", "bob"], False)


def test_a_common_round_that_an_outage_spoils_is_void(clock, alice, bob):
    round_, __ = common_round(alice, bob)
    Uptime.objects.create(since=clock.now, until=clock.now + timedelta(seconds=5))
    clock.advance(seconds=400)
    round_.refresh_from_db()
    assert round_.void


def test_a_field_starts_and_times_out_in_sets_of_rows(clock):
    field = [players.new_guest() for __ in range(90)]
    with CaptureQueriesContext(connection) as queries:
        common_round(*field)
        clock.advance(seconds=400)
    assert set(Duel.objects.values_list("outcome", flat=True)) == {"void"}
    assert len(queries) < 45


def test_a_round_that_cannot_be_revealed_holds_back_no_other(clock):
    broken, sound = open_round(seconds=1), open_round(seconds=2)

    def fail(round, **__):
        assert round != broken

    revealing.revealed.connect(fail)
    try:
        clock.advance(seconds=3)
    finally:
        revealing.revealed.disconnect(fail)
    assert list(Round.objects.exclude(revealed_at=None)) == [sound]
