"""What organisers change of the club itself, and its invitation's QR code."""

import io

import segno
from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.models import Player
from lobby.clubs import founding
from lobby.clubs.forms import ClubForm
from lobby.clubs.models import Club
from lobby.clubs.pages.base import for_organisers
from lobby.common.pages import form_page, posted


@for_organisers
def edit(request: HttpRequest, club: Club, organiser: Player) -> HttpResponse:
    if "delete" in request.POST:
        founding.close(club.slug, organiser)
        messages.success(request, _("The club is closed."))
        return redirect("clubs")
    form = ClubForm(posted(request), initial=model_to_dict(club))
    if form.is_valid():
        with form.showing_refusal(invalid="description"):
            return redirect(founding.edit(club.slug, organiser, **form.cleaned_data))
    return form_page(request, "clubs/edit.html", form, club=club)


@for_organisers
def change_code(request: HttpRequest, club: Club, organiser: Player) -> HttpResponse:
    if request.method == "POST":
        founding.change_code(club.slug, organiser)
        messages.success(request, _("The club has a new code and a new link."))
    return redirect(club)


@never_cache
@for_organisers
def qr_code(request: HttpRequest, club: Club, organiser: Player) -> HttpResponse:
    picture = io.BytesIO()
    code = segno.make_qr(request.build_absolute_uri(club.invitation))
    code.save(picture, kind="svg", dark="#0d2f25", light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
