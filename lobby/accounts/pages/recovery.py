"""A forgotten password."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from games.players import identity
from lobby.accounts import bringing, changes, history, recovery
from lobby.accounts.forms import ForgottenForm, ResetForm
from lobby.common.pages import form_page, posted


def forgotten(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_CONFIGURED:
        raise Http404
    form = ForgottenForm(posted(request))
    if form.is_valid():
        with form.showing_refusal("email"):
            recovery.ask_by_mail(request, form.cleaned_data["email"])
            messages.success(
                request, _("If an account has confirmed that address, a link is on its way.")
            )
            return redirect("login")
    return form_page(request, "accounts/forgotten.html", form)


@sensitive_post_parameters()
def reset(request: HttpRequest, player_id: int, token: str) -> HttpResponse:
    if (player := recovery.owner_of(player_id, token)) is None:
        messages.error(request, _("That link has expired, or was already used. Ask for another."))
        return redirect("forgotten" if settings.MAIL_CONFIGURED else "login")
    form, former = ResetForm(posted(request)), identity.viewer(request)
    if form.is_valid():
        with form.showing_refusal("new_password"):
            changes.set_password(player, form.cleaned_data["new_password"])
            bringing.sign_in(request, player)
            messages.success(request, _("Your password is changed."))
            return redirect("/")
    return form_page(
        request, "accounts/reset.html", form, player=player, **history.for_page(former)
    )
