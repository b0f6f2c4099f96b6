"""Taking a banned or deleted player out of every unfinished duel."""

from games.duels.deadlines import change
from games.duels.endings import end_duel, end_run
from games.duels.invitations import uninvite
from games.duels.locked import LockedDuel
from games.models import DuelState, Outcome, Player, RunState
from games.players import news


def withdraw(player: Player) -> None:
    """Close their sockets and empty tables, end a running run and forfeit waiting ones.

    Call it once `is_active` is stored as false, outside any transaction.
    """

    def act(locked: LockedDuel) -> None:
        for run in locked.runs:
            if run.player_id != player.pk or locked.is_over:
                continue
            if player.is_banned and not run.banned:
                locked.update(run, banned=True)
            begun = run.state != RunState.WAITING
            if run.state == RunState.PLAYING:
                end_run(locked, run)
            if locked.duel.state == DuelState.OPEN:
                end_duel(locked, Outcome.EXPIRED if begun else Outcome.CANCELLED)
            elif not begun and not run.forfeited:
                locked.update(run, forfeited=True)

    news.ACCESS.announce(player.pk)
    news.player_renamed(player.pk)
    for duel_id in player.unfinished_runs.values_list("duel_id", flat=True):
        change(duel_id, act)
    for duel_id in player.invitations.values_list("pk", flat=True):
        uninvite(duel_id, player)


def unrate_tables(player: Player) -> None:
    """Make friendly the empty tables of a player who is set aside, outside any transaction."""

    def act(locked: LockedDuel) -> None:
        if locked.duel.state == DuelState.OPEN:
            locked.update(locked.duel, rated=False, unrated_reason="moderation")

    rated = player.unfinished_runs.filter(duel__rated=True)
    for duel_id in rated.values_list("duel_id", flat=True):
        change(duel_id, act)
