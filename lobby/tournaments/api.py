"""/tournaments, and the broadcast of their rounds."""

import re
from datetime import UTC, datetime

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext_noop as _

from games import players
from games.api.base import Body, anyone, caller_id, me, signed_in
from games.api.lists import Page, page
from games.api.routes import Created, Router
from games.core.refusals import Refusal
from games.duels.shapes import Duel
from games.duels.visibility import duel_as_seen
from games.rounds import standings as round_standings
from lobby.common import paging
from lobby.common.shapes import Language
from lobby.tournaments import (
    broadcasting,
    challenges,
    creating,
    entering,
    exporting,
    models,
    organising,
    playing,
    standings,
)
from lobby.tournaments.changes import find
from lobby.tournaments.reading import Reading
from lobby.tournaments.shapes import Live, Tournament, TournamentStanding

router = Router(tags=["tournaments"], auth=anyone)

PAGE = 50


class NewTournament(Body):
    name: str
    rounds: int = creating.USUAL_ROUNDS
    pace: str = models.USUAL_PACE
    pause_seconds: int = models.USUAL_PAUSE
    card_seconds: int = models.USUAL_CARD
    open_minutes: int = models.USUAL_OPEN
    starts_at: str | None = None
    club: str | None = None
    members_only: bool | None = None


class NewChallenge(Body):
    rounds: int = 1
    name: str | None = None


class Entering(Body):
    name: str = ""


class Entrant(Body):
    player: str


@router.post("/tournaments", auth=signed_in)
def create_tournament(request: HttpRequest, body: NewTournament) -> Created[Tournament]:
    """With no `starts_at`, it waits for /start. Its creator has not entered it."""
    terms = body.model_dump(exclude={"starts_at"})
    return _seen(request, creating.create(me(request), starts_at=_moment(body.starts_at), **terms))


@router.post("/challenges", auth=signed_in)
def create_challenge(
    request: HttpRequest,
    body: NewChallenge = NewChallenge(),  # noqa: B008
) -> Created[Tournament]:
    """A tournament in own time, open for seven days and in no list. Its maker has entered it."""
    return _seen(request, challenges.create(me(request), body.rounds, body.name))


@router.get("/tournaments")
def list_tournaments(request: HttpRequest, after: str = "") -> Page[Tournament]:
    """Every tournament but the challenges, the last created first."""
    everything = models.Tournament.objects.filter(models.IN_LISTS).select_related("creator", "club")
    ids = paging.duel_ids(everything, "created_at", "pk", after, PAGE)
    found = everything.in_bulk(ids.items)
    return page(request, [_seen(request, found[pk]) for pk in ids.items], ids.next)


@router.get("/tournaments/{tournament_id}")
def get_tournament(request: HttpRequest, tournament_id: str) -> Tournament:
    """The tournament and its rounds."""
    return _seen(request, find(tournament_id))


@router.post("/tournaments/{tournament_id}/enter", auth=signed_in)
def enter(request: HttpRequest, tournament_id: str, body: Entering = Entering()) -> Tournament:  # noqa: B008
    """Play from the next round on. A guest may choose a `name` for this tournament."""
    return _seen(request, entering.enter(tournament_id, me(request), body.name))


@router.post("/tournaments/{tournament_id}/play", auth=signed_in)
def play(request: HttpRequest, tournament_id: str, body: Entering = Entering()) -> Duel:  # noqa: B008
    """In own time: my entry in the first deal that I have not ended. It enters me if need be."""
    return duel_as_seen(playing.play(tournament_id, me(request), body.name), me(request).pk)


@router.post("/tournaments/{tournament_id}/again", auth=signed_in)
def challenge_again(request: HttpRequest, tournament_id: str) -> Tournament:
    """For a challenge's player: the next one for the same people, who are told. There is one."""
    return _seen(request, challenges.again(tournament_id, me(request)))


@router.post("/tournaments/{tournament_id}/withdraw", auth=signed_in)
def withdraw(request: HttpRequest, tournament_id: str) -> Tournament:
    """Leave from the next round on. Points earned stay."""
    return _seen(request, entering.withdraw(tournament_id, me(request)))


@router.post("/tournaments/{tournament_id}/start", auth=signed_in)
def start_tournament(request: HttpRequest, tournament_id: str) -> Tournament:
    """For an organiser. The first round starts after one pause, or in own time at once."""
    return _seen(request, organising.start(tournament_id, me(request)))


