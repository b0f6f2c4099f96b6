"""Adding a result to the running totals, in the transaction that ends its duel."""

from collections import Counter
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db.models import F, Q, QuerySet

from games.duels import snapshot
from games.duels.snapshot import Seat, Snapshot
from games.models import Outcome, Player, Rivalry, Run, RunState, Totals
from games.models.totals import ENOUGH_OPPONENTS


def add_runs(duel: Snapshot, runs: list[Run]) -> None:
    """Both players' rows are locked, so no other duel adds to the same totals meanwhile."""
    assert duel.revealed, "totals are public"
    kept = Totals.objects.in_bulk([seat.player_id for seat in duel.seats])
    for seat in duel.seats:
        totals = kept.get(seat.player_id) or Totals(player_id=seat.player_id)
        opponent = duel.seats[1 - seat.number].player_id
        if duel.rated and opponent not in totals.opponents:
            totals.opponents = [*totals.opponents, opponent][:ENOUGH_OPPONENTS]
        if seat.state == RunState.DONE:
            _add_run(totals, duel, seat)
            if duel.rated and _was_unseen(runs[seat.number], runs[1 - seat.number]):
                assert duel.ended_at
                _add_to_boards(totals, seat.run.score, duel.id, duel.ended_at)
        if duel.rated or seat.state == RunState.DONE:
            totals.save(force_insert=seat.player_id not in kept)


def add_called(runs: QuerySet[Run], player_id: int) -> None:
    """Put on the boards those of these runs that were called. The player's row is locked."""
    called = runs.filter(
        duel__round__card_seconds__isnull=False,
        duel__round__revealed_at__isnull=False,
        duel__round__void=False,
        duel__outcome=Outcome.PLAYED,
    )
    if rows := list(called.values_list("score", "duel", "duel__round__revealed_at")):
        totals = Totals.objects.get_or_create(player_id=player_id)[0]
        for score, duel_id, revealed_at in rows:
            assert revealed_at
            _add_to_boards(totals, score, duel_id, revealed_at)
        totals.save()


def week_of(moment: datetime) -> date:
    day = moment.astimezone(settings.SITE_TIME_ZONE).date()
    return day - timedelta(days=day.weekday())


def _add_run(totals: Totals, duel: Snapshot, seat: Seat) -> None:
    score = seat.run.score
    totals.runs += 1
    totals.points += score
    totals.figures = _figures(seat) + Counter(totals.figures)
    if score > totals.best:
        totals.best, totals.best_duel = score, duel.id


def _was_unseen(run: Run, other: Run) -> bool:
    """Once the other run has started, a second window may be showing its cards."""
    assert run.ended_at
    return other.started_at is None or run.ended_at <= other.started_at


def _add_to_boards(totals: Totals, score: int, duel_id: str, at: datetime) -> None:
    if score > totals.rated_best:
        totals.rated_best, totals.rated_best_duel = score, duel_id
    week = week_of(at)
    if score and (week, score) > (totals.week or date.min, totals.week_best):
        totals.week, totals.week_best, totals.week_best_duel = week, score, duel_id


def add_rivalry(duel: Snapshot) -> None:
    first, second = sorted(duel.seats, key=lambda seat: seat.player_id)
    tally = {first.number: "wins", second.number: "losses", None: "draws"}[duel.winner_seat]
    pair = {"player_id": first.player_id, "opponent_id": second.player_id}
    # Both players' rows are locked, so no other duel makes this one meanwhile.
    if not Rivalry.objects.filter(**pair).update(**{tally: F(tally) + 1}):
        Rivalry.objects.create(**pair, **{tally: 1})


def move(guest: Player, account: Player, runs: QuerySet[Run], shared: list[str]) -> None:
    """Add these runs of a guest to an account. The duels between the two, `shared`, stay out."""
    decided = runs.exclude(result=None)
    results = Counter(decided.filter(duel__house=None).values_list("result", flat=True))
    Player.objects.filter(pk=account.pk).update(
        wins=F("wins") + results[1],
        losses=F("losses") + results[0],
        draws=F("draws") + results[0.5],
        house_beaten=max(guest.house_beaten, account.house_beaten),
    )
    Player.objects.filter(pk=guest.pk).update(
        wins=F("wins") - results[1],
        losses=F("losses") - results[0],
        draws=F("draws") - results[0.5],
    )
    _move_rivalries(guest, account)
    entered = account.opened.exclude(round=None).values("round")
    add_called(runs.exclude(duel__round__in=entered), account.pk)
    scores = list(decided.filter(state=RunState.DONE).values_list("score", "duel"))
    if not scores or (theirs := Totals.objects.filter(player=guest).first()) is None:
        return
    figures = Counter(theirs.figures)
    counted = guest.runs.filter(duel__in=shared).exclude(result=None)
    for duel in snapshot.load_many(counted.values_list("duel", flat=True)):
        figures -= _figures(next(seat for seat in duel.seats if seat.player_id == guest.pk))
    totals = Totals.objects.get_or_create(player=account)[0]
    totals.runs += len(scores)
    totals.points += sum(score for score, __ in scores)
    totals.figures = figures + Counter(totals.figures)
    if max(scores)[0] > totals.best:
        totals.best, totals.best_duel = max(scores)
    totals.save()
    theirs.delete()


def _move_rivalries(guest: Player, account: Player) -> None:
    theirs = Rivalry.objects.filter(Q(player=guest) | Q(opponent=guest))
    for old in theirs.exclude(player=account).exclude(opponent=account):
        other = old.opponent_id if old.player_id == guest.pk else old.player_id
        first, second = sorted([account.pk, other])
        is_turned = (old.player_id == other) != (first == other)
        wins, losses = (old.losses, old.wins) if is_turned else (old.wins, old.losses)
        new = Rivalry.objects.get_or_create(player_id=first, opponent_id=second)[0]
        Rivalry.objects.filter(pk=new.pk).update(
            wins=F("wins") + wins, losses=F("losses") + losses, draws=F("draws") + old.draws
        )
        old.delete()


def _figures(seat: Seat) -> Counter[str]:
    return Counter(line.figure.value for move in seat.run.placements for line in move.lines)
