"""Signing in, up and out."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.csrf import csrf_failure
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters

from games.players import identity, news, sessions
from lobby.accounts import bringing, history
from lobby.accounts.forms import SignInForm, SignUpForm
from lobby.common.pages import form_page, next_path, posted


@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    form, guest = SignInForm(posted(request)), history.for_page(identity.viewer(request))
    if form.is_valid():
        with form.showing_refusal():
            name, password = form.cleaned_data["username"], form.cleaned_data["password"]
            player = identity.check_password(request, name, password)
            if bringing.sign_in(request, player) and guest:
                messages.success(request, _("What you did as a guest is now in your account."))
            return redirect(next_path(request) or "/")
    return form_page(request, "accounts/login.html", form, next=next_path(request), **guest)


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    form, guest = SignUpForm(posted(request)), identity.viewer(request)
    if guest and not guest.is_guest:
        return redirect(next_path(request) or "/")
    if form.is_valid():
        name, password = form.cleaned_data["username"], form.cleaned_data["password"]
        with form.showing_refusal("password", name_taken="username"):
            player = identity.sign_up(request, name, password, guest)
            if not guest:
                sessions.begin(request, player)
            messages.success(request, _("Welcome, %(name)s!") % {"name": player.name})
            return redirect(next_path(request) or "/")
    return form_page(request, "accounts/signup.html", form, next=next_path(request))


def sign_out(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    player = identity.viewer(request)
    sessions.end(request)
    if player:
        news.ACCESS.announce(player.pk)
    return redirect("/")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """CSRF_FAILURE_VIEW. One of our own pages whose token is out of date is shown afresh."""
    origin, page = f"{request.scheme}://{request.get_host()}", request.headers.get("Referer", "")
    is_ours = request.headers.get("Origin") == origin and page.startswith(f"{origin}/")
    is_form = "csrfmiddlewaretoken" in request.POST and "HX-Request" not in request.headers
    # With no cookie at all, Django's page says that cookies are needed.
    if not (is_ours and is_form and settings.CSRF_COOKIE_NAME in request.COOKIES):
        return csrf_failure(request, reason)
    messages.warning(request, _("That page was out of date, so nothing was done. Try again."))
    return HttpResponseRedirect(page, status=303)


@csrf_exempt
def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """The admin's own form would count no rates, so it hands over to ours."""
    player = identity.viewer(request)
    if player and not (player.is_guest or player.is_staff) and request.method != "POST":
        text = _("You are signed in as %(name)s, who is not a moderator.")
        messages.error(request, text % {"name": player.name})
    query = urlencode({"next": next_path(request) or reverse("admin:index")})
    return redirect(f"{reverse('login')}?{query}", preserve_request=request.method == "POST")
