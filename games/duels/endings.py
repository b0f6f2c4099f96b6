"""The one way a run ends, and the one way a duel does."""

from datetime import timedelta

from games import glicko, news, players
from games.duels import downtime, totals
from games.duels.table import Table
from games.models import DuelState, HouseJob, NoticeKind, Outcome, Run, RunState
from games.rules import PILE_SIZE

WITH_A_RESULT = (Outcome.WIN, Outcome.DRAW, Outcome.FORFEIT)


def end_run(table: Table, run: Run) -> None:
    ended = min(table.now, table.deadline(run))
    if run.placed == PILE_SIZE and run.started_at:
        ended = run.started_at + timedelta(milliseconds=run.moves[-1][1])
    table.update(run, state=RunState.DONE, ended_at=ended)
    other = table.other(run)
    if other is None or other.state != RunState.WAITING:
        return
    if table.duel.house is not None:
        # The house has no deadline.
        table.update(table.duel, start_by=None, warn_at=None)
        HouseJob.objects.create(duel=table.duel, task=HouseJob.Task.RUN)
        news.house_has_work()
    elif table.duel.start_by and table.now < table.duel.start_by:
        table.notify(other.player, NoticeKind.YOUR_TURN, run.player)


def end_duel(table: Table, outcome: Outcome, winner_seat: int | None = None) -> None:
    table.update(
        table.duel,
        state=DuelState.OVER,
        outcome=outcome,
        winner_seat=winner_seat,
        ended_at=table.now,
        warn_at=None,
        invited=None,
    )
    for run in table.runs:
        table.update(run, decided_at=table.now)
    if outcome in WITH_A_RESULT:
        for run in table.runs:
            table.update(run, result=0.5 if winner_seat is None else float(run.seat == winner_seat))
        _count(table)
        totals.add(table.snapshot())
    if outcome != Outcome.CANCELLED:
        for run in table.runs:
            other = table.other(run)
            table.notify(run.player, NoticeKind.RESULT, other.player if other else None)


def _count(table: Table) -> None:
    """Apply the result to both players, read afresh under a lock: another duel may end too."""
    duel = table.duel
    fresh = players.lock_all([run.player_id for run in table.runs])
    for run in table.runs:
        run.player = fresh[run.player_id]
    if duel.house is not None:
        person = table.runs[0].player
        if duel.winner_seat == 0 and duel.house > person.house_beaten:
            table.update(person, house_beaten=duel.house)
        return
    for run in table.runs:
        tally = {run.seat: "wins", None: "draws"}.get(duel.winner_seat, "losses")
        table.update(run.player, **{tally: getattr(run.player, tally) + 1})
    if duel.rated and downtime.spoiled(table):
        table.update(duel, rated=False, unrated_reason="outage")
    if duel.rated:
        _rate(table)


def _rate(table: Table) -> None:
    before = [run.player.strength for run in table.runs]
    for run in table.runs:
        assert run.result is not None
        after = glicko.after_period(before[run.seat], [(before[1 - run.seat], run.result)])
        table.update(
            run.player,
            rating=after.value,
            deviation=after.deviation,
            volatility=after.volatility,
            rated_at=table.now,
        )
        table.update(run, rating_before=before[run.seat].value, rating_after=after.value)
