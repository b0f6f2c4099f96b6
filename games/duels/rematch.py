"""A rematch: the first press opens it, and the opponent's press accepts it."""

from games.core.refusals import Refusal
from games.core.storage import writing
from games.duels import snapshot
from games.duels.invitations import invite
from games.duels.locked import LockedDuel
from games.duels.opening import accept, open_house_duel, open_table
from games.duels.saving import save
from games.duels.snapshot import Snapshot
from games.models import DuelState, Outcome, Player


def on_offer(old: Snapshot) -> Snapshot | None:
    """This duel's rematch, unless it was declined, cancelled, expired or taken by someone else."""
    new = _rematch_of(old)
    return new if new and (len(new.seats) == 2 or old.seat_of(new.invited_id)) else None


def rematch(duel_id: str, player: Player) -> Snapshot:
    with writing():
        # The old duel's lock puts two presses at once in order.
        locked = LockedDuel.lock(duel_id)
        old, opponent = locked.duel, locked.other(locked.run_of(player))
        if opponent is None:
            raise Refusal("no_opponent")
        if not locked.is_over:
            raise Refusal("not_over")
        if offered := _rematch_of(locked.snapshot()):
            if not offered.seat_of(player.pk):
                return accept(offered.id, player)
            if offered.state == DuelState.OPEN:
                return invite(offered.id, player, opponent.player.name)
            return offered
        if old.house is not None:
            new = open_house_duel(player, old.house)
        else:
            # A duel that an outage left unrated was still meant to be rated.
            rated = old.rated or bool(old.unrated_reason)
            rated &= not (player.set_aside or opponent.player.set_aside)
            new = open_table(player, invite=opponent.player.name, rated=rated)
        locked.update(old, rematch_id=new.id)
        save(locked)
        return new


def _rematch_of(old: Snapshot) -> Snapshot | None:
    if old.rematch is None:
        return None
    new = snapshot.load(old.rematch)
    same_players = {s.player_id for s in new.seats} == {s.player_id for s in old.seats}
    stands = new.state == DuelState.OPEN or (same_players and new.outcome != Outcome.CANCELLED)
    return new if stands else None
