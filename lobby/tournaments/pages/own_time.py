"""The page of a challenge, or of any tournament in own time, and a challenge's buttons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from games.core.refusals import Refusal
from games.players import identity
from lobby.common.pages import form_page, next_path
from lobby.tournaments import challenges, playing, telling
from lobby.tournaments.forms import ChallengeForm, EntryForm
from lobby.tournaments.models import Tournament
from lobby.tournaments.pages.actions import actor, telling_refusals
from lobby.tournaments.pages.base import about, of_tournament
from lobby.tournaments.progress import Progress


def page(request: HttpRequest, tournament: Tournament, form: EntryForm) -> HttpResponse:
    """An open page asks for itself, with the `stage` and the `news` that it shows."""
    viewer = identity.viewer(request)
    progress = Progress(tournament, viewer, request.GET.get("deal", ""))
    context = about(request, tournament) | {"progress": progress, "scene": progress}
    if "news" in request.GET and "HX-Request" in request.headers:
        if request.GET.get("stage") != progress.stage:
            return HttpResponseClientRefresh()
        if request.GET["news"] == progress.news:
            return HttpResponse(status=204)
        return render(request, "tournaments/own_time/_field.html", context)
    form["name"].label = _("Your first name")
    if viewer:
        telling.mark_read(tournament, [viewer.pk])
    context |= {
        "alias": form.initial["name"],
        "picture": request.build_absolute_uri(static("img/unfurl.png")),
    }
    return form_page(request, "tournaments/own_time/page.html", form, **context)


@require_http_methods(["GET", "HEAD", "POST"])
def new_challenge(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with telling_refusals(request):
            maker = identity.player_or_new_guest(request)
            return redirect("table", playing.play(challenges.create(maker).id, maker).id)
    return redirect("lobby")


@require_http_methods(["GET", "HEAD", "POST"])
@of_tournament
def again(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with telling_refusals(request):
            return redirect(challenges.again(tournament.id, actor(request)))
    return redirect(tournament)


@require_http_methods(["GET", "HEAD", "POST"])
@of_tournament
def amend(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with telling_refusals(request):
            if not (form := ChallengeForm(request.POST)).is_valid():
                raise Refusal("invalid")
            name = request.POST.get("title")
            challenges.amend(
                tournament.id, actor(request), deals=form.cleaned_data["deals"], name=name
            )
    return redirect(next_path(request) or tournament)
