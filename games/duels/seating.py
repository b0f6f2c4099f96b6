"""Who may take an empty seat. Pages that offer the seat and the code that gives it both ask."""

from django.db.models import QuerySet
from django.utils.translation import gettext_noop as _

from games.core import glicko
from games.core.refusals import Refusal
from games.duels.snapshot import Snapshot
from games.models import DuelState, Kind, Player, Run, RunState

MAX_WAITING_SEATS = 5
MAX_OPEN_TABLES = 50


def why_not_sit(duel: Snapshot, player: Player | None) -> Refusal | None:
    """Why this player may not take the seat, if so. A visitor would sit as a new guest."""
    opener = duel.seats[0]
    if player and player.pk == opener.player_id:
        return Refusal("own_table")
    if duel.is_over:
        return Refusal("duel_over")
    if duel.state != DuelState.OPEN:
        return Refusal("seat_taken")
    return why_not_welcome(player, opener.kind, duel.invited_id) or why_not_qualified(
        player, rated=duel.rated, max_rating=duel.max_rating
    )


def why_not_welcome(player: Player | None, opener: str, invited_id: int | None) -> Refusal | None:
    """`opener` is the kind of player who opened the table."""
    if player and player.kind == Kind.BOT and opener != Kind.BOT and invited_id != player.pk:
        return Refusal("not_invited", _("A bot sits at a person's table only when invited."))
    return None


def why_not_qualified(
    player: Player | None, *, rated: bool, max_rating: int | None
) -> Refusal | None:
    if rated and (player is None or player.is_guest):
        return Refusal("registered_only")
    if rated and player and player.set_aside:
        # An inviter reads this too, so it gives no reason.
        text = _("%(name)s can play only friendly duels for now.")
        return Refusal("forbidden", text, name=player.name)
    rating = (player.strength if player else glicko.NEW).shown
    if max_rating is not None and rating > max_rating:
        return Refusal(
            "too_strong",
            _("A rating of %(rating)s is above this table's maximum of %(maximum)s."),
            rating=rating,
            maximum=max_rating,
        )
    return None


def has_seat_to_spare(player: Player) -> bool:
    return _seats(player).filter(state=RunState.WAITING).count() < MAX_WAITING_SEATS


def has_table_to_spare(player: Player) -> bool:
    return _seats(player).filter(duel__seated_at=None).count() < MAX_OPEN_TABLES


def _seats(player: Player) -> QuerySet[Run]:
    return Run.objects.filter(player=player, decided_at=None, duel__round=None)
