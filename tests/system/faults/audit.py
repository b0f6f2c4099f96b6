"""Checking every duel against its own record, and every rating against the duels."""

import json
from collections import Counter

from pytest import approx

from games import rules
from games.core import glicko
from games.rules import record
from tests.support.cluster import sql


def audit(site, players, acknowledged=None):
    """`players` have met only each other. Gives the number of their duels that have a result."""
    names = {player.name for player in players}
    rows = sql(
        site,
        "SELECT duel_id, name, rating_before, rating_after FROM games_run"
        " JOIN games_player p ON p.id = player_id JOIN games_duel d ON d.id = duel_id"
        " ORDER BY d.ended_at, duel_id, seat",
    )
    stored = {}
    for duel_id, name, *change in rows:
        if name in names:
            stored.setdefault(duel_id, []).append(change)
    duels = {duel_id: _verified(site, duel_id) for duel_id in stored}
    for (duel_id, seat), placements in (acknowledged or {}).items():
        _check_moves(duels[duel_id], seat, placements)
    decided = [duel for duel in duels.values() if duel["outcome"] in ("win", "draw", "forfeit")]
    _check_tallies(site, names, decided)
    _check_ratings(site, names, [duel for duel in decided if duel["rated"]], stored)
    return len(decided)


def _verified(site, duel_id):
    duel = site.visitor().duel(duel_id)
    kept = record.read(json.dumps(site.visitor().get(f"/duels/{duel_id}/record")).encode())
    record.verify(kept)
    scores = [run.score for run in kept.runs]
    # The result was drawn from these columns, and the record from the moves alone.
    rows = sql(
        site, "SELECT score, placed FROM games_run WHERE duel_id = %s ORDER BY seat", duel_id
    )
    assert rows == [(run.score, len(run.moves)) for run in kept.runs], duel_id
    if kept.outcome == "win":
        assert duel["winner_seat"] == scores.index(max(scores)), duel_id
    told = sql(site, "SELECT 1 FROM games_notice WHERE duel_id = %s AND kind = 'result'", duel_id)
    assert len(told) == (0 if kept.outcome == "cancelled" else len(kept.runs)), duel_id
    return duel


def _check_moves(duel, seat, placements):
    cards, moves = rules.deal(duel["seed"]), duel["runs"][seat]["moves"]
    for n, placed in placements.items():
        assert n < len(moves), f"move {n} of {duel['id']} was acknowledged and is lost"
        assert moves[n].items() <= placed.items(), duel["id"]
        assert placed["card"] == cards[n]


def _result(duel, seat):
    return 0.5 if duel["winner_seat"] is None else float(duel["winner_seat"] == seat)


def _check_tallies(site, names, duels):
    results = Counter((r["player"], _result(d, r["seat"])) for d in duels for r in d["runs"])
    for name in names:
        shown = site.visitor().get(f"/players/{name}")
        tallies = [shown["wins"], shown["draws"], shown["losses"]]
        assert tallies == [results[name, result] for result in (1, 0.5, 0)], name


def _check_ratings(site, names, duels, stored):
    ratings = dict.fromkeys(names, glicko.NEW)

    def rate(duel):
        before = [ratings[run["player"]] for run in duel["runs"]]
        after = [
            glicko.after_period(before[seat], [(before[1 - seat], _result(duel, seat))])
            for seat in (0, 1)
        ]
        changes = [approx([b.value, a.value]) for b, a in zip(before, after, strict=True)]
        return changes == stored[duel["id"]] and after

    while duels:
        # Duels that end together are not always rated in the order of their times.
        duel = next(filter(rate, duels), None)
        assert duel, f"{duels[0]['id']} was not rated from the ratings that the others left"
        ratings.update(zip((run["player"] for run in duel["runs"]), rate(duel), strict=True))
        duels.remove(duel)
    for name, rating in ratings.items():
        columns = "rating, deviation, volatility"
        (row,) = sql(site, f"SELECT {columns} FROM games_player WHERE name = %s", name)
        assert row == approx(tuple(rating)), name
