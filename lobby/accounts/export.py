"""All that the site keeps about a player, with each duel as that player may see it now."""

import math

from django.utils.translation import gettext_noop as _

from games.core import rates
from games.core.objects import Json
from games.core.refusals import Refusal
from games.duels import snapshot
from games.duels.visibility import duel_as_seen
from games.models import Player
from lobby.common import personal_data

# Bounds the work that one request can ask for.
DUELS_A_PART = 200
NOTICE_FIELDS = ("kind", "duel", "subject", "link", "read", "created_at")


def parts(player: Player) -> int:
    return max(1, math.ceil(player.runs.count() / DUELS_A_PART))


def data_of(player: Player, part: int = 1) -> Json:
    if not 1 <= part <= (total := parts(player)):
        raise Refusal("not_found", _("Your data has no such part."))
    rates.spend("exports", player.pk)
    ids = player.runs.order_by("pk").values_list("duel_id", flat=True)
    duels = snapshot.load_many(ids[(part - 1) * DUELS_A_PART : part * DUELS_A_PART])
    strength = player.strength
    return {
        "part": part,
        "parts": total,
        "player": {
            "name": player.name,
            "former_names": sorted(player.former_names.values_list("key", flat=True)),
            "kind": player.kind,
            "email": player.email or None,
            "email_confirmed": player.email_confirmed,
            "joined_at": player.joined_at,
            "seen_at": player.seen_at,
            "rating": strength.value,
            "deviation": strength.deviation,
            "volatility": strength.volatility,
            "wins": player.wins,
            "losses": player.losses,
            "draws": player.draws,
            "house_beaten": player.house_beaten,
        },
        "tokens": list(player.tokens.order_by("pk").values("label", "created_at")),
        "blocked": [other.name for other in player.blocked_players],
        "reports": [
            {
                "player": report.player.name if report.player else None,
                "duel": report.duel_id,
                "about": report.thing or None,
                "reason": report.reason,
                "details": report.details,
                "created_at": report.created_at,
            }
            for report in player.reports.select_related("player").order_by("pk")
        ],
        "inbox": list(player.notices.order_by("pk").values(*NOTICE_FIELDS)),
        "luck": dict(player.runs.filter(luck__isnull=False).values_list("duel_id", "luck")),
        **{key: export(player) for key, export in personal_data.exporters.items()},
        "duels": [duel_as_seen(duel, player.pk) for duel in duels],
    }
