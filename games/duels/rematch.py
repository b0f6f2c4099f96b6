"""A rematch: the first press opens it, and the opponent's press accepts it."""

from games import snapshot
from games.duels.opening import accept, open_house_duel, open_table
from games.duels.table import Table
from games.models import DuelState, Player
from games.refusals import Refusal
from games.snapshot import Snapshot
from games.storage import writing


def on_offer(old: Snapshot) -> Snapshot | None:
    """This duel's rematch, unless it was cancelled, expired or taken by someone else."""
    if old.rematch is None:
        return None
    new = snapshot.load(old.rematch)
    same_players = {s.player_id for s in new.seats} == {s.player_id for s in old.seats}
    return new if same_players or new.state == DuelState.OPEN else None


def rematch(duel_id: str, player: Player) -> Snapshot:
    with writing():
        # The old duel's lock puts two presses at once in order.
        table = Table.lock(duel_id)
        old, opponent = table.duel, table.other(table.run_of(player))
        if opponent is None:
            raise Refusal("no_opponent")
        if not table.is_over:
            raise Refusal("not_over")
        if offered := on_offer(table.snapshot()):
            return offered if offered.seat_of(player.pk) else accept(offered.id, player)
        if old.house is not None:
            new = open_house_duel(player, old.house)
        else:
            # A duel that an outage left unrated was still meant to be rated.
            rated = old.rated or bool(old.unrated_reason)
            new = open_table(player, invite=opponent.player.name, rated=rated)
        table.update(old, rematch_id=new.id)
        table.save()
        return new
