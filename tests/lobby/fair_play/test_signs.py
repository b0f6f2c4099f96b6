import json
from random import Random

import pytest

from games import players, rules
from games.house import judge_command, scouts
from games.house.review import judge_run
from games.models import Duel, Kind, Player, Round, Run
from lobby.accounts import bringing
from lobby.fair_play import cases, copying, evidence, watching
from tests.lobby.fair_play.support import cheat, entry, fresh, judge, midnight, told, work
from tests.lobby.tournaments.calling import CalledEvening
from tests.lobby.tournaments.evening import HIGH
from tests.lobby.tournaments.week import Week
from tests.support import house
from tests.support.bots import TOP_ROW
from tests.support.duels import SEED, finished, play, registered, seated, table
from tests.support.rounds import open_round, played


def test_foresight_opens_a_case_then_sets_aside(clock, mod, alice):
    seen = []
    for __ in range(4):
        entry(clock, alice, 4), midnight(clock)
        seen.append((cases.of(alice).signs, fresh(alice).set_aside))
    assert seen == [([], False), ([], False), (["foresight"], False), (["foresight"], True)]
    assert (told(alice), told(mod)) == (["set_aside"], ["to_moderate"] * 2)
    cheat("alice", "--lift")
    entry(clock, alice, 4), midnight(clock)
    assert (cases.of(alice).signs, fresh(alice).set_aside) == ([], False)
    assert len(evidence.weighed_runs(alice, cases.of(alice).since)) == 1


def test_a_sealed_run_tells_a_moderator_nothing_and_holds_back_later_ones(
    clock, signed_in, mod, alice
):
    sealed, later = entry(clock, alice, 30, days=2), entry(clock, alice, 30)
    midnight(clock)
    Round.objects.filter(entries=later).get(revealed_at__isnull=False)
    client, path = signed_in(mod), "/moderation/players/alice/"
    assert (told(mod), cases.of(alice).foresight) == ([], 1)
    assert sealed not in client.get(path).text
    for reader, file in (client, f"{path}runs.jsonl"), (signed_in(alice), "/fair-play/runs.jsonl"):
        assert reader.get(file).text == ""
    midnight(clock)
    assert fresh(alice).set_aside
    assert sealed in client.get(path).text
    assert client.get(f"{path}runs.jsonl").text.count(SEED) == 2


def test_agreement_waits_for_the_duel_to_end(alice, bob):
    play(duel_id := seated(alice, bob), alice)
    judge(duel_id, alice, choices=[(0, True)] * 200)
    assert evidence.choices(alice, None).made == 0
    play(duel_id, bob)
    judge(duel_id, bob)
    assert cases.of(alice).signs == ["agreement"]


def test_a_run_that_is_not_judged_holds_back_later_ones(clock, alice):
    first = played(open_round(days=1), alice, TOP_ROW[:5])
    entry(clock, alice, 15), midnight(clock)
    assert cases.of(alice).foresight == 1
    judge(first.id, alice, -30)
    assert (cases.of(alice).signs, fresh(alice).set_aside) == (["foresight"], False)


def test_duels_challenges_and_called_rounds_are_not_weighed(clock, olga, alice, bob):
    called = CalledEvening(olga, alice, bob, rounds=1)
    called.put(alice, "a1")
    called.close()
    challenge = Week.challenge(alice).play(alice, HIGH)
    for duel_id in called.entry(alice).id, challenge, finished(alice, bob).id:
        judge(duel_id, alice, 30)
    Round.objects.update(revealed_at=clock.now)
    assert evidence.weighed_runs(alice, None) == []


def test_the_download_gives_the_judge_the_sites_odds(
    clock, quick_house, signed_in, alice, tmp_path
):
    cells = scouts.knowing_next(2, rules.deal(SEED)[:14])
    played(open_round(days=1), alice, cells)
    house.catch_up(), midnight(clock)
    (file := tmp_path / "runs").write_bytes(signed_in(alice).get("/fair-play/runs.jsonl").content)
    assert json.loads(file.read_text()) == {"seed": SEED, "cells": cells}
    [run] = judge_command.read_runs(str(file))
    bets = judge_run(run.cards, cells)["bets"]
    [weighed] = evidence.weighed_runs(alice, None)
    assert [weighed.odds] == pytest.approx(evidence.fair_play.odds_by_run([bets]))
    assert weighed.odds != 1


