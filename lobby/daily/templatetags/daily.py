"""The daily deal on other features' pages."""

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import pgettext

from games.players import identity
from lobby.daily import attempts, sharing
from lobby.daily.attempts import Attempt
from lobby.daily.models import Day

register = template.Library()


@register.simple_tag
def current_attempt(request: HttpRequest) -> Attempt:
    return attempts.current(identity.viewer(request))


@register.simple_tag
def attempt_in(request: HttpRequest, round_id: str) -> Attempt | None:
    day = Day.objects.select_related("round").filter(round=round_id).first()
    return Attempt(day, identity.viewer(request)) if day else None


@register.simple_tag
def line_to_share(request: HttpRequest, attempt: Attempt) -> str:
    path = reverse("daily") if attempt.is_today else attempt.day.get_absolute_url()
    address = request.build_absolute_uri(path)
    return sharing.line(attempt.day, attempt.duel.seats[0].run, address)


@register.filter
def nth(rank: int) -> str:
    if rank == 1:
        return pgettext("rank", "1st")
    forms = {
        1: pgettext("rank 21, 31 and so on", "%(rank)sst"),
        2: pgettext("rank 2, 22 and so on", "%(rank)snd"),
        3: pgettext("rank 3, 23 and so on", "%(rank)srd"),
    }
    last = 0 if rank % 100 in (11, 12, 13) else rank % 10
    return forms.get(last, pgettext("any other rank", "%(rank)sth")) % {"rank": rank}