@router.post("/tournaments/{tournament_id}/hold", auth=signed_in)
def hold(request: HttpRequest, tournament_id: str) -> Tournament:
    """For an organiser. The next round waits for /resume."""
    return _seen(request, organising.hold(tournament_id, me(request)))


@router.post("/tournaments/{tournament_id}/resume", auth=signed_in)
def resume(request: HttpRequest, tournament_id: str) -> Tournament:
    """For an organiser. The round that was held starts after one pause."""
    return _seen(request, organising.resume(tournament_id, me(request)))


@router.post("/tournaments/{tournament_id}/end", auth=signed_in)
def end_tournament(request: HttpRequest, tournament_id: str) -> Tournament:
    """For an organiser. End after the round being played, or at once in a pause or in own time."""
    return _seen(request, organising.shorten(tournament_id, me(request)))


@router.post("/tournaments/{tournament_id}/cancel", auth=signed_in)
def cancel_tournament(request: HttpRequest, tournament_id: str) -> Tournament:
    """For an organiser. The round being played is void, and nobody wins."""
    return _seen(request, organising.cancel(tournament_id, me(request)))


@router.post("/tournaments/{tournament_id}/remove", auth=signed_in)
def remove(request: HttpRequest, tournament_id: str, body: Entrant) -> Tournament:
    """For an organiser. The player leaves the standings, and cannot enter again."""
    return _seen(request, organising.remove(tournament_id, me(request), players.find(body.player)))


@router.post("/tournaments/{tournament_id}/readmit", auth=signed_in)
def readmit(request: HttpRequest, tournament_id: str, body: Entrant) -> Tournament:
    """For an organiser. Undoes /remove."""
    return _seen(request, organising.readmit(tournament_id, me(request), players.find(body.player)))


@router.get("/tournaments/{tournament_id}/standings")
def tournament_standings(
    request: HttpRequest, tournament_id: str, after: str = "0"
) -> Page[TournamentStanding]:
    """By points and then by total, over the revealed rounds or, in own time, the ended runs."""
    if not re.fullmatch(r"[0-9]{1,9}", after or "0"):
        raise Refusal("invalid", _("That is not a page of this list. Start again from the first."))
    tournament, first = find(tournament_id), int(after or 0)
    field = standings.of(tournament)
    rows = field[first : first + PAGE]
    rounds = standings.rounds_of(tournament, rows)
    items: list[TournamentStanding] = [
        {
            "rank": row.rank,
            "player": row.player,
            "name": row.name,
            "kind": row.kind,
            "points": row.points,
            "total": row.total,
            "scores": [played.score if played else None for played in rounds[row.entrant_id]],
            "round_points": [played.points if played else 0 for played in rounds[row.entrant_id]],
        }
        for row in rows
    ]
    return page(request, items, str(first + PAGE) if len(field) > first + PAGE else None)


@router.get("/tournaments/{tournament_id}/standings.csv")
def standings_csv(
    request: HttpRequest, tournament_id: str, language: Language | None = None
) -> HttpResponse:
    """The whole standings. In French it has semicolons and decimal commas."""
    with translation.override(language or translation.get_language()):
        return exporting.standings_csv(find(tournament_id))


@router.get("/rounds/{round_id}/live", tags=["rounds"])
def live(request: HttpRequest, round_id: str) -> Live:
    """A tournament's round as far as its frontier: what every player has already placed."""
    rounds = models.TournamentRound.objects.select_related("round", "tournament")
    played = rounds.filter(round=round_standings.find(round_id)).first()
    if played and (shown := broadcasting.of(played, broadcasting.names_in(played.tournament_id))):
        return shown.for_api()
    raise Refusal("not_found", _("Only a tournament’s rounds are broadcast."))


def _seen(request: HttpRequest, tournament: models.Tournament) -> Tournament:
    return Reading(tournament).as_seen(caller_id(request))


def _moment(text: str | None) -> datetime | None:
    if text is None:
        return None
    try:
        if (moment := datetime.fromisoformat(text)).tzinfo:
            return moment.astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise Refusal("invalid", _("Write starts_at with its zone, as in 2030-01-31T20:30:00+01:00."))
