"""What waits for a moderator, the weightiest first."""

from datetime import datetime
from typing import NamedTuple

from games.models import Player
from lobby.models import Case, Reason, Report, Sign

MOST = 100
_WEIGHTS: dict[str, int] = {
    Sign.FORESIGHT: 8,
    Sign.BOOSTING: 4,
    Sign.COPYING: 3,
    Sign.AGREEMENT: 2,
    Reason.HARASSMENT: 4,
    Reason.CHEATING: 2,
}


class Matter(NamedTuple):
    """All that waits about one player, or one report that names none."""

    player: Player | None
    case: Case | None
    reports: list[Report]

    @property
    def since(self) -> datetime:
        times = [
            self.case.waiting_since if self.case else None,
            *(one.created_at for one in self.reports),
        ]
        return min(filter(None, times))

    @property
    def weight(self) -> tuple[bool, int]:
        """Whoever is set aside is paying for the wait. One reporter counts once for a reason."""
        reasons = [reason for __, reason in {(one.reporter_id, one.reason) for one in self.reports}]
        signs = self.case.signs if self.case else []
        is_aside = bool(self.case and self.case.player.set_aside)
        return is_aside, sum(_WEIGHTS.get(each, 1) for each in [*signs, *reasons])


def matters(moderator: Player) -> list[Matter]:
    """Nobody judges themselves."""
    cases = Case.objects.filter(waiting_since__isnull=False).exclude(player=moderator)
    about = {one.player_id: Matter(one.player, one, []) for one in cases.select_related("player")}
    reports = Report.objects.filter(handled__in=[False]).exclude(player=moderator)
    others = []
    for report in reports.select_related("player", "reporter").order_by("pk"):
        if player := report.player:
            about.setdefault(player.pk, Matter(player, None, [])).reports.append(report)
        else:
            others.append(Matter(None, None, [report]))
    oldest_first = sorted([*about.values(), *others], key=lambda matter: matter.since)
    return sorted(oldest_first, key=lambda matter: matter.weight, reverse=True)[:MOST]
