"""A guest continues on another device."""

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.core.storage import writing
from games.models import Player
from games.players import identity
from lobby.accounts import bringing, devices, history, once
from lobby.common.pages import for_players


@never_cache
@for_players
def new_link(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method != "POST" or not player.is_guest:
        return redirect("account")
    identity.require_own_key(request)
    link = request.build_absolute_uri(reverse("continue_here", args=[devices.new_secret(player)]))
    code = segno.make_qr(link).svg_inline(dark="#0d2f25", light="#fff", omitsize=True)
    return once.keep(render(request, "accounts/device_link.html", {"link": link, "code": code}))


@never_cache
def continue_here(request: HttpRequest, secret: str) -> HttpResponse:
    """Someone who is signed in here stays so, and the guest joins their account."""
    guest, viewer = devices.guest_of(secret), identity.viewer(request)
    account = viewer if viewer and not viewer.is_guest else None
    if guest and guest == viewer:
        messages.info(request, _("You already play under that name here. Open the link elsewhere."))
        return redirect("/")
    if guest and request.method != "POST":
        context = {"guest": guest, "account": account}
        context |= history.for_page(guest if account else viewer)
        return render(request, "accounts/continue_here.html", context)
    with writing():
        if not (guest and devices.use_up(secret)):
            text = _(
                "That link has expired, or was already used. Make another on the first device."
            )
            messages.error(request, text)
            return redirect("/")
        if account:
            bringing.bring(guest, account)
        else:
            bringing.sign_in(request, guest)
    messages.success(request, _("Welcome, %(name)s!") % {"name": (account or guest).name})
    return redirect("/")
