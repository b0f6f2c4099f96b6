"""Clubs in a player's data download, when their account is closed, and when a guest signs in."""

from contextlib import suppress
from typing import Any

from games.core.refusals import Refusal
from games.models import Player
from lobby.clubs import founding, members
from lobby.clubs.changes import changing
from lobby.clubs.models import IN_CLUB, Club, Membership, Role
from lobby.common.personal_data import brings, move
from lobby.tournaments import changes as tournaments
from lobby.tournaments import personal_data
from lobby.tournaments.models import PACING


def export(player: Player) -> dict[str, Any]:
    memberships = player.memberships.select_related("club").order_by("pk")
    placings = player.placings.select_related("season__club").order_by("pk")
    return {
        "memberships": [_exported(membership) for membership in memberships],
        "seasons": [
            {
                "club": placing.season.club.slug,
                "season": placing.season.name,
                "points": placing.points,
                "tournaments": placing.tournaments,
            }
            for placing in placings
        ],
    }


def on_banned(player: Player, **__: Any) -> None:
    """If the ban is lifted they are a member again, and an organiser only if nobody else is."""
    for slug in _slugs(player):
        with suppress(Refusal), changing(slug) as club:
            club.memberships.filter(player=player, role=Role.ORGANISER).update(role=Role.MEMBER)


def on_deleted(player: Player, **__: Any) -> None:
    """A club belongs to its members. It goes, with its words, when the last of them does."""
    for slug in _slugs(player):
        with suppress(Refusal), changing(slug) as club:
            was_in = club.role_of(player) in IN_CLUB
            club.memberships.filter(player=player).delete()
            if was_in and not club.memberships.filter(role__in=IN_CLUB).exists():
                forget_tournaments_names(club)
                founding.dissolve(club)


@brings("clubs.Membership.player", "clubs.Placing.player")
def bring(guest: Player, account: Player) -> None:
    """An account keeps its role, even if removed. A past season's ladder keeps all its lines."""
    for slug in _slugs(guest):
        with suppress(Refusal), changing(slug) as club:
            move(club.memberships.all(), guest, account)
            if not club.has_member(account):
                members.withdraw(club, account)
    guest.placings.exclude(season__in=account.placings.values("season")).update(player=account)


def forget_tournaments_names(club: Club) -> None:
    for tournament_id in club.tournaments.order_by("pk").values_list("pk", flat=True):
        with tournaments.changing(tournament_id) as tournament:
            personal_data.forget_name(tournament)


def _slugs(player: Player) -> list[str]:
    return sorted(player.memberships.values_list("club__slug", flat=True))


def _exported(membership: Membership) -> dict[str, Any]:
    club = membership.club
    found: dict[str, Any] = {
        "club": club.slug,
        "name": club.name,
        "role": membership.role,
        "guest_name": membership.alias,
        "joined_at": membership.joined_at,
    }
    if membership.role == Role.ORGANISER:
        found |= {
            "description": club.description,
            "plans": list(club.plans.values("name", "weekday", "time", "zone", "rounds", *PACING)),
            "seasons": list(club.seasons.values("name", "first_day", "last_day")),
        }
    return found
