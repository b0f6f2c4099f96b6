from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

Handler = Callable[[HttpRequest], HttpResponse]


def site_time(get_response: Handler) -> Handler:
    """Moderators read times in the site's zone. On other pages the browser gives its own."""

    def answer(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/admin/"):
            return get_response(request)
        with timezone.override(settings.SITE_TIME_ZONE):
            return get_response(request)

    return answer
