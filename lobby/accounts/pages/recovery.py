"""A forgotten password. These pages exist only where mail is configured."""

from django.conf import settings
from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from games.core.pools import Pool, runs_on
from lobby.accounts import changes, recovery
from lobby.accounts.forms import ForgottenForm, ResetForm
from lobby.common.pages import form_page, posted


@runs_on(Pool.PASSWORDS)
def forgotten(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_CONFIGURED:
        raise Http404
    form = ForgottenForm(posted(request))
    if form.is_valid():
        with form.showing_refusal():
            recovery.send_links(request, form.cleaned_data["email"])
            messages.success(request, _("If an account has that address, a link is on its way."))
            return redirect("login")
    return form_page(request, "accounts/forgotten.html", form)


@runs_on(Pool.PASSWORDS)
@sensitive_post_parameters()
def reset(request: HttpRequest, player_id: int, token: str) -> HttpResponse:
    if not settings.MAIL_CONFIGURED:
        raise Http404
    if (player := recovery.owner_of(player_id, token)) is None:
        messages.error(request, _("That link has expired, or was already used. Ask for another."))
        return redirect("forgotten")
    form = ResetForm(posted(request))
    if form.is_valid():
        with form.showing_refusal("new_password"):
            changes.set_password(player, form.cleaned_data["new_password"])
            auth.login(request, player)
            messages.success(request, _("Your password is changed."))
            return redirect("/")
    return form_page(request, "accounts/reset.html", form, player=player)
