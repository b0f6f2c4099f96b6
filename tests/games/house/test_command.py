import io
import json
import os
import subprocess
import sys

import pytest

from games.house import measure
from games.house.command import main
from games.house.habits import habits
from games.rules import Run
from tests.games.house.runs import SEEDS, house_run


def play(tmp_path, data):
    (tmp_path / "seeds.txt").write_bytes(data)
    return main(["--level", "2", "--seeds", str(tmp_path / "seeds.txt")])


def result(number):
    run = house_run(2, number)
    cells = [move.cell for move in run.placements]
    return {"seed": SEEDS[number], "cells": cells, "score": run.score}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_prints_a_line_for_each_seed(tmp_path, capsys, encoding):
    assert play(tmp_path, f"{SEEDS[0]}\r\n\r\n {SEEDS[1]}".encode(encoding)) == 0
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [result(0), result(1)]


def test_a_dash_reads_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SEEDS[0].encode())))
    assert main(["--level", "2", "--seeds", "-"]) == 0
    assert json.loads(capsys.readouterr().out) == result(0)


def test_an_empty_file_plays_nothing(tmp_path, capsys):
    assert play(tmp_path, b"") == 0
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (f"{SEEDS[0]}\n\nabc\n".encode(), "line 3"),
        (SEEDS[0].upper().encode(), "line 1"),
        (b"0" * 100_000, "line 1"),
        (b"abc\xff\xfe", "not UTF-8"),
    ],
    ids=["short", "capitals", "long", "binary"],
)
def test_a_bad_file_is_refused_in_one_line_before_any_play(tmp_path, capsys, data, complaint):
    assert play(tmp_path, data) == 2
    out, error = capsys.readouterr()
    assert out == ""
    assert complaint in error
    assert error.count("\n") == 1
    assert len(error) < 400


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_an_unreadable_file_is_refused(tmp_path, capsys, name):
    assert main(["--level", "1", "--seeds", str(tmp_path / name)]) == 2
    assert "cannot read" in capsys.readouterr().err


@pytest.mark.parametrize("level", ["0", "6", "five"])
def test_an_unknown_level_is_refused(level):
    with pytest.raises(SystemExit, match="2"):
        main(["--level", level, "--seeds", "-"])


def test_a_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    script = "import sys, games.house.command as house; sys.exit(house.main(sys.argv[1:]))"
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, "-c", script, "--level", "1", "--seeds", "-"],
            input=SEEDS[0].encode(),
            stdout=pipe,
            stderr=subprocess.PIPE,
            check=False,
        )
    assert (done.returncode, done.stderr) == (0, b"")


def test_measuring_prints_the_mean_and_its_standard_error(capsys):
    assert measure.main(["--level", "2", "--runs", "2", "--series", "tests", "--habits"]) == 0
    first, second = (house_run(2, number).score for number in (0, 1))
    expected = f"mean {(first + second) / 2:.1f} ± {abs(first - second) / 2:.1f}"
    assert expected in capsys.readouterr().out


def test_habits_count_what_happened():
    cards = ("Kd", "Kh", "4c", "4s", "Ks", "2c", "2d", "7h", "9s", "Jc")
    facts = list(habits([Run(cards).play(["a1", "b1", "c1", "d1", "e1"] * 2)]))
    assert "x1: 100.0% of points, 2.00 a run, 45 points each" in facts
    assert "full_house: 50.0% of lines, 88.9% of points" in facts
