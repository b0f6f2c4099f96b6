"""What fair play listens to, and its part in a player's data."""

from typing import Any

from games import duels, runtime
from games.coach.judging import runs_judged
from games.duels.saving import forfeited
from games.models import Player
from games.rounds.revealing import revealed
from lobby.common import personal_data
from lobby.fair_play import cases, health, watching
from lobby.models import Act, Case


def connect() -> None:
    runs_judged.connect(watching.on_judged)
    forfeited.connect(watching.on_forfeited)
    revealed.connect(watching.on_revealed)
    runtime.every(health.LOOK_SECONDS, health.note_troubles)
    personal_data.exporters["fair_play"] = export
    personal_data.deleted.connect(forget)


def export(player: Player) -> dict[str, Any]:
    kept = "since", "foresight", "agreement", "copies", "signs", "confirmed", "appealed"
    return {
        "set_aside": player.set_aside,
        "case": Case.objects.filter(player=player).values(*kept).first(),
        "acts": list(player.acts.order_by("pk").values("kind", "text", "created_at")),
    }


def forget(player: Player, **__: Any) -> None:
    """The mark stays on the anonymous row, or its results would take their ranks back."""
    Case.objects.filter(player=player).delete()
    player.acts.all().delete()


@personal_data.brings("lobby.Case.player", "lobby.Act.player", "lobby.Act.moderator")
def bring(guest: Player, account: Player) -> None:
    """Signing in is no way out of a case."""
    theirs, own = cases.of(guest), cases.of(account)
    Act.objects.filter(player=guest).update(player=account)
    Case.objects.filter(player=guest).delete()
    if theirs.signs or guest.set_aside:
        own.signs = sorted({*own.signs, *theirs.signs})
        own.copies += theirs.copies
        own.foresight = max(own.foresight, theirs.foresight)
        own.confirmed |= theirs.confirmed
        own.waiting_since = own.waiting_since or theirs.waiting_since
        own.save()
    if theirs.since and not own.signs and not account.set_aside:
        # The runs that a moderator has cleared become the account's, and must not count again.
        own.since = max(theirs.since, own.since or theirs.since)
        own.save()
    if guest.set_aside:
        Player.objects.filter(pk=account.pk).update(set_aside=True)
        duels.unrate_tables(account)
        personal_data.reranked.send(Player, player=account)
