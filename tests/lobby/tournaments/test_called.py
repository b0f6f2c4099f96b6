from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import duels, rules
from games.coach import reviews
from games.core.refusals import Refusal
from games.duels import downtime, visibility
from games.models import Debrief, Player, Round, Run, Uptime
from games.rounds import calling, revealing
from games.rules import record
from lobby.puzzles import mistakes
from lobby.tournaments import broadcasting, entering, organising, schedule
from lobby.tournaments.paces.called import Called
from tests.lobby.tournaments.calling import CalledEvening
from tests.lobby.tournaments.evening import Evening
from tests.support.bots import TOP_ROW
from tests.support.duels import SEED
from tests.support.house import quick_house, work  # noqa: F401

pytestmark = pytest.mark.storage

CARDS = tuple(rules.deal(SEED))


@pytest.fixture
def called(olga, alice, bob):
    return CalledEvening(olga, alice, bob, rounds=2)


def play(called, player, cells):
    """The others miss these cards."""
    for cell in cells:
        called.put(player, cell)
        called.run_out()


def test_a_missed_card_goes_outside_the_star_and_then_in_reading_order():
    run = rules.Run(CARDS)
    for __ in range(12):
        run = run.miss()
    assert " ".join(move.cell for move in run.placements) == "b1 d1 a2 e2 a4 e4 b5 d5 a1 c1 e1 b1"


def test_a_call_lasts_its_time_and_the_grace(called, alice):
    called.put(alice, "a1")
    left = (called.round.call_ends_at - timezone.now()).total_seconds()
    assert 5 < left <= 10
    assert called.look(after=left + 0.5) == (called.entry(alice).call, 1)
    assert called.round.cards_called == 1
    assert called.look(after=left + 1.2).call.n == 1


def test_missed_moves_score_as_usual_and_alone_make_an_absence(called, alice, bob):
    play(called, alice, TOP_ROW)
    run = called.entry(bob).seats[0].run
    assert [move.missed for move in run.placements] == [True] * 50
    assert Run.objects.get(player=bob).score == run.score > 0
    assert called.entry(bob).outcome == "void"
    assert called.standings() == [(1, "alice", 1), (2, "bob", 0)]
    assert called.row.entrants.get(player=bob).absences == 1


@pytest.mark.parametrize("by_placing", [True, False])
def test_an_away_player_is_awaited_again_once_back(called, alice, bob, by_placing):
    play(called, alice, ["a1"])
    assert not called.entry(bob).seats[0].is_away
    play(called, alice, ["b1"])
    assert called.entry(bob).seats[0].is_away
    called.put(alice, "c1")
    assert called.look() == (called.entry(bob).call, 1)
    assert called.round.cards_called == 4
    if by_placing:
        called.put(bob, "c3")
        play(called, alice, ["d1"])
    else:
        duels.start(called.entry(bob).id, bob)
    for cell in "a5", "b5":
        called.put(alice, cell)
        assert called.look().thinking == 1
        assert not called.entry(bob).seats[0].is_away
        called.run_out()
    assert called.entry(bob).seats[0].is_away


def test_the_round_ends_when_all_who_are_left_are_away(called, alice, bob):
    play(called, alice, TOP_ROW[:3])
    duels.finish(called.entry(alice).id, alice)
    assert called.look() is None
    assert (called.round.cards_called, called.round.calls_ended) == (4, 4)
    assert called.standings()[0] == (1, "alice", 1)


def test_a_process_that_read_an_old_call_changes_nothing(called, alice, bob):
    called.put(alice, "a1")
    stale = called.round
    called.run_out()
    assert calling._end_call(stale, is_late=True) is None
    assert called.round.cards_called == 2
    assert called.entry(bob).seats[0].run.placed == 1


def test_the_queries_of_a_call_do_not_grow_with_the_field(olga):
    def queries(size):
        names = [f"p{size}-{n}" for n in range(size)]
        evening = CalledEvening(olga, *(Player.objects.create(name=n, key=n) for n in names))
        with CaptureQueriesContext(connection) as made:
            assert evening.run_out().call.n == 1
        return len(made)

    assert queries(2) == queries(30)


