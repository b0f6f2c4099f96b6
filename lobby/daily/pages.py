"""The pages of the daily deal, and the fragments that they renew."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.core.refusals import Refusal
from games.players import identity
from games.rounds import standings
from lobby.daily import days, months, winners
from lobby.daily.attempts import Attempt
from lobby.daily.models import Day

ROWS = 20


@require_safe
def day(request: HttpRequest, date: str | None = None) -> HttpResponse:
    """The page, or with `?shown=<date>` the content that renews a page left open on that day."""
    attempt, shown = _attempt(request, date), request.GET.get("shown")
    is_renewal = shown and "HX-Request" in request.headers
    if is_renewal and shown != str(attempt.day):
        return HttpResponseClientRefresh()
    asked, after = request.GET.get("month", ""), request.GET.get("after", "")
    yesterday = _yesterday(attempt)
    waits = [attempt.renew_chart_in, yesterday["attempt"].renew_in if yesterday else None]
    context = {
        "attempt": attempt,
        "month": months.month(asked, attempt.day.date, attempt.today.date, attempt.viewer),
        "yesterday": yesterday,
        "renew_in": min(filter(None, waits), default=None),
        "renewal": f"{request.path}?{urlencode({'shown': str(attempt.day), 'after': after})}",
        **_standings(attempt, after),
    }
    return render(request, "daily/_day.html" if is_renewal else "daily/day.html", context)


def enter(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("daily")
    return redirect("table", days.enter(identity.player_or_new_guest(request)).id)


@require_safe
def card(request: HttpRequest) -> HttpResponse:
    return render(request, "daily/_card.html")


@require_safe
def result(request: HttpRequest, date: str) -> HttpResponse:
    return render(request, "daily/_standing_news.html", {"attempt": _attempt(request, date)})


@require_safe
def rank(request: HttpRequest, date: str) -> HttpResponse:
    """The rank that a run in practice would have had."""
    attempt, score = _attempt(request, date), request.GET.get("score", "")
    if not (score.isascii() and score.isdigit() and len(score) < 7):
        raise Refusal("invalid", gettext_noop("A score is a whole number."))
    context = {
        "day": attempt.day,
        "rank": attempt.scores.rank(int(score)),
        "players": attempt.scores.total + 1,
    }
    return render(request, "daily/_rank.html", context)


@require_safe
def compare(request: HttpRequest, date: str) -> HttpResponse:
    shown = days.find(date)
    picked = request.GET.getlist("run")[:3]
    known = set(shown.round.results.filter(duel__in=picked).values_list("duel_id", flat=True))
    if len(picked) != 2 or len(known) != 2:
        messages.error(request, _("Tick exactly two runs to see them side by side."))
        return redirect(shown)
    return redirect(_side_by_side(*picked))


def _attempt(request: HttpRequest, date: str | None) -> Attempt:
    today = days.today()
    return Attempt(days.find(date) if date else today, identity.viewer(request), today)


def _standings(attempt: Attempt, after: str) -> dict[str, Any]:
    rows, following = standings.page(attempt.day.round, attempt.scores, after, ROWS)
    mine, ticked = attempt.standing, []
    if not after:
        # Mine and the winner's come first. The winner meets the runner-up.
        ticked = [row.duel for row in ([mine] if mine else []) + rows if row.rank]
        ticked = list(dict.fromkeys(ticked))[:2]
    return {
        # Final standings grow on one page, which has my row from the start.
        "rows": [row for row in rows if not (after and attempt.seed and row == mine)],
        "following": following,
        "mine_below": mine if not after and mine not in rows else None,
        "ticked": ticked,
        "side_by_side": _side_by_side(*ticked) if attempt.seed and len(ticked) == 2 else None,
    }


def _yesterday(attempt: Attempt) -> dict[str, Any] | None:
    """On today's page: how the day before ended if anyone played it, or that it is ending."""
    before = Day.objects.select_related("round").filter(date=attempt.day.date - days.ONE_DAY)
    if not attempt.is_today or (found := before.first()) is None:
        return None
    earlier = Attempt(found, attempt.viewer, attempt.today)
    if not earlier.seed:
        return {"attempt": earlier}
    if not earlier.scores.total:
        return None
    table = _standings(earlier, "")
    return {
        "attempt": earlier,
        "winners": winners.sentence(earlier, table["rows"]),
        "side_by_side": table["side_by_side"],
    }


def _side_by_side(first: str, second: str) -> str:
    return f"{reverse('table', args=[first])}?{urlencode({'against': second})}"
