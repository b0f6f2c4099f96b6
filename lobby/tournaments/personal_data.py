"""Tournaments in a player's data download, and when their account is closed."""

from typing import Any

from games.models import Notice, Player
from lobby.tournaments import schedule
from lobby.tournaments.changes import changing
from lobby.tournaments.models import UNFINISHED, Ending, State, Status, Tournament
from lobby.tournaments.paces import pace_of

# What a tournament is called once its creator's words are forgotten. It reads in both languages.
_NAMELESS = "#{id}"


def export(player: Player) -> dict[str, Any]:
    created = player.tournaments_created.order_by("created_at")
    terms = "id", "name", "club__slug", "state", "created_at", "starts_at"
    entered = "tournament", "tournament__name", "alias", "status", "points", "total", "entered_at"
    keys = "id", "name", "guest_name", "status", "points", "total", "entered_at"
    return {
        "created": [
            {"club": row.pop("club__slug") or "", **row}
            for row in map(dict, created.values(*terms))
        ],
        "entered": [
            dict(zip(keys, row, strict=True))
            for row in player.entrants.order_by("pk").values_list(*entered)
        ],
    }


def on_banned(player: Player, **__: Any) -> None:
    """Withdraw them, and cancel what nobody else could start. What is under way goes on."""
    entered = player.entrants.filter(tournament__state__in=UNFINISHED)
    waiting = player.tournaments_created.filter(state=State.UPCOMING, club=None)
    to_cancel = set(waiting.values_list("pk", flat=True))
    for tournament_id in sorted(to_cancel | set(entered.values_list("tournament", flat=True))):
        with changing(tournament_id) as tournament:
            theirs = tournament.entrants.filter(player=player, status=Status.ENTERED)
            theirs.update(status=Status.WITHDRAWN)
            pace_of(tournament).recount()
            if tournament_id in to_cancel and tournament.state == State.UPCOMING:
                schedule.end(tournament, Ending.CANCELLED)


def on_reranked(player: Player, **__: Any) -> None:
    entered = player.entrants.filter(tournament__state__in=UNFINISHED)
    for tournament_id in sorted(entered.values_list("tournament", flat=True)):
        with changing(tournament_id) as tournament:
            pace_of(tournament).recount()


def on_deleted(player: Player, **__: Any) -> None:
    """Their places stay, under the anonymous name, since the others' points rest on them."""
    on_banned(player)
    player.entrants.update(alias="")
    for tournament_id in player.tournaments_created.filter(club=None).values_list("pk", flat=True):
        with changing(tournament_id) as tournament:
            forget_name(tournament)


def forget_name(tournament: Tournament) -> None:
    rename(tournament, _NAMELESS.format(id=tournament.id))


def rename(tournament: Tournament, name: str) -> None:
    """Its notices hold a copy of the name."""
    tournament.name = name
    Notice.objects.filter(duel=None, link=tournament.get_absolute_url()).update(subject=name)
