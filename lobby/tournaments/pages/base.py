"""What the tournaments' pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from games.core.refusals import Refusal
from lobby.tournaments.changes import find
from lobby.tournaments.models import Tournament

View = Callable[..., HttpResponse]


def of_tournament(view: View) -> View:
    """Give the view the tournament of its address, as its second argument."""

    @wraps(view)
    def found(request: HttpRequest, tournament_id: str, **route: Any) -> HttpResponse:
        try:
            tournament = find(tournament_id)
        except Refusal as refusal:
            raise Http404 from refusal
        return view(request, tournament, **route)

    return found


def about(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    address = request.build_absolute_uri(tournament.get_absolute_url())
    return {
        "tournament": tournament,
        "address": address,
        "short_address": address.partition("://")[2].removesuffix("/"),
        "is_local": request.get_host().startswith(("localhost", "127.", "[::1]", "0.0.0.0")),
    }
