"""Founding a club, changing its words and its code, and closing it."""

from hashlib import sha256
from itertools import chain, count

from django.utils.text import slugify
from django.utils.translation import gettext_noop as _

from games.core import names, rates
from games.core.refusals import Refusal
from games.core.storage import exclusively
from games.models import Player
from lobby.clubs import planning, telling, words
from lobby.clubs.changes import organising
from lobby.clubs.models import LONGEST_SLUG, Club, RetiredSlug, Role, new_code
from lobby.clubs.succession import MAY_ORGANISE
from lobby.tournaments.models import State

MOST_ORGANISED = 20
# These are the addresses of other pages under /clubs/.
_RESERVED = {"new"}


def found(founder: Player, name: str, *, description: str = "", open: bool = False) -> Club:
    if founder.kind not in MAY_ORGANISE:
        raise Refusal("registered_only", _("Sign up to found a club."))
    name, description = words.clean_name(name), words.clean_description(description)
    rates.spend("clubs", founder.pk)
    with exclusively("clubs"):
        if founder.memberships.filter(role=Role.ORGANISER).count() >= MOST_ORGANISED:
            text = _("You already organise %(most)s clubs. Hand one over first.")
            raise Refusal("limit_reached", text, most=MOST_ORGANISED)
        slug = free_slug(name)
        club = Club.objects.create(slug=slug, name=name, description=description, open=open)
        club.memberships.create(player=founder, role=Role.ORGANISER)
    return club


def edit(slug: str, organiser: Player, name: str, *, description: str, open: bool) -> Club:
    """The address stays, so that links and calendars keep working."""
    with organising(slug, organiser) as club:
        club.name, club.description = words.clean_name(name), words.clean_description(description)
        club.open = open
        rates.spend("tournaments", organiser.pk)
        club.save()
    return club


def change_code(slug: str, organiser: Player) -> Club:
    with organising(slug, organiser) as club:
        club.code = new_code()
        club.save(update_fields=["code"])
    return club


def close(slug: str, organiser: Player) -> None:
    with organising(slug, organiser) as club:
        dissolve(club)


def dissolve(club: Club) -> None:
    """Delete a locked club. What was played stays, as its creators' own tournaments."""
    planning.call_off(club.tournaments.filter(state=State.UPCOMING))
    club.tournaments.update(members_only=False)
    telling.forget(club)
    retire_slug(club)
    club.delete()


def retire_slug(club: Club) -> None:
    RetiredSlug.objects.get_or_create(digest=_digest(club.slug))


def free_slug(name: str) -> str:
    stem = slugify(names.unaccented(name))[: LONGEST_SLUG - 8].strip("-_") or "club"
    taken = _RESERVED.union(
        Club.objects.filter(slug__startswith=stem).values_list("slug", flat=True)
    )
    candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
    retired = set(RetiredSlug.objects.values_list("digest", flat=True))
    return next(slug for slug in candidates if slug not in taken and _digest(slug) not in retired)


def _digest(slug: str) -> str:
    return sha256(slug.encode()).hexdigest()
