"""Starting and finishing a run, and what is said meanwhile. Moves are in `games.live.referee`."""

from django.utils.translation import gettext_noop as _

from games.core import rates
from games.core.refusals import Refusal
from games.duels.deadlines import change
from games.duels.endings import end_run
from games.duels.formats import format_of
from games.duels.locked import LockedDuel
from games.duels.phrases import PHRASES
from games.duels.snapshot import Snapshot
from games.models import Block, Player, RunState


def start(duel_id: str, player: Player) -> Snapshot:
    """In a called round, this is how a player who is away says that they are back."""

    def act(locked: LockedDuel) -> None:
        run = locked.run_of(player)
        if run.state == RunState.PLAYING and run.is_away:
            locked.update(run, back_at=run.placed)
        if run.state != RunState.WAITING:
            return
        if locked.is_over or run.forfeited:
            raise Refusal("duel_over")
        locked.update(run, state=RunState.PLAYING, started_at=locked.now)
        format_of(locked).after_start(run)

    return change(duel_id, act)


def finish(duel_id: str, player: Player) -> Snapshot:
    def act(locked: LockedDuel) -> None:
        run = locked.run_of(player)
        if run.state == RunState.WAITING:
            raise Refusal("duel_over" if locked.is_over else "not_started")
        if run.state == RunState.PLAYING:
            end_run(locked, run)

    return change(duel_id, act)


def say(duel_id: str, player: Player, phrase: str) -> Snapshot:
    """Each seat keeps its last phrase, so an opponent who comes a day later reads it too."""

    def act(locked: LockedDuel) -> None:
        run = locked.run_of(player)
        if phrase not in PHRASES:
            raise Refusal("invalid", _("Choose a phrase among: %(ids)s."), ids=", ".join(PHRASES))
        if (other := locked.other(run)) is None:
            raise Refusal("no_opponent")
        muted = Block.objects.filter(blocker=other.player_id, blocked=player).exists()
        locked.update(run, phrase=phrase, muted=muted)

    rates.spend("phrases", player.pk)
    return change(duel_id, act)
