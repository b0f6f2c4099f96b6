"""Giving a guest's duels to the account that they sign in to.

What cannot be the account's stays with the guest's row, which its caller makes anonymous.
"""

import math

from django.db.models import F, Q, QuerySet

from games import players
from games.duels import totals
from games.duels.deadlines import catch_up
from games.duels.endings import end_run
from games.duels.locked import LockedDuel
from games.duels.saving import save_all
from games.models import Duel, Player, Result, Round, Run, RunState, ScoreCount


def lock(guest: Player, account: Player) -> dict[int, Player]:
    """Both players read afresh. Their unfinished duels are locked first, as everywhere."""
    LockedDuel.lock_all(_unfinished(guest, account))
    return players.lock_all([guest.pk, account.pk])


def move_duels(guest: Player, account: Player) -> None:
    """Call it after `lock`."""
    shared = list(guest.runs.filter(duel__runs__player=account).values_list("duel", flat=True))
    moving = guest.runs.exclude(duel__in=shared)
    totals.move(guest, account, moving, shared)
    in_play = _unfinished(guest, account)
    rounds = Round.objects.filter(pk__in=guest.runs.values("duel__round"), revealed_at=None)
    # So that none is revealed, and scored, halfway.
    list(rounds.select_for_update(no_key=True).order_by("pk"))

    twice = guest.opened.filter(round__in=account.opened.exclude(round=None).values("round"))
    spare = [_keep_one(entry, guest, account) for entry in twice.select_related("round")]
    moving = moving.exclude(duel__in=spare)
    Result.objects.filter(duel__in=moving.values("duel")).update(player=account)
    moved = Duel.objects.filter(pk__in=moving.values("duel"))
    moved.filter(opener=guest).update(opener=account)
    moved.update(version=F("version") + 1)
    moving.update(player=account)

    all_locked = LockedDuel.lock_all(in_play)
    for locked in all_locked:
        _settle(locked, guest, account)
        if locked.duel.id in spare:
            locked.result = None
    save_all(all_locked)
    for result in Result.objects.filter(duel__in=spare, round__revealed_at=None):
        counted = ScoreCount.objects.filter(round=result.round_id, score=result.score)
        counted.update(results=F("results") - 1)
        result.delete()


def _unfinished(guest: Player, account: Player) -> list[str]:
    seated = Run.objects.filter(player__in=[guest, account], decided_at=None)
    invited = Duel.objects.filter(Q(invited=guest) | Q(invited=account))
    return [*seated.values_list("duel", flat=True), *invited.values_list("pk", flat=True)]


def _keep_one(guests: Duel, guest: Player, account: Player) -> str:
    """Both entered this round. Gives the id of the entry that is left to the guest's row."""
    assert guests.round
    accounts = account.opened.get(round=guests.round)
    results = Result.objects.filter(duel__in=[guests, accounts])
    if guests.round.revealed_at:
        keeps_own = results.filter(player=account).exists() or not results.exists()
    else:
        keeps_own = _start_of(accounts) <= _start_of(guests)
    if keeps_own:
        return guests.id
    _swap(accounts, guests, results)
    return accounts.id


def _start_of(entry: Duel) -> tuple[float, float]:
    """Where all clocks start at once, the first card placed tells which run began first."""
    run = entry.runs.get()
    started = run.started_at.timestamp() if run.started_at else math.inf
    own = (ms for n, (__, ms) in enumerate(run.moves) if not run.missed >> n & 1)
    return started, min(own, default=math.inf)


def _swap(one: Duel, other: Duel, results: QuerySet[Result]) -> None:
    """In steps, since at no moment may a player have two entries or results in a round."""
    owners, kept = {other.id: one.opener_id, one.id: other.opener_id}, list(results)
    results.delete()
    Duel.objects.filter(pk=one.id).update(round=None)
    for duel_id, owner in owners.items():
        entry = Duel.objects.filter(pk=duel_id)
        entry.update(opener=owner, round=one.round_id, version=F("version") + 1)
        Run.objects.filter(duel=duel_id).update(player=owner)
    for result in kept:
        result.player_id = owners[result.duel_id]
    Result.objects.bulk_create(kept)


def _settle(locked: LockedDuel, guest: Player, account: Player) -> None:
    """Stop any run that is left to the guest's row, and have the duel's sockets told."""
    duel = locked.duel
    locked.update(duel, version=duel.version)
    if duel.invited_id in (guest.pk, account.pk):
        locked.update(duel, invited=None if duel.opener_id == account.pk else account)
    for run in locked.runs:
        if run.player_id != guest.pk or locked.is_over:
            continue
        other = locked.other(run)
        if run.state == RunState.WAITING or (other and other.state == RunState.WAITING):
            locked.update(run, forfeited=True)
        if run.state == RunState.PLAYING:
            end_run(locked, run)
        catch_up(locked)
