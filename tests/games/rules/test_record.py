import io
import json
import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import rules
from games.rules import record
from solitaire_poker.verify import main
from tests.games.rules.strategies import runs, seeds

# Format 1 as released: every later release must read this very file.
SAMPLE = Path(__file__).with_name("record-format-1.json")


@pytest.fixture
def verify(tmp_path, capsys):
    def verify(data):
        file = tmp_path / "duel.json"
        file.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        return main([str(file)]), *capsys.readouterr()

    return verify


def sample(*path, value=None):
    top = parent = json.loads(SAMPLE.read_bytes())
    if path:
        for key in path[:-1]:
            parent = parent[key]
        parent[path[-1]] = value
    return top


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_record_holds_however_it_was_saved(verify, encoding, newline):
    text = json.dumps(sample(), indent=2, ensure_ascii=False).replace("\n", newline)
    status, out, err = verify(text.encode(encoding))
    assert (status, out.splitlines()[:2], err) == (0, ["Hélène: 170", "bob: 0"], "")


def test_a_dash_reads_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SAMPLE.read_bytes())))
    assert main(["-"]) == 0
    assert "Hélène: 170" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (["seed"], "1" * 64, "commitment"),
        (["seed"], "é", "seed"),
        (["runs", 0, "score"], 180, "given as 180, but the moves make 170"),
        (["runs", 0, "moves", 1, "cell"], "a1", "move 2: a1 already holds a card"),
        (["runs", 0, "moves", 1, "cell"], "z9", "not a cell"),
        (["runs", 0, "moves", 3, "ms"], 0, "goes back"),
        (["runs", 0, "moves", 0, "ms"], -1, "goes back"),
        (["runs", 0, "moves", 49, "ms"], 301_001, "past the end"),
        (["runs", 1, "seat"], 0, "seat 0 and"),
        (["runs"], [], "seat 0 and"),
        (["outcome"], "draw", "outcome"),
        (["outcome"], "forfeit", "outcome"),
        (["outcome"], "triumph", "none of"),
        (["seconds"], 0, "one second"),
    ],
)
def test_a_discrepancy_is_named(verify, path, value, said):
    status, out, err = verify(sample(*path, value=value))
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert said in err


def test_a_move_within_the_grace_holds(verify):
    assert verify(sample("runs", 0, "moves", 49, "ms", value=301_000))[0] == 0


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\xff\xfe", "not UTF-8"),
        (b'{"format": 1,', "not JSON"),
        (b"[" * 100_000, "nested"),
        (b'{"format": ' + b"9" * 5000 + b"}", "too long"),
        (b" " * (record.MAX_BYTES + 1), "larger than 1 MB"),
        (b'{"format": 1, "format": 1}', "twice"),
        ([], "not a JSON object"),
        ({"code": "sealed"}, 'no "format"'),
        (sample("runs", value={}), "runs is not a list"),
        (sample("runs", 1, value=7), "runs[1] is not a JSON object"),
        (sample("runs", 0, "player", value=7), "runs[0].player is not text"),
        (sample("runs", 0, "moves", 2, value={"ms": 1}), 'no "runs[0].moves[2].cell"'),
        (sample("format", value=2), "format is 2"),
        (sample("format", value=True), "whole number"),
        (sample("runs", 0, "moves", 2, "ms", value="3"), "runs[0].moves[2]"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_gets_one_clear_line(verify, data, said):
    status, out, err = verify(data)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err


def test_a_missing_file_or_a_folder_is_no_record(tmp_path, capsys):
    assert main([str(tmp_path / "gone.json")]) == main([str(tmp_path)]) == 2
    assert capsys.readouterr().err.count("cannot read") == 2


def test_a_name_cannot_forge_a_line_or_drive_the_terminal(verify):
    _, out, _ = verify(sample("runs", 1, "player", value="bob: 999\n\x1b[2J\ud800"))
    assert out.splitlines()[1] == r"bob: 999\n\x1b[2J\ud800: 0"


@given(st.data(), seeds)
def test_a_record_replays_to_its_scores(data, seed):
    played = [data.draw(runs(st.just(seed))) for _ in range(2)]
    recorded = tuple(
        record.RecordedRun(
            seat, "p", run.score, tuple(record.RecordedMove(m.cell, m.ms) for m in run.placements)
        )
        for seat, run in enumerate(played)
    )
    outcome = "draw" if played[0].score == played[1].score else "win"
    written = record.Record(1, "k3Vq9xTz", seed, rules.commitment(seed), 300, outcome, recorded)
    assert record.read(json.dumps(asdict(written)).encode()) == written
    record.verify(written)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)
paths = st.sampled_from(
    [[name] for name in sample()]
    + [["runs", 0], *(["runs", 0, name] for name in sample()["runs"][0])]
    + [["runs", 0, "moves", 4], ["runs", 0, "moves", 4, "cell"], ["runs", 0, "moves", 4, "ms"]]
)
mutants = st.builds(lambda p, v: json.dumps(sample(*p, value=v)).encode(), paths, json_values)


@given(st.binary() | mutants)
def test_the_reader_raises_only_its_own_errors(data):
    with suppress(record.NotARecord, record.Discrepancy):
        record.verify(read := record.read(data))
        assert [run.score for run in read.runs] == [170, 0]
