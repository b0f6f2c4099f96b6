"""A season's whole ladder, and its form."""

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from games.models import Player
from games.players import identity
from lobby.clubs import ladder, seasons
from lobby.clubs.forms import SeasonForm
from lobby.clubs.models import Club, Role
from lobby.clubs.pages.base import for_organisers, of_club, usual_zone
from lobby.common.pages import form_page, posted


@require_safe
@of_club
def whole(request: HttpRequest, club: Club, season_id: int | None = None) -> HttpResponse:
    season = ladder.current_season(club) if season_id is None else seasons.find(club, season_id)
    query = {"language": get_language() or "en"} | ({"season": str(season.pk)} if season else {})
    context = {
        "csv": f"/api/v1/clubs/{club.slug}/ladder.csv?{urlencode(query)}",
        "club": club,
        "season": season,
        "rungs": ladder.of(club, season),
        "is_organiser": club.role_of(identity.viewer(request)) == Role.ORGANISER,
    }
    return render(request, "clubs/ladder.html", context)


@for_organisers
def edit(
    request: HttpRequest, club: Club, organiser: Player, season_id: int | None = None
) -> HttpResponse:
    if season_id is not None and "delete" in request.POST:
        seasons.delete(club.slug, organiser, season_id)
        return redirect(club)
    season = None if season_id is None else seasons.find(club, season_id)
    initial = model_to_dict(season) if season else usual_zone(club)
    form = SeasonForm(posted(request), initial=initial)
    for name in "first_day", "last_day", "zone":
        form.fields[name].disabled = bool(season and season.closed)
    if form.is_valid():
        with form.showing_refusal():
            seasons.save(club.slug, organiser, season_id, **form.cleaned_data)
            return redirect(club)
    return form_page(request, "clubs/season.html", form, club=club, season=season)
