"""Luck, strength and the signs of cheating, with no site."""

import json
import math
import random
from collections import Counter
from functools import cache
from statistics import fmean, variance

import numpy as np
import pytest

from games.house import fair_play, luck
from games.house.judge_command import main
from games.house.levels import LEVELS
from games.house.measure import seeds
from games.house.network import network_of
from games.house.positions import position, turn_next
from games.house.review import judge_run, review_run
from games.house.search import glance, outlook
from games.house.sparring import PLAYERS
from games.house.strength import better_of, nearest_level, strength
from games.rules import Run, deal
from games.rules.cards import PACK
from tools.luck import sample

SEED, OTHER = seeds("luck tests", 2)
CARDS = tuple(deal(SEED))


@cache
def cells_of(player):
    return PLAYERS[player](CARDS)


@pytest.mark.parametrize(("player", "n"), [("level 1", 3), ("pupil 8", 17), ("level 4", 40)])
def test_over_the_cards_that_could_come_luck_averages_0_and_each_bet_1(player, n):
    cells, unseen = cells_of(player)[:n], Counter(PACK * 2) - Counter(CARDS[:n])
    known = {
        k: outlook(network_of(5), luck._left_by(Run(CARDS).play(cells), k - 1))
        for k in range(1, n + 1)
    }
    weighed = [luck.Weighing(Run((*CARDS[:n], card)).play(cells), n + 1, known) for card in unseen]
    lucks, bets = [each.luck[n] for each in weighed], [each.bets[n] for each in weighed]
    assert np.ptp(lucks) > 1
    assert np.average(lucks, weights=list(unseen.values())) == pytest.approx(0, abs=1e-9)
    assert np.average(bets, axis=0, weights=list(unseen.values())) == pytest.approx(1, abs=1e-12)


def test_cards_taken_for_alike_are_worth_the_same():
    run = Run(CARDS).play(cells_of("level 2"))
    for n in range(0, 49, 4):
        here = position(run.until(n).board, CARDS[n], CARDS[:n])
        grids = here.place(np.array([0]), np.flatnonzero(here.grids.cards[0] < 0)[:1])
        each = glance(network_of(5), turn_next(grids)[0])
        assert outlook(network_of(5), grids).values == pytest.approx(each, abs=0.01)


def test_the_pass_gives_the_review_and_counts_the_card_turned_last_but_no_later_one():
    cells = cells_of("level 3")[:12]
    judged = judge_run(CARDS, cells)
    assert judged["moves"] == review_run(CARDS, cells)
    assert judged["luck"] == pytest.approx(
        luck.Weighing(Run(CARDS).play(cells), 13, {}).luck, abs=0.06
    )
    assert judge_run(CARDS[:13] + CARDS[:12:-1], cells) == judged
    assert judge_run(CARDS, cells, 12)["luck"] == judged["luck"][:12]


def test_luck_explains_most_of_a_strong_players_score():
    runs = [sample("noisy 2", seed) for seed in seeds("fresh", 10)]
    worths = [run.score - (run.terms * luck.SHARES).sum() for run in runs]
    assert variance(worths) < 0.35 * variance([run.score for run in runs])


@pytest.mark.parametrize(("mean", "deviation"), [(150, 35), (500, 110), (750, 135), (1200, 80)])
def test_an_interval_holds_the_mean_and_a_level_is_named(mean, deviation):
    chance = random.Random(mean)
    for runs in (1, 5, 20):
        found = [strength([chance.gauss(mean, deviation) for _ in range(runs)]) for _ in range(600)]
        assert fmean(each.low <= mean <= each.high for each in found) > 0.93
    assert fmean(nearest_level(each.value).mean == mean for each in found) > 0.9
    assert fmean(each.high - each.low for each in found) < 1.1 * deviation + 10


def test_the_nearest_level_and_the_better_of_two():
    assert [nearest_level(points) for points in (0, 401, 480, 990)] == [
        LEVELS[n] for n in (1, 3, 3, 5)
    ]
    assert [better_of(700, other) for other in (600, 690, 720, 800)] == [0, None, None, 1]


def test_the_odds_are_a_fair_game_and_an_honest_past_hides_nothing():
    win, loss = [math.log(1.5)] * 4, [math.log(0.5)] * 4
    paths = [[win if path >> n & 1 else loss for n in range(6)] for path in range(64)]
    assert fmean(fair_play.odds_by_run(path)[-1] for path in paths) == pytest.approx(1)
    assert fair_play.foresight([loss] * 100) == 1
    assert fair_play.foresight([loss] * 100 + [win] * 42 + [loss] * 50) > 10_000
    assert math.isfinite(fair_play.foresight([[50] * 4] * 100))


def test_only_real_choices_count_for_agreement():
    def move(n, loss, *losses):
        return {"n": n, "loss": loss, "losses": dict(enumerate(losses))}

    moves = [move(0, 0, 0, 5, 50), move(1, 5, 0, 5, 50), move(2, 0, 0, 80, 90), move(3, 0, 0, 0, 9)]
    assert fair_play.real_choices(moves) == [(0, True), (1, False)]
    assert fair_play.agreement(fair_play.real_choices(moves)) == 0.5
    assert fair_play.agreement([]) is None


@pytest.fixture
def judge(tmp_path, capsys):
    def run(data):
        (path := tmp_path / "runs.jsonl").write_bytes(data)
        status, printed = main(["--runs", str(path)]), capsys.readouterr()
        return json.loads(printed.out) if status == 0 else (status, printed.err)

    return run


RUNS = [{"seed": SEED, "cells": ["a1", "b1", "c1", "d1", "e1"]}, {"seed": OTHER, "cells": ["c2"]}]
LINES = "".join(json.dumps(run) + "\n" for run in RUNS)


def test_judge_reads_its_file_however_it_was_saved(judge):
    clean = judge(LINES.encode())
    assert clean["runs"][0]["luck"] == round(sum(judge_run(CARDS, RUNS[0]["cells"])["luck"]), 1)
    assert set(clean) == {"runs", "strength", "foresight", "agreement"}
    for saved in (
        LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        LINES.encode("utf-16"),
        b"".join(json.dumps(run, indent=2).encode("utf-8-sig") for run in RUNS),
        json.dumps(RUNS).encode(),
    ):
        assert judge(saved) == clean


def test_a_deal_played_again_is_no_sign_of_foresight(judge):
    line = (json.dumps({"seed": SEED, "cells": cells_of("level 4")[:6]}) + "\n").encode()
    assert judge(line * 6)["foresight"] == judge(line)["foresight"]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("{oops", "line 3: not JSON"),
        ('{"seed": "abc", "cells": []}', "line 3: a seed is 64"),
        (json.dumps({"seed": SEED}), "line 3: a run is"),
        (json.dumps({"seed": SEED, "cells": ["a1", "a1"]}), "line 3, card 2: a1 already holds"),
        (json.dumps({"seed": SEED, "cells": [["z9"]]}), "is not a cell"),
    ],
)
def test_judge_names_what_is_wrong(judge, line, told):
    status, message = judge((LINES + line).encode())
    assert status == 2
    assert told in message
    assert "holds no run" in judge(b"\n")[1]
