"""Play now: a seat in one click."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Abs
from django.utils import timezone

from games import duels
from games.core.refusals import Refusal
from games.core.storage import exclusively
from games.duels import snapshot
from games.duels.locked import LockedDuel
from games.duels.snapshot import Snapshot
from games.models import Block, Duel, DuelState, Kind, Player, Run, RunState

LATELY = timedelta(minutes=1)
KEPT_FOR_A_FRIEND = timedelta(minutes=30)
# A table can go to someone else between our reading it and our sitting down.
_TRIES = 50


def play_now(player: Player) -> Snapshot:
    duel = _seat(player)
    # Two who press together each open a table. Whoever commits last now sees the other's.
    if duel.state == DuelState.OPEN and next(_nearest_tables(player), None):
        return _seat(player)
    return duel


def _seat(player: Player) -> Snapshot:
    for duel_id in _nearest_tables(player):
        try:
            return _sit(player, duel_id)
        except Refusal as refusal:
            if refusal.code in ("limit_reached", "cannot_cancel", "unauthorized"):
                break
    return _sit(player, None)


def _sit(player: Player, duel_id: str | None) -> Snapshot:
    """At that table, or else at one's own. A table where they were waiting alone is cancelled.

    Each try is a whole transaction: after a mere savepoint, others would still wait for its locks.
    """
    with exclusively(f"play now {player.pk}"):
        given = _given_before(player)
        if given is None and duel_id is None:
            return duels.open_table(player, quick=True)
        if given and (duel_id is None or given.state != DuelState.OPEN or given.invited_id):
            return snapshot.load(given.pk)
        assert duel_id
        if given:
            # Both at once and in order, since its opener may be moving to ours.
            LockedDuel.lock_all([duel_id, given.pk])
        duel = duels.accept(duel_id, player, quick=True)
        if given:
            duels.cancel(given.pk, player)
        return duel


def _given_before(player: Player) -> Duel | None:
    """The seat from an earlier press that is not yet started, one with an opponent first."""
    others = Run.objects.filter(duel=OuterRef("duel"))
    seats = Run.objects.filter(
        player=player, decided_at=None, state=RunState.WAITING, quick=True
    ).exclude(Exists(others.filter(_avoided(player.pk, "player"))))
    # "playing" sorts after "open".
    duel_id = seats.order_by("-duel__state", "pk").values_list("duel", flat=True).first()
    return Duel.objects.get(pk=duel_id) if duel_id else None


def _avoided(player_id: int, field: str) -> Q:
    """Whether `field` is someone whom this player blocks, or who blocks them."""
    blocked = Block.objects.filter(blocker=player_id).values("blocked")
    blockers = Block.objects.filter(blocked=player_id).values("blocker")
    return Q(**{f"{field}__in": blocked}) | Q(**{f"{field}__in": blockers})


def _nearest_tables(player: Player) -> Iterator[str]:
    """Rated tables first, then by how near the opener's rating is, then the oldest."""
    now, rating = timezone.now(), player.strength.shown
    lately = now - LATELY
    # Only that the run has begun: whether it has ended is sealed.
    begun = Run.objects.filter(duel=OuterRef("pk")).exclude(state=RunState.WAITING)
    tables = (
        Duel.objects.filter(state=DuelState.OPEN, invited=None, expires_at__gt=now)
        .filter(Q(max_rating=None) | Q(max_rating__gte=rating))
        .filter(Q(opened_at__gte=lately) | Q(opener__seen_at__gte=lately) | Exists(begun))
        .exclude(opener=player)
        .exclude(friend=True, opened_at__gt=now - KEPT_FOR_A_FRIEND)
        .exclude(_avoided(player.pk, "opener"))
    )
    if player.is_guest or player.set_aside:
        tables = tables.filter(rated=False)
    if player.kind == Kind.BOT:
        tables = tables.filter(opener__kind=Kind.BOT)
    nearest = tables.order_by("-rated", Abs(F("opener__rating") - rating), "opened_at")
    tried: list[str] = []
    # Read afresh each time, since a crowd takes the same tables in the same order.
    while len(tried) < _TRIES and (found := nearest.exclude(pk__in=tried).only("pk").first()):
        yield found.pk
        tried.append(found.pk)
