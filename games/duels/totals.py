"""Adding a result to the running totals, in the transaction that ends its duel."""

from collections import Counter
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db.models import F

from games.duels.snapshot import Seat, Snapshot
from games.models import Rivalry, RunState, Totals


def add_runs(duel: Snapshot) -> None:
    """Both players' rows are locked, so no other duel adds to the same totals meanwhile."""
    assert duel.revealed, "totals are public"
    kept = Totals.objects.in_bulk([seat.player_id for seat in duel.seats])
    for seat in duel.seats:
        if seat.state == RunState.DONE:
            totals = kept.get(seat.player_id) or Totals(player_id=seat.player_id)
            _add_run(totals, duel, seat)
            totals.save(force_insert=seat.player_id not in kept)


def week_of(moment: datetime) -> date:
    day = moment.astimezone(settings.SITE_TIME_ZONE).date()
    return day - timedelta(days=day.weekday())


def _add_run(totals: Totals, duel: Snapshot, seat: Seat) -> None:
    score = seat.run.score
    made = Counter(line.figure.value for move in seat.run.placements for line in move.lines)
    totals.runs += 1
    totals.points += score
    totals.figures = made + Counter(totals.figures)
    if score > totals.best:
        totals.best, totals.best_duel = score, duel.id
    if not duel.rated:
        return
    if score > totals.rated_best:
        totals.rated_best, totals.rated_best_duel = score, duel.id
    assert duel.ended_at
    week = week_of(duel.ended_at)
    if score > (totals.week_best if totals.week == week else 0):
        totals.week, totals.week_best, totals.week_best_duel = week, score, duel.id


def add_rivalry(duel: Snapshot) -> None:
    first, second = sorted(duel.seats, key=lambda seat: seat.player_id)
    tally = {first.number: "wins", second.number: "losses", None: "draws"}[duel.winner_seat]
    pair = {"player_id": first.player_id, "opponent_id": second.player_id}
    # Both players' rows are locked, so no other duel makes this one meanwhile.
    if not Rivalry.objects.filter(**pair).update(**{tally: F(tally) + 1}):
        Rivalry.objects.create(**pair, **{tally: 1})
