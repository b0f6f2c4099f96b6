"""Inviting a player to an open table. An invitation reserves nothing: no table is private."""

from django.utils.translation import gettext_noop as _

from games import players
from games.core import rates
from games.core.refusals import Refusal
from games.duels import seating
from games.duels.deadlines import change
from games.duels.locked import LockedDuel
from games.duels.snapshot import Snapshot
from games.models import Block, DuelState, Kind, NoticeKind, Player


def invite(duel_id: str, player: Player, name: str) -> Snapshot:
    def act(locked: LockedDuel) -> None:
        locked.run_of(player)
        _require_empty_seat(locked)
        extend(locked, name)

    return change(duel_id, act)


def decline(duel_id: str, player: Player) -> Snapshot:
    def act(locked: LockedDuel) -> None:
        _require_empty_seat(locked)
        if locked.duel.invited_id != player.pk:
            raise Refusal("not_invited")
        locked.update(locked.duel, invited=None)
        locked.duel.notices.filter(player=player).update(read=True)
        locked.notify(locked.runs[0].player, NoticeKind.DECLINED, player)

    return change(duel_id, act)


def uninvite(duel_id: str, invitee: Player) -> Snapshot:
    """Take the invitation back, if it still stands, and tell nobody."""

    def act(locked: LockedDuel) -> None:
        if locked.duel.invited_id == invitee.pk:
            locked.update(locked.duel, invited=None)

    return change(duel_id, act)


def extend(locked: LockedDuel, name: str) -> None:
    """Invite this player in place of any other, or refuse with the reason they could not sit."""
    duel, opener, invitee = locked.duel, locked.runs[0].player, players.find(name)
    if invitee.pk == duel.invited_id:
        return
    if invitee == opener:
        raise Refusal("own_table")
    if invitee.kind == Kind.HOUSE:
        raise Refusal("invalid", _("The computer has its own seats in the lobby."))
    if not invitee.is_active or Block.between(opener, invitee):
        raise Refusal("blocked")
    if refusal := seating.why_not_qualified(invitee, rated=duel.rated, max_rating=duel.max_rating):
        raise refusal
    if not seating.has_seat_to_spare(invitee):
        raise Refusal(
            "limit_reached",
            _("%(name)s already holds 5 seats that they have not started."),
            name=invitee.name,
        )
    rates.spend("invitations", opener.pk)
    locked.update(duel, invited=invitee)
    locked.notify(invitee, NoticeKind.INVITED, opener)


def _require_empty_seat(locked: LockedDuel) -> None:
    if locked.is_over:
        raise Refusal("duel_over")
    if locked.duel.state != DuelState.OPEN:
        raise Refusal("seat_taken")
