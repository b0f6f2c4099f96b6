"""The account page. Each of its forms posts to an address of its own."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from games.api.base import answer
from games.models import Player
from games.players import sessions
from lobby.accounts import changes, confirmation, export, once
from lobby.accounts.forms import CurrentPasswordForm, EmailForm, PasswordForm, TokenForm
from lobby.accounts.pages.email import link_is_mailed
from lobby.common.forms import Form
from lobby.common.pages import View, for_players, form_page

FORMS: dict[str, type[Form]] = {
    "password": PasswordForm,
    "email": EmailForm,
    "token": TokenForm,
    "bot": CurrentPasswordForm,
    "delete": CurrentPasswordForm,
}
Change = Callable[[HttpRequest, Player, dict[str, Any]], HttpResponse | None]


def _form(name: str, player: Player, data: Any = None) -> Form:
    form = FORMS[name](data, auto_id=f"{name}_%s", initial={"email": player.email})
    if player.is_guest:
        form.fields.pop("password", None)
    return form


def _page(
    request: HttpRequest, player: Player, sent: dict[str, Form] | None = None, new_token: str = ""
) -> HttpResponse:
    forms = {name: _form(name, player) for name in FORMS} | (sent or {})
    return form_page(
        request,
        "accounts/account.html",
        next(iter((sent or forms).values())),
        forms=forms,
        new_token=new_token,
        tokens=player.tokens.order_by("-pk"),
        blocked=player.blocked_players,
        parts=range(1, export.parts(player) + 1),
    )


def _section(name: str, blamed: str | None = None) -> Callable[[Change], View]:
    """Make a view of what one form does. A refusal shows on the field `blamed`."""

    def make_view(change: Change) -> View:
        @sensitive_post_parameters()
        @for_players
        @wraps(change)
        def view(request: HttpRequest, player: Player) -> HttpResponse:
            if request.method != "POST":
                return redirect("account")
            form = _form(name, player, request.POST)
            if form.is_valid():
                password = "password" if "password" in form.fields else None
                with form.showing_refusal(blamed, forbidden=password, registered_only=None):
                    if password:
                        changes.check_password(request, player, form.cleaned_data["password"])
                    return change(request, player, form.cleaned_data) or redirect("account")
            player.refresh_from_db()  # A change may have been made, and rolled back.
            return _page(request, player, {name: form})

        return view

    return make_view


@require_safe
@for_players
def account(request: HttpRequest, player: Player) -> HttpResponse:
    return _page(request, player)


@_section("password", "new_password")
def change_password(request: HttpRequest, player: Player, fields: dict[str, Any]) -> None:
    changes.set_password(player, fields["new_password"])
    auth.update_session_auth_hash(request, player)
    messages.success(request, _("Your password is changed."))


@_section("email", "email")
def change_email(request: HttpRequest, player: Player, fields: dict[str, Any]) -> None:
    is_mailed = confirmation.save_email(request, player, fields["email"])
    messages.success(request, link_is_mailed(player) if is_mailed else _("Saved."))


@_section("token", "label")
def create_token(request: HttpRequest, player: Player, fields: dict[str, Any]) -> HttpResponse:
    # No redirect: the token would have to wait in a cookie, or in a row that others could read.
    token = changes.create_token(request, player, fields["label"])
    return once.keep(_page(request, player, new_token=token))


@_section("bot")
def declare_bot(request: HttpRequest, player: Player, fields: dict[str, Any]) -> None:
    changes.set_bot(player, True)
    messages.success(request, _("This account is now a bot."))


@_section("delete")
def delete(request: HttpRequest, player: Player, fields: dict[str, Any]) -> HttpResponse:
    changes.delete(player)
    sessions.end(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("/")


@require_POST
@for_players
def revoke_token(request: HttpRequest, player: Player, token_id: int) -> HttpResponse:
    changes.revoke_token(player, token_id)
    messages.success(request, _("The token is revoked."))
    return redirect("account")


@require_safe
@for_players
def download(request: HttpRequest, player: Player, part: int = 1) -> HttpResponse:
    response = answer(export.data_of(player, part))
    response["Content-Disposition"] = f'attachment; filename="solitaire-poker-{part}.json"'
    return response
