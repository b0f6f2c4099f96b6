"""What a report is about: a player, a duel, or something that a feature lets players name."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from django.utils.translation import gettext_noop as _

from games import players
from games.core.refusals import Refusal
from games.duels import snapshot
from games.models import Duel, Kind, Player, Run
from games.models.duels import DUEL_ID


class Thing(Protocol):
    @property
    def name(self) -> str: ...

    def get_absolute_url(self) -> str: ...


# By kind, such as "club": finds one by its id or slug. A feature adds its own in `AppConfig.ready`.
finders: dict[str, Callable[[str], Thing | None]] = {}


class Subject(NamedTuple):
    player: Player | None
    duel_id: str | None
    thing: Thing | None


def named_in(fields: Mapping[str, str | None]) -> Subject:
    """Read `player`, `duel` and the registered kinds. A report needs at least one."""
    name, duel_id = fields.get("player"), fields.get("duel")
    thing = _thing(fields)
    if not (name or duel_id or thing):
        raise Refusal("invalid", _("Name the player, duel, tournament or club to report."))
    if duel_id and not (DUEL_ID.fullmatch(duel_id) and Duel.objects.filter(pk=duel_id).exists()):
        raise snapshot.no_such_duel()
    return Subject(players.find(name) if name else None, duel_id or None, thing)


def suspects(player: Player | None, duel_id: str | None, reporter: Player | None) -> list[Player]:
    """Whom the report may be about. From a table, that is the other people seated there."""
    if player:
        return [player]
    if not duel_id:
        return []
    runs = Run.objects.filter(duel=duel_id).exclude(player__kind=Kind.HOUSE)
    seated = (run.player for run in runs.select_related("player").order_by("seat"))
    return [other for other in seated if other != reporter]


def _thing(fields: Mapping[str, str | None]) -> Thing | None:
    for kind, find in finders.items():
        if key := fields.get(kind):
            if thing := find(key):
                return thing
            raise Refusal("not_found")
    return None
