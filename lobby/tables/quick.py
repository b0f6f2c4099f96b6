"""Play now: a seat in one click."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Abs
from django.utils import timezone

from games import duels
from games.core.refusals import Refusal
from games.core.storage import exclusively, writing
from games.duels import snapshot
from games.duels.snapshot import Snapshot
from games.models import Block, Duel, DuelState, Kind, Player, Run, RunState

LATELY = timedelta(minutes=1)
KEPT_FOR_A_FRIEND = timedelta(minutes=30)
# A table can go to someone who pressed Accept, between our reading it and our sitting down.
_TRIES = 5


def play_now(player: Player) -> Snapshot:
    # One at a time, or two who press together would each open a table and never meet.
    with exclusively("play now"):
        given = player.unfinished_runs.filter(state=RunState.WAITING, quick=True)
        if duel_id := given.values_list("duel_id", flat=True).first():
            return snapshot.load(duel_id)
        for duel_id in _nearest_tables(player).values_list("pk", flat=True)[:_TRIES]:
            try:
                # Rolled back if refused, so that its locks are not held while we try the next.
                with writing():
                    return duels.accept(duel_id, player, quick=True)
            except Refusal as refusal:
                if refusal.code in ("limit_reached", "unauthorized"):
                    raise
        return duels.open_table(player, quick=True)


def _nearest_tables(player: Player) -> QuerySet[Duel]:
    now, rating = timezone.now(), player.strength.shown
    # Only that the run has begun: whether it has ended is sealed.
    begun = Run.objects.filter(duel=OuterRef("pk")).exclude(state=RunState.WAITING)
    tables = (
        Duel.objects.filter(state=DuelState.OPEN, invited=None, expires_at__gt=now)
        .filter(Q(max_rating=None) | Q(max_rating__gte=rating))
        .filter(
            Q(opened_at__gte=now - LATELY) | Q(opener__seen_at__gte=now - LATELY) | Exists(begun)
        )
        .exclude(opener=player)
        .exclude(friend=True, opened_at__gt=now - KEPT_FOR_A_FRIEND)
        .exclude(opener__in=Block.objects.filter(blocker=player).values("blocked"))
        .exclude(opener__in=Block.objects.filter(blocked=player).values("blocker"))
    )
    if player.is_guest:
        tables = tables.filter(rated=False)
    if player.kind == Kind.BOT:
        tables = tables.filter(opener__kind=Kind.BOT)
    return tables.order_by(Abs(F("opener__rating") - rating), "opened_at")
