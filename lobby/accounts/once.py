"""A form that is sent twice, as by a double click, is acted on once.

A page's CSRF token is masked anew each time that it is shown, so two identical posts come from one
page. The second waits for the first and gets its answer, cookies included: a browser shows only
the last. This holds for any view that answers success with a redirect, or with `keep(response)`.
"""

import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from datetime import timedelta
from typing import Any, NamedTuple

import orjson
from cryptography.fernet import Fernet
from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from games.core.storage import OUTAGE, writing
from lobby.models import Submission

KEPT_FOR = timedelta(seconds=10)
# After this, a post with no answer is taken to have died with its process.
LONGEST_WORK = timedelta(seconds=30)
_POLL_SECONDS = 0.05


def keep(response: HttpResponse) -> HttpResponse:
    """Mark a page as a form's success. One that is not marked shows errors, and is made anew."""
    response.is_success = True  # type: ignore[attr-defined]
    return response


class Post(NamedTuple):
    browser: str
    key: str
    # An answer may hold a session key or an API token. Only the same post can read it back.
    cipher: Fernet


class Once(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if (post := _post_of(request)) is None:
            return None
        with suppress(*OUTAGE):
            if answer := _claim_or_wait(post):
                return _unpack(post.cipher.decrypt(answer))
            request.META["FIRST_POST"] = post
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if post := request.META.pop("FIRST_POST", None):
            row = Submission.objects.filter(pk=post.key)
            with suppress(*OUTAGE), writing():
                if _is_success(response):
                    answer = post.cipher.encrypt(_pack(response)).decode()
                    row.update(answer=answer, ends_at=timezone.now() + KEPT_FOR)
                else:
                    row.delete()
        return response


def _post_of(request: HttpRequest) -> Post | None:
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if request.method != "POST" or not secret:
        return None
    from_a_page = len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    # A page that posts without reloading may mean each press, so it has to ask with `once`.
    if not ("once" in request.POST or (from_a_page and "HX-Request" not in request.headers)):
        return None
    whole = ascii((secret, request.get_full_path(), list(request.POST.lists())))
    browser, key, seal = (
        salted_hmac(f"once:{use}", text, algorithm="sha256").digest()
        for use, text in (("browser", ascii(secret)), ("key", whole), ("seal", whole))
    )
    return Post(browser.hex(), key.hex(), Fernet(urlsafe_b64encode(seal)))


def _claim_or_wait(post: Post) -> str | None:
    """The answer to this post's twin, or None if this one is the first."""
    while True:
        now = timezone.now()
        # Once the browser has sent something else, the same post again is meant: hold, go, hold.
        outdated = Q(ends_at__lte=now) | (~Q(pk=post.key) & ~Q(answer=""))
        with writing():
            Submission.objects.filter(outdated, browser=post.browser).delete()
            fields = {"browser": post.browser, "ends_at": now + LONGEST_WORK}
            if Submission.objects.get_or_create(pk=post.key, defaults=fields)[1]:
                return None
        while twin := Submission.objects.filter(pk=post.key, ends_at__gt=timezone.now()).first():
            if twin.answer:
                return twin.answer
            time.sleep(_POLL_SECONDS)


def _is_success(response: HttpResponse) -> bool:
    redirects = response.status_code in (302, 303) or response.has_header("HX-Redirect")
    return redirects or hasattr(response, "is_success")


def _pack(response: HttpResponse) -> bytes:
    cookies = [(name, cookie.value, dict(cookie)) for name, cookie in response.cookies.items()]
    return orjson.dumps([response.status_code, dict(response.headers), cookies, response.text])


def _unpack(packed: bytes) -> HttpResponse:
    status, headers, cookies, text = orjson.loads(packed)
    location = headers.get("Location")
    response = HttpResponseRedirect(location) if location else HttpResponse()
    response.status_code, response.content = status, text
    for name, value in headers.items():
        response[name] = value
    for name, value, attributes in cookies:
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    return response
