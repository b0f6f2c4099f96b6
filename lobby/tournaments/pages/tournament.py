"""A tournament's own page, where its players stay from the countdown to the podium, and its
big screen."""

import io
import time

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.core.objects import Json
from games.duels import snapshot
from games.duels.visibility import duel_as_seen
from games.pages import stage
from games.players import identity
from lobby.common.pages import form_page, posted
from lobby.tournaments import aliases, entering, playing
from lobby.tournaments.forms import EntryForm
from lobby.tournaments.models import Tournament
from lobby.tournaments.pages import own_time
from lobby.tournaments.pages.base import about, of_tournament
from lobby.tournaments.parts import Scene, Viewer

# A field this large comes to the page all at once, so its readers share a scene for a moment.
LARGE_FIELD, SHARED_SECONDS = 100, 2

_shared: tuple[float, Scene] | None = None


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@of_tournament
def tournament_page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Posting to it enters the tournament."""
    player = identity.viewer(request)
    alias = aliases.of(player, tournament) if player and player.is_guest else ""
    form = EntryForm(posted(request), initial={"name": alias})
    if form.is_valid():
        with form.showing_refusal(invalid="name", name_taken="name"):
            return _enter(request, tournament, form.cleaned_data["name"])
    if tournament.in_own_time:
        return own_time.page(request, tournament, form)
    scene, viewer = _scene_of(tournament), Viewer.of(tournament, player)
    return form_page(
        request,
        "tournaments/page.html",
        form,
        **about(request, tournament),
        **stage.context(scene.current.round.seconds if scene.current else settings.RUN_SECONDS),
        alias=alias,
        has_entered=tournament.field.filter(player=player).exists,
        is_organiser=viewer.is_organiser,
        parts=scene.for_page(viewer),
        start=_start(scene, viewer),
    )


@require_safe
@never_cache
@of_tournament
def big_screen(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The same for everyone, so that a projector never shows its owner's cards."""
    scene = Scene(tournament)
    context = {"parts": scene.for_screen(), "start": _start(scene, Viewer())}
    return render(request, "tournaments/screen.html", about(request, tournament) | context)


@require_safe
@cache_control(private=True, max_age=3600)
@of_tournament
def qr_code(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    picture = io.BytesIO()
    code = segno.make_qr(request.build_absolute_uri(tournament.get_absolute_url()))
    code.save(picture, kind="svg", dark="#0d2f25", light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


def _scene_of(tournament: Tournament) -> Scene:
    global _shared
    if _shared and time.monotonic() < _shared[0]:
        scene = _shared[1]
        if (scene.tournament.id, scene.tournament.version) == (tournament.id, tournament.version):
            return scene
    scene = Scene(tournament)
    if scene.players >= LARGE_FIELD:
        _shared = time.monotonic() + SHARED_SECONDS, scene
    return scene


def _enter(request: HttpRequest, tournament: Tournament, name: str) -> HttpResponse:
    player = identity.viewer(request)
    if player and player.is_guest and "rename" in request.POST:
        entering.rename(tournament.id, player, name)
        return redirect(tournament)
    if player is None:
        # A visitor who cannot enter is told so without becoming a guest.
        entering.check_may_enter(tournament, None)
        if name:
            aliases.check_free(aliases.clean(name), None, *aliases.neighbours(tournament))
    player = identity.player_or_new_guest(request)
    if tournament.in_own_time and "play" in request.POST:
        return redirect("table", playing.play(tournament.id, player, name).id)
    return redirect(entering.enter(tournament.id, player, name))


def _start(scene: Scene, viewer: Viewer) -> Json:
    """What the script starts from, until its socket speaks."""
    entry = scene.entry_of.get(viewer.player_id) if viewer.player_id else None
    return {
        "id": scene.tournament.id,
        "facts": scene.facts(viewer),
        "entry": duel_as_seen(snapshot.load(entry), viewer.player_id) if entry else None,
        "now": round(time.time() * 1000),
    }