def test_an_outage_gives_the_open_card_its_time_again_and_voids_nothing(called, alice, bob):
    called.put(alice, "a1")
    long_ago = timezone.now() - timedelta(minutes=20)
    Uptime.objects.create(since=long_ago, until=long_ago)
    Round.objects.filter(pk=called.round_id).update(closes_at=long_ago, call_ends_at=long_ago)
    Run.objects.update(started_at=long_ago)
    assert called.look().call.n == 0
    downtime.beat()
    assert called.look(after=22).call.n == 0
    assert called.look(after=27).call.n == 1
    play(called, alice, TOP_ROW[1:])
    assert called.row.rounds.first().state == "over"
    record.verify(visibility.record_of(called.entry(alice)))


def test_a_round_that_a_restore_voided_is_played_again(called, alice):
    play(called, alice, ["a1"])
    Round.objects.filter(pk=called.round_id).update(void=True, seconds_lost=60)
    revealing.reveal_due()
    assert called.row.rounds.first().state == "void"
    again = schedule.next_round(called.row)
    assert (again.number, again.round.card_seconds) == (1, 10)


def test_a_pause_outlasts_the_clock_and_an_outage(called, olga, alice):
    for __ in range(2):
        organising.hold(called.id, olga)
    downtime.beat(first=True)
    assert called.run_out().call.is_paused
    organising.resume(called.id, olga)
    assert called.row.due_at is None
    assert called.look(after=8).call.n == 0
    assert called.run_out().call.n == 1


def test_ending_a_paused_round_counts_the_cards_called(
    called, olga, alice, django_capture_on_commit_callbacks
):
    play(called, alice, TOP_ROW[:6])
    organising.hold(called.id, olga)
    with django_capture_on_commit_callbacks(execute=True):
        organising.shorten(called.id, olga)
    assert called.entry(alice).seats[0].run.placements[6].missed
    called.look()
    assert (called.row.state, called.row.ending) == ("over", "shortened")
    assert called.standings()[0] == (1, "alice", 1)


def test_a_pause_that_nobody_ends_is_given_up(
    called, olga, alice, django_capture_on_commit_callbacks
):
    organising.hold(called.id, olga)
    with django_capture_on_commit_callbacks(execute=True):
        called.wait()
    called.look()
    assert called.row.ending == "abandoned"
    assert called.entry(alice).revealed


def test_the_forms_propose_it_and_a_program_must_name_it(client, olga):
    client.force_login(olga)
    form = client.get("/tournaments/new/").context["form"]
    assert form["pace"].value() == "called"
    assert len(list(form["pace"])) == 3
    made = client.post("/api/v1/tournaments", {"name": "Old"}, content_type="application/json")
    assert made.json()["pace"] == "together"


def test_the_field_is_bounded(olga, alice, bob, carol):
    evening = Evening(olga, alice, bob, pace="called")
    with mock.patch.object(Called, "largest_field", 2), pytest.raises(Refusal, match="limit"):
        entering.enter(evening.id, carol)


def test_the_room_is_told_of_a_big_score_once_its_call_has_ended(called, alice, monkeypatch):
    def told():
        played = schedule.round_in_play(called.row)
        return broadcasting.of(played, broadcasting.names_in(called.id)).for_pages()["big"]

    first = next(move for move in rules.Run(CARDS).play(TOP_ROW).placements if move.points)
    monkeypatch.setattr(broadcasting, "BIG_SCORE", first.points)
    play(called, alice, TOP_ROW[: first.n])
    called.put(alice, first.cell)
    assert told() is None
    called.run_out()
    assert (told()["points"], told()["names"]) == (first.points, ["alice"])


def test_verify_refuses_a_missed_move_on_a_cell_of_choice():
    run = record.RecordedRun(0, "ann", 0, (record.RecordedMove("c3", 0, missed=True),))
    with pytest.raises(record.Discrepancy, match="a missed card goes on b1"):
        record.verify(record.Record(1, "x", SEED, rules.commitment(SEED), 9, "void", (run,)))


@pytest.mark.usefixtures("quick_house")
def test_missed_moves_are_never_judged(called, alice, bob):
    called.put(bob, "c3")
    play(called, alice, TOP_ROW[:8])
    called.put(bob, "a1")
    called.close()
    entry = called.entry(bob)
    reviews.debrief(entry, bob.pk)
    reviews.review(entry, "bob")
    work()
    debrief, [review] = reviews.debrief(entry, bob.pk), reviews.review(entry, "bob")["runs"]
    assert [move["n"] for move in debrief["moves"]] == [0, 8]
    assert review["moves"] == debrief["moves"]
    assert {mistake.n for mistake in mistakes.waiting(bob)} <= {0, 8}
    kept = Debrief.objects.get()
    assert {n for n, __ in kept.choices} <= {0, 8}
    assert len(kept.card_luck) == 9
