"""The house's turn in a duel."""

from collections.abc import Sequence

from games import rules, runtime
from games.duels import snapshot
from games.duels.deadlines import change
from games.duels.endings import end_run
from games.duels.formats.house import HOUSE_RUN
from games.duels.locked import LockedDuel
from games.duels.snapshot import Snapshot
from games.models import Job, RunState
from games.thinker import HOUSE, thinker

# The house thinks in milliseconds. Its moves are stored at a pace that is good to watch.
HOUSE_PACE_MS = 800


@runtime.task(HOUSE_RUN, HOUSE, attempts=None)
def play_house_run(job: Job) -> None:
    duel = snapshot.load(job.key)
    store_house_run(duel.id, thinker.ask("player:play", duel.house, duel.seats[0].run.cards))


def store_house_run(duel_id: str, cells: Sequence[str]) -> Snapshot:
    """Store the house's whole run, checked by the rules like anyone's."""

    def act(locked: LockedDuel) -> None:
        run = locked.runs[1]
        if locked.is_over or run.state != RunState.WAITING:
            return
        played: rules.Run = snapshot.replay(run, locked.duel.seed).play(cells)
        pace = min(HOUSE_PACE_MS, locked.duel.seconds * 1000 // rules.PILE_SIZE)
        locked.update(
            run,
            started_at=locked.now,
            placed=played.placed,
            score=played.score,
            cells="".join(cells),
            times="".join(f"{pace * (n + 1)} " for n in range(played.placed)),
        )
        end_run(locked, run)

    return change(duel_id, act)
