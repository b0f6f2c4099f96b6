"""Joining and leaving, and what organisers do with members. Doing it twice changes nothing."""

import re

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_noop as _

from games.core import rates
from games.core.refusals import Refusal
from games.models import Player
from lobby.clubs import telling
from lobby.clubs.changes import changing, organising
from lobby.clubs.models import IN_CLUB, Club, Membership, Role
from lobby.clubs.succession import MAY_ORGANISE
from lobby.tournaments import aliases, entering
from lobby.tournaments.models import UNFINISHED

MOST_MEMBERS, MOST_CLUBS = 2000, 100


def club_with(code: str, address: str) -> Club:
    rates.spend("club_codes", address)
    if club := Club.objects.filter(code=_as_stored(code)).first():
        rates.refund("club_codes", address)
        return club
    raise Refusal("not_found", _("No club has that code. Ask an organiser for the current one."))


def check_may_join(club: Club, player: Player | None, code: str, address: str) -> None:
    role = club.role_of(player)
    if role == Role.REMOVED:
        raise Refusal("forbidden", _("An organiser has removed you from this club."))
    if role or club.open:
        return
    if not code.strip():
        raise Refusal("forbidden", _("This club is joined with its code. Ask an organiser for it."))
    rates.spend("club_codes", address)
    if not constant_time_compare(_as_stored(code), club.code):
        text = _("That is not this club’s code. Ask an organiser for the current one.")
        raise Refusal("forbidden", text)
    rates.refund("club_codes", address)


def join(slug: str, player: Player, code: str, address: str, alias: str = "") -> Club:
    """A guest may give an `alias`, or change it by joining again."""
    alias = aliases.clean(alias) if alias.strip() and player.is_guest else ""
    with changing(slug) as club:
        check_may_join(club, player, code, address)
        if club.role_of(player) is None:
            if club.members.count() >= MOST_MEMBERS:
                text = _("This club is full: it has %(most)s members.")
                raise Refusal("limit_reached", text, most=MOST_MEMBERS)
            if player.memberships.filter(role__in=IN_CLUB).count() >= MOST_CLUBS:
                text = _("You are already in %(most)s clubs. Leave one first.")
                raise Refusal("limit_reached", text, most=MOST_CLUBS)
            known = aliases.in_club(player, club) if player.is_guest else ""
            club.memberships.create(player=player, alias=known)
        if alias:
            aliases.give_in_club(player, alias, club)
    return club


def leave(slug: str, player: Player) -> Club:
    with changing(slug) as club:
        club.memberships.filter(player=player, role__in=IN_CLUB).delete()
        withdraw(club, player)
    return club


def remove(slug: str, organiser: Player, player: Player) -> Club:
    with organising(slug, organiser) as club:
        if player == organiser:
            raise Refusal("invalid", _("You cannot remove yourself. Leave the club instead."))
        _give(_membership(club, player, *Role), Role.REMOVED)
        withdraw(club, player)
    return club


def readmit(slug: str, organiser: Player, player: Player) -> Club:
    """They may join again, if they wish to."""
    with organising(slug, organiser) as club:
        club.memberships.filter(player=player, role=Role.REMOVED).delete()
    return club


def promote(slug: str, organiser: Player, player: Player) -> Club:
    with organising(slug, organiser) as club:
        membership = _membership(club, player, *IN_CLUB)
        if player.kind not in MAY_ORGANISE:
            raise Refusal("registered_only", _("A guest must sign up before organising a club."))
        if membership.role != Role.ORGANISER:
            _give(membership, Role.ORGANISER)
            telling.tell_new_organiser(membership)
    return club


def demote(slug: str, organiser: Player, player: Player) -> Club:
    with organising(slug, organiser) as club:
        if not club.organisers.exclude(player=player).exists():
            raise Refusal("invalid", _("Make another member an organiser first."))
        _give(_membership(club, player, *IN_CLUB), Role.MEMBER)
    return club


def hand_over(slug: str, organiser: Player, player: Player) -> Club:
    with changing(slug):
        promote(slug, organiser, player)
        return demote(slug, organiser, organiser)


ORGANISERS_VERBS = {
    "remove": remove,
    "readmit": readmit,
    "promote": promote,
    "demote": demote,
    "hand-over": hand_over,
}


def _as_stored(code: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", code.upper())


def _membership(club: Club, player: Player, *roles: Role) -> Membership:
    theirs = club.memberships.filter(player=player, player__is_active=True, role__in=roles)
    if found := theirs.first():
        return found
    raise Refusal("not_found", _("That player is not a member of this club."))


def _give(membership: Membership, role: Role) -> None:
    membership.role = role
    membership.save(update_fields=["role"])


def withdraw(club: Club, player: Player) -> None:
    entered = club.tournaments.filter(
        members_only=True, state__in=UNFINISHED, entrants__player=player
    )
    for tournament_id in entered.order_by("pk").values_list("pk", flat=True):
        entering.withdraw(tournament_id, player)
