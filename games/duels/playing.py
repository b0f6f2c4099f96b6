"""Starting and finishing a run, and what is said meanwhile. Moves are in `games.live.referee`."""

from collections.abc import Sequence

from django.utils.translation import gettext_noop as _

from games import rates, rules, snapshot
from games.duels.deadlines import change
from games.duels.endings import end_run
from games.duels.table import Table
from games.models import NoticeKind, Player, RunState
from games.phrases import PHRASES
from games.refusals import Refusal
from games.snapshot import Snapshot

# The house thinks in milliseconds. Its moves are stored at a pace that is good to watch.
HOUSE_PACE_MS = 800


def start(duel_id: str, player: Player) -> Snapshot:
    def act(table: Table) -> None:
        run = table.run_of(player)
        if run.state != RunState.WAITING:
            return
        if table.is_over or run.forfeited:
            raise Refusal("duel_over")
        table.update(run, state=RunState.PLAYING, started_at=table.now)
        other = table.other(run)
        if other and other.state == RunState.DONE:
            table.notify(other.player, NoticeKind.OPPONENT_PLAYING, run.player)

    return change(duel_id, act)


def finish(duel_id: str, player: Player) -> Snapshot:
    def act(table: Table) -> None:
        run = table.run_of(player)
        if run.state == RunState.WAITING:
            raise Refusal("duel_over" if table.is_over else "not_started")
        if run.state == RunState.PLAYING:
            end_run(table, run)

    return change(duel_id, act)


def say(duel_id: str, player: Player, phrase: str) -> Snapshot:
    """Each seat keeps its last phrase, so an opponent who comes a day later reads it too."""

    def act(table: Table) -> None:
        run = table.run_of(player)
        if phrase not in PHRASES:
            raise Refusal("invalid", _("Choose a phrase among: %(ids)s."), ids=", ".join(PHRASES))
        if table.other(run) is None:
            raise Refusal("no_opponent")
        table.update(run, phrase=phrase)

    rates.spend("phrases", player.pk)
    return change(duel_id, act)


def store_house_run(duel_id: str, cells: Sequence[str]) -> Snapshot:
    """Store the house's whole run, checked by the rules like anyone's."""

    def act(table: Table) -> None:
        run = table.runs[1]
        if table.is_over or run.state != RunState.WAITING:
            return
        played: rules.Run = snapshot.replay(run, table.duel.seed).play(cells)
        pace = min(HOUSE_PACE_MS, table.duel.seconds * 1000 // rules.PILE_SIZE)
        table.update(
            run,
            started_at=table.now,
            placed=played.placed,
            score=played.score,
            cells="".join(cells),
            times="".join(f"{pace * (n + 1)} " for n in range(played.placed)),
        )
        end_run(table, run)

    return change(duel_id, act)
