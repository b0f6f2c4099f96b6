"""Calling a round's cards to its whole field, one after another.

Any process may try to end a call. The update of the round's row is conditional on the version that
it read, so only one does, and the missed moves are in the same transaction.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone

from games.core.storage import writing
from games.duels import downtime, news
from games.duels.calls import Call, call_of
from games.duels.locked import AFTER_GRACE
from games.models import Duel, DuelState, Round, Run, RunState
from games.models.duels import is_away
from games.rounds import entries
from games.rounds.replays import replays_of
from games.rules import PILE_SIZE


class Progress(NamedTuple):
    call: Call
    # How many players the open card waits for.
    thinking: int


class _Unplaced(NamedTuple):
    """A run that has not placed the open card."""

    pk: int
    duel: str
    cells: str
    missed: int
    back_at: int


def start(round_id: str, player_ids: Collection[int], at: datetime | None = None) -> None:
    """Make the entries, and call the first card."""
    with writing():
        if entries.start_together(round_id, player_ids, at) is not None:
            round_ = Round.objects.get(pk=round_id)
            _change(_as_read(round_), round_id, cards_called=1, call_ends_at=_whole_time(round_))


def in_play() -> list[str]:
    """The ids of the rounds that are being called."""
    called = Round.objects.filter(
        revealed_at=None, closes_at__lte=timezone.now(), cards_called__gt=0
    )
    return list(called.values_list("pk", flat=True))


def advance(round_id: str, heard_until: datetime) -> Progress | None:
    """End the open call if it waits for nobody, or if its time is out. None once no run is left.

    Every move that reached this process before `heard_until` has been stored.
    """
    round_ = Round.objects.get(pk=round_id)
    call = call_of(round_)
    assert call
    if not call.is_open:
        entries.end_runs(round_id)
        return None
    playing = list(_playing(round_id).values_list("placed", "missed", "back_at"))
    if not playing:
        return None
    thinking = sum(run[0] == call.n and not is_away(*run) for run in playing)
    if round_.call_ends_at is None:
        return Progress(call, thinking)
    is_late = heard_until >= round_.call_ends_at + AFTER_GRACE
    # An outage that is not yet on record is about to give the card more time.
    if thinking and (not is_late or downtime.is_unrecorded(timezone.now())):
        return Progress(call, thinking)
    return _end_call(round_, is_late=is_late) or Progress(call, thinking)


def pause(round_id: str) -> None:
    """The open card may still be placed, but its clock stops and no other is called."""
    _change(_open(round_id).exclude(call_ends_at=None), round_id, call_ends_at=None)


def resume(round_id: str) -> None:
    ends_at = _whole_time(Round.objects.get(pk=round_id))
    _change(_open(round_id).filter(call_ends_at=None), round_id, call_ends_at=ends_at)


def stop(round_id: str) -> None:
    """End the open call, and call no more cards. The runs then end as they stand."""
    if round_ := _open(round_id).first():
        _end_call(round_, is_late=True, is_last=True)


def _end_call(round_: Round, *, is_late: bool, is_last: bool = False) -> Progress | None:
    """None if a player has just come back, or another process was quicker."""
    n = round_.calls_ended
    with writing():
        behind = _playing(round_.id).filter(placed=n).select_for_update(of=["self"], no_key=True)
        rows = behind.order_by("pk").values_list("pk", "duel", "cells", "missed", "back_at")
        unplaced = [_Unplaced(*row) for row in rows]
        if not is_late and not all(is_away(n, run.missed, run.back_at) for run in unplaced):
            return None
        present = _playing(round_.id).filter(placed=n + 1).count()
        present += sum(not is_away(n + 1, run.missed | 1 << n, run.back_at) for run in unplaced)
        goes_on = present > 0 and n + 1 < PILE_SIZE and not is_last
        following = {
            "calls_ended": n + 1,
            "cards_called": n + 1 + goes_on,
            "call_ends_at": _whole_time(round_) if goes_on else None,
        }
        if not _change(_as_read(round_), round_.id, **following):
            return None
        _place_missed(round_, n, unplaced)
        round_.refresh_from_db()
    call = call_of(round_)
    assert call
    return Progress(call, present if goes_on else 0)


def _place_missed(round_: Round, n: int, runs: list[_Unplaced]) -> None:
    """One statement for all the runs where the card goes on the same cell and earns the same."""
    assert round_.closes_at
    ms = int((timezone.now() - round_.closes_at).total_seconds() * 1000)
    replays, alike = replays_of(round_.seed), defaultdict(list)
    for run in runs:
        move = replays.resumed(run.duel, run.cells).miss().placements[-1]
        alike[move.cell, move.points].append(run.pk)
    for (cell, points), run_ids in alike.items():
        Run.objects.filter(pk__in=run_ids).update(
            placed=n + 1,
            score=F("score") + points,
            cells=Concat("cells", Value(cell), output_field=TextField()),
            times=Concat("times", Value(f"{ms} "), output_field=TextField()),
            missed=F("missed") + (1 << n),
        )


def _change(rounds: QuerySet[Round], round_id: str, **fields: object) -> bool:
    if changed := rounds.update(call_version=F("call_version") + 1, **fields):
        news.CALL_CHANGED.announce(round_id)
    return bool(changed)


def _as_read(round_: Round) -> QuerySet[Round]:
    return Round.objects.filter(pk=round_.id, call_version=round_.call_version)


def _open(round_id: str) -> QuerySet[Round]:
    """Not a round whose runs have all ended: revealing it locks it before its tournament."""
    unfinished = Duel.objects.filter(round=OuterRef("pk"), state=DuelState.PLAYING)
    return Round.objects.filter(Exists(unfinished), pk=round_id, calls_ended__lt=F("cards_called"))


def _playing(round_id: str) -> QuerySet[Run]:
    return Run.objects.filter(duel__round=round_id, state=RunState.PLAYING)


def _whole_time(round_: Round) -> datetime:
    assert round_.card_seconds
    return timezone.now() + timedelta(seconds=round_.card_seconds)