@pytest.mark.parametrize(
    ("kind", "matched", "signs"),
    [(Kind.REGISTERED, 90, ["agreement"]), (Kind.REGISTERED, 89, []), (Kind.BOT, 100, [])],
)
def test_agreement_only_opens_a_case(signed_in, mod, alice, bob, kind, matched, signs):
    duel = finished(alice, bob)
    Player.objects.filter(pk=alice.pk).update(kind=kind)
    Run.objects.filter(player=alice).update(times="1000 3500 ")
    judge(duel.id, bob)
    judge(duel.id, alice, choices=[(1, n < matched) for n in range(100)])
    assert (cases.of(alice).signs, fresh(alice).set_aside) == (signs, False)
    page = signed_in(mod).get("/moderation/players/alice/").text
    assert f"{matched} in 100 were Dragon’s. The median time for one was 2.5 s." in page


@pytest.mark.parametrize(("cells", "signs"), [((), ["boosting"]), (TOP_ROW[:30], [])])
def test_rating_from_opponents_who_hardly_play_opens_a_case(alice, cells, signs):
    others = [registered(name, wins=3, losses=3) for name in ("one", "two")]
    for other in others * 3:
        play(duel_id := seated(alice, other), alice)
        assert play(duel_id, other, cells).winner_seat == 0
    judge(duel_id, alice), judge(duel_id, other)
    assert (cases.of(alice).signs, fresh(alice).set_aside) == (signs, False)


def test_rating_from_forfeits_opens_a_case(clock, alice):
    for other in [registered(name) for name in ("one", "two")] * 3:
        play(duel_id := seated(alice, other), alice)
        judge(duel_id, alice)
        midnight(clock), midnight(clock)
    assert cases.of(alice).signs == ["boosting"]


def test_a_copy_is_found_mirrored_or_with_a_few_moves_changed():
    random = Random(1)
    runs = [(str(n), tuple(random.choices(rules.CELLS, k=50))) for n in range(200)]
    mirrored = tuple(cell[0] + str(6 - int(cell[1])) for cell in runs[7][1])
    changed = tuple("c3" if n % 12 == 0 else cell for n, cell in enumerate(runs[9][1]))
    runs += [("mirrored", mirrored), ("changed", changed), ("short", runs[3][1][:20])]
    assert list(copying.copies(runs)) == [("mirrored", "7"), ("changed", "9")]


def test_the_later_of_two_runs_alike_opens_a_case(clock, monkeypatch, alice, bob, carol):
    monkeypatch.setattr(watching, "BATCH", 2)
    cells, round_, ids = scouts.knowing_all(rules.deal(SEED), 2), open_round(days=1), []
    for player, own in (alice, cells), (bob, cells), (carol, TOP_ROW):
        clock.advance(seconds=1)
        ids.append(played(round_, player, own).id)
    judge(ids[2], carol, 30)
    assert cases.of(bob).signs == []
    midnight(clock), midnight(clock)
    assert (cases.of(alice).signs, cases.of(bob).signs) == ([], ["copying"])
    assert cases.of(bob).copies == [[ids[1], ids[0]]]
    assert fresh(carol).set_aside, "the second batch is weighed too"


def test_signing_in_is_no_way_out(clock, alice):
    entry(clock, guest := players.new_guest(), 30), midnight(clock)
    waiting = table(alice)
    assert bringing.bring(fresh(guest), alice)
    work()
    assert (fresh(alice).set_aside, cases.of(alice).signs) == (True, ["foresight"])
    assert cases.of(alice).waiting_since
    assert not Duel.objects.get(pk=waiting).rated


def test_the_account_of_a_confirmed_guest_can_be_made_to_give_back(alice, bob):
    play(duel_id := seated(alice, bob), alice)
    play(duel_id, bob, ())
    cases.confirm(guest := players.new_guest(), None)
    bringing.bring(fresh(guest), alice)
    assert [list(cases.confirm(fresh(alice), None)) for __ in range(2)] == [[bob], []]
