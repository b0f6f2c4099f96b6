"""Beginning and ending a browser's subscription."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop as _

from games import players
from games.core import rates
from games.core.refusals import Refusal
from games.core.storage import exclusively, writing
from games.models import Player
from games.players import identity
from lobby.push.models import Subscription
from lobby.push.web import keys, services

MOST_FOR_A_PLAYER = 10


def add(request: HttpRequest, player: Player, endpoint: str, p256dh: str, auth: str) -> None:
    """Adding it again renews it. One too many ends the one that was renewed longest ago."""
    identity.require_own_key(request)
    rates.spend("subscriptions", player.pk)
    if not services.allowed(endpoint):
        raise Refusal("invalid", _("This site does not send to that push service."))
    if not keys.are_valid(p256dh, auth):
        raise Refusal("invalid", _("Those are not the keys of a push subscription."))
    fields = {
        "player": player,
        "p256dh": p256dh,
        "auth": auth,
        "language": translation.get_language(),
        "host": split_domain_port(request.get_host())[0][:255],
        "renewed_at": timezone.now(),
    }
    with exclusively(f"subscriptions:{player.pk}"):
        fields |= _credential(request, player)
        Subscription.objects.update_or_create(endpoint=endpoint, defaults=fields)
        own = Subscription.objects.filter(player=player).order_by("-renewed_at", "-pk")
        own.filter(pk__in=list(own.values_list("pk", flat=True)[MOST_FOR_A_PLAYER:])).delete()


def exists(player: Player, endpoint: str) -> bool:
    return Subscription.objects.filter(player=player, endpoint=endpoint).exists()


def remove(player: Player, endpoint: str) -> None:
    with writing():
        Subscription.objects.filter(player=player, endpoint=endpoint).delete()


def password_mark(player: Player) -> str:
    """It changes with the password, which signs every other browser out.

    A guest has none, so that signing up keeps their subscription.
    """
    if player.is_guest:
        return ""
    return salted_hmac("push:password", player.password, algorithm="sha256").hexdigest()[:16]


def on_sign_out(request: HttpRequest, **__: object) -> None:
    _end_in_browser(request)


def on_sign_in(request: HttpRequest, user: Player, **__: object) -> None:
    """Whoever used this browser before has left it."""
    _end_in_browser(request, but_for=user)


def _end_in_browser(request: HttpRequest, but_for: Player | None = None) -> None:
    if browser := _browser(request):
        ended = Subscription.objects.filter(browser=browser).exclude(player=but_for)
        if ended.exists():
            with writing():
                ended.delete()


def _credential(request: HttpRequest, player: Player) -> dict[str, object]:
    if (authorization := request.headers.get("Authorization")) is None:
        return {"token": None, "browser": _browser(request), "password_mark": password_mark(player)}
    digest = players.digest(authorization.partition(" ")[2].strip())
    if (token := player.tokens.filter(digest=digest).first()) is None:
        raise Refusal("unauthorized")
    return {"token": token, "browser": "", "password_mark": ""}


def _browser(request: HttpRequest) -> str:
    """By its CSRF secret, which stays the same when a guest signs up. The session does not."""
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if not secret:
        return ""
    return salted_hmac("push:browser", ascii(secret), algorithm="sha256").hexdigest()
