"""Making a round's entries: one as its player comes, or the whole field at once."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext_noop as _

from games import players
from games.core.refusals import Refusal
from games.core.storage import writing
from games.duels import snapshot
from games.duels.deadlines import catch_up
from games.duels.endings import end_run
from games.duels.locked import LockedDuel
from games.duels.saving import save_all
from games.duels.snapshot import Snapshot
from games.models import Duel, DuelState, Player, Round, Run, RunState

# Runs are ended this many to a transaction, so that moves get their turn in between.
_AT_ONCE = 100


def entry_of(round_id: str, player_id: int | None) -> str | None:
    if player_id is None:
        return None
    mine = Duel.objects.filter(round=round_id, opener=player_id)
    return mine.values_list("pk", flat=True).first()


def enter(round_id: str, player: Player) -> Snapshot:
    """The player's entry in a round that each plays in their own time. Always the same one."""
    with writing():
        players.lock(player)
        if duel_id := entry_of(round_id, player.pk):
            return snapshot.load(duel_id)
        # Locked, so that the round is not revealed between this check and our commit.
        now = timezone.now()
        still_open = Round.objects.filter(together=False, revealed_at=None, closes_at__gt=now)
        round_ = still_open.select_for_update(no_key=True).filter(pk=round_id).first()
        if round_ is None or round_.closes_at is None:
            raise Refusal("duel_over", _("This round has closed."))
        duel = _entry(round_, player.pk, now)
        duel.start_by = duel.due_at = duel.expires_at = round_.closes_at
        duel.save(force_insert=True)
        Run.objects.create(duel=duel, seat=0, player=player)
        return snapshot.load(duel.id)


def start_together(
    round_id: str, player_ids: Collection[int], at: datetime | None = None
) -> dict[int, str] | None:
    """Start everyone's clock, and give each player's entry. None if it has started already."""
    now = at or timezone.now()
    with writing():
        # The condition is what keeps two processes from both starting it.
        upcoming = Round.objects.filter(pk=round_id, together=True, closes_at=None)
        if not upcoming.update(closes_at=now):
            return None
        round_ = Round.objects.get(pk=round_id)
        duels = [_entry(round_, player_id, now) for player_id in player_ids]
        runs = []
        for duel in duels:
            run = Run(duel=duel, player_id=duel.opener_id, seat=0)
            run.state, run.started_at = RunState.PLAYING, now
            duel.due_at = LockedDuel(duel, [run], now).next_deadline()
            runs.append(run)
        Duel.objects.bulk_create(duels)
        Run.objects.bulk_create(runs)
        return {duel.opener_id: duel.id for duel in duels}


def end_runs(round_id: str, player_id: int | None = None) -> None:
    """End every run of the round that is being played, or only this player's, started or not."""
    playing = Duel.objects.filter(round=round_id, state=DuelState.PLAYING)
    if player_id is not None:
        playing = playing.filter(opener=player_id)
    duel_ids = list(playing.order_by("pk").values_list("pk", flat=True))
    for first in range(0, len(duel_ids), _AT_ONCE):
        with writing():
            all_locked = LockedDuel.lock_all(duel_ids[first : first + _AT_ONCE])
            for locked in all_locked:
                for run in locked.in_state(RunState.PLAYING):
                    end_run(locked, run)
                for run in locked.in_state(RunState.WAITING) if player_id else ():
                    locked.update(run, forfeited=True)
                catch_up(locked)
            save_all(all_locked)


def close_early(round_ids: Collection[str]) -> None:
    """No run of these shared rounds starts from now on. Those being played are played out."""
    now = timezone.now()
    Round.objects.filter(pk__in=round_ids, shared=True, closes_at__gt=now).update(closes_at=now)


def hurry_unstarted(round_ids: Collection[str]) -> bool:
    """Have the clock settle the entries that an early close left waiting. It waits for no lock,
    so it says whether it reached them all."""
    runs = Run.objects.filter(duel__round__in=round_ids, state=RunState.WAITING, decided_at=None)
    waiting = list(runs.values_list("duel", flat=True))
    free = Duel.objects.select_for_update(skip_locked=True, no_key=True).filter(pk__in=waiting)
    reached = list(free.filter(state=DuelState.PLAYING).values_list("pk", flat=True))
    return Duel.objects.filter(pk__in=reached).update(due_at=timezone.now()) == len(waiting)


def _entry(round_: Round, player_id: int, now: datetime) -> Duel:
    return Duel(
        round=round_,
        seed=round_.seed,
        seconds=round_.seconds,
        opener_id=player_id,
        state=DuelState.PLAYING,
        rated=False,
        opened_at=now,
        seated_at=now,
        expires_at=now + timedelta(seconds=round_.seconds),
    )
