"""/clubs, their members and their ladders."""

import re
from typing import Annotated, Literal, NotRequired

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext_noop as _
from pydantic import Field
from typing_extensions import TypedDict

from games import players
from games.api.base import Body, anyone, caller, me, signed_in
from games.api.lists import Page, page
from games.api.routes import Created, Router
from games.core import rates
from games.core.refusals import Refusal
from lobby.clubs import exporting, founding, ladder, listing, members, models, seasons
from lobby.clubs.changes import find
from lobby.common import paging
from lobby.common.shapes import Language

router = Router(tags=["clubs"], auth=anyone)

PAGE = 50


class Club(TypedDict):
    slug: str
    name: str
    description: str
    open: bool
    code: Annotated[str | None, Field(description="For its organisers only")]
    members: int
    organisers: list[str]
    my_role: Annotated[str | None, Field(description="organiser, member or removed")]


class Named(TypedDict):
    guest_name: NotRequired[Annotated[str, Field(description="If a guest has given one")]]


class ClubMember(Named):
    player: str
    role: str


class ClubSeason(TypedDict):
    id: int
    name: str
    first_day: str
    last_day: str
    champions: Annotated[list[str] | None, Field(description="Null until it is over")]


class LadderRung(Named):
    rank: Annotated[int | None, Field(description="Null for a bot")]
    player: str
    points: float
    tournaments: int


class NewClub(Body):
    name: str
    description: str = ""
    open: bool = False


class Joining(Body):
    code: str | None = None
    name: Annotated[str, Field(description="What a guest is called in the club")] = ""


class MemberChange(Body):
    player: str
    action: Literal["remove", "readmit", "promote", "demote", "hand-over"]


@router.post("/clubs", auth=signed_in)
def found_club(request: HttpRequest, body: NewClub) -> Created[Club]:
    """Its founder is its first organiser."""
    return _seen(request, founding.found(me(request), **body.model_dump()))


@router.get("/clubs")
def list_clubs(request: HttpRequest, after: str = "") -> Page[Club]:
    """Every club that has a member, the last founded first."""
    found = listing.page(after)
    return page(request, [_seen(request, club) for club in found.items], found.next)


@router.get("/clubs/{slug}")
def get_club(request: HttpRequest, slug: str) -> Club:
    """The club, and my role in it."""
    return _seen(request, find(slug))


@router.post("/clubs/{slug}/join", auth=signed_in)
def join_club(request: HttpRequest, slug: str, body: Joining = Joining()) -> Club:  # noqa: B008
    """With its `code`, unless it is open. Someone who was removed stays out."""
    club = members.join(slug, me(request), body.code or "", rates.address(request), body.name)
    return _seen(request, club)


@router.post("/clubs/{slug}/leave", auth=signed_in)
def leave_club(request: HttpRequest, slug: str) -> Club:
    """If its last organiser leaves, a member takes over."""
    return _seen(request, members.leave(slug, me(request)))


@router.post("/clubs/{slug}/code", auth=signed_in)
def change_club_code(request: HttpRequest, slug: str) -> Club:
    """For an organiser. The old code and its link stop working."""
    return _seen(request, founding.change_code(slug, me(request)))


@router.get("/clubs/{slug}/members")
def list_club_members(request: HttpRequest, slug: str, after: str = "") -> Page[ClubMember]:
    """The last to join first."""
    found = paging.by_id(find(slug).members.select_related("player"), after, PAGE)
    items: list[ClubMember] = [
        {"player": one.player.name, "role": one.role, **_named(one.name, one.player.name)}
        for one in found.items
    ]
    return page(request, items, found.next)


@router.post("/clubs/{slug}/members", auth=signed_in)
def change_club_member(request: HttpRequest, slug: str, body: MemberChange) -> Club:
    """For an organiser. `hand-over` promotes the player and demotes the caller."""
    change = members.ORGANISERS_VERBS[body.action]
    return _seen(request, change(slug, me(request), players.find(body.player)))


@router.get("/clubs/{slug}/seasons")
def list_club_seasons(request: HttpRequest, slug: str) -> Page[ClubSeason]:
    """The latest first."""
    club = find(slug)
    champions = ladder.champions(club, listed := club.seasons.all())
    return page(request, [_season(season, champions.get(season.pk)) for season in listed])


@router.get("/clubs/{slug}/ladder")
def club_ladder(
    request: HttpRequest, slug: str, season: int | None = None, after: str = "0"
) -> Page[LadderRung]:
    """Members' points in the current season, or in the one with the id `season`."""
    if not re.fullmatch(r"[0-9]{1,9}", after or "0"):
        raise Refusal("invalid", _("That is not a page of this list. Start again from the first."))
    club, first = find(slug), int(after or 0)
    rungs = ladder.of(club, _chosen(club, season))
    items: list[LadderRung] = [
        {
            "rank": rung.rank,
            "player": rung.player,
            "points": rung.points,
            "tournaments": rung.tournaments,
            **_named(rung.name, rung.player),
        }
        for rung in rungs[first : first + PAGE]
    ]
    listed = page(request, items, str(first + PAGE) if len(rungs) > first + PAGE else None)
    if listed["next"] and season is not None:
        listed["next"] += f"&season={season}"
    return listed


@router.get("/clubs/{slug}/ladder.csv")
def club_ladder_csv(
    request: HttpRequest,
    slug: str,
    season: int | None = None,
    language: Language | None = None,
) -> HttpResponse:
    """The whole ladder. In French it has semicolons and decimal commas."""
    club = find(slug)
    with translation.override(language or translation.get_language()):
        return exporting.ladder_csv(club, _chosen(club, season))


def _chosen(club: models.Club, season_id: int | None) -> models.Season | None:
    return ladder.current_season(club) if season_id is None else seasons.find(club, season_id)


def _named(name: str, player: str) -> Named:
    return {} if name == player else {"guest_name": name}


def _season(season: models.Season, champions: list[ladder.Rung] | None) -> ClubSeason:
    return {
        "id": season.pk,
        "name": season.name,
        "first_day": season.first_day.isoformat(),
        "last_day": season.last_day.isoformat(),
        "champions": None if champions is None else [rung.player for rung in champions],
    }


def _seen(request: HttpRequest, club: models.Club) -> Club:
    role = club.role_of(caller(request))
    return {
        "slug": club.slug,
        "name": club.name,
        "description": club.description,
        "open": club.open,
        "code": club.code if role == models.Role.ORGANISER else None,
        "members": club.members.count(),
        "organisers": [organiser.player.name for organiser in club.organisers],
        "my_role": role,
    }
