"""The lobby, and the longer lists behind it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from games import players
from games.models import Player
from games.players import identity
from lobby.common.pages import for_players
from lobby.common.swaps import page_or_rows
from lobby.learn import progress as lessons
from lobby.profiles import people, progress
from lobby.tables import fragments, house, lists, mine, offers
from lobby.tables.forms import TableForm
from lobby.tables.shared_rows import shared_rows

MOST_PLAYERS = 100
# Someone who has played this many runs is offered no lesson.
SETTLED_AFTER = 5


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    viewer = identity.viewer(request)
    contents, rows = shared_rows.recent()
    own = mine.in_the_lobby(viewer)
    scores = progress.last_scores(viewer) if viewer else []
    standing = progress.Standing(progress.strength_after(scores)) if scores else None
    is_new = len(scores) < SETTLED_AFTER
    facts = offers.viewer_facts(viewer, own.played)
    context = {
        **{name: SafeString(html) for name, html in rows.items()},
        "tables": offers.fill_tables(rows["tables"], contents["tables"].items, viewer, own.played),
        "has_tournaments": bool(contents["tournaments"]),
        "here": offers.fill_players(rows["here"], facts["uninvitable"]),
        "mine": own,
        "unread_notices": own.unread,
        "standing": standing,
        "lesson": lessons.next_chapter(lessons.finished(viewer)) if is_new else None,
        "house_seats": house.seats(viewer, standing),
        "form": TableForm(),
        "viewer": facts,
        "offers": offers.pieces(),
    }
    return render(request, "tables/lobby.html", context)


@require_safe
def tables(request: HttpRequest) -> HttpResponse:
    viewer, name = identity.viewer(request), request.GET.get("opener")
    opener = players.find(name) if name else None
    found = lists.open_tables(request.GET.get("after", ""), opener=opener)
    rows = fragments.rows("tables", lists.Tables(found.items, {}, more=False))
    context = {
        "rows": offers.fill_tables(rows, found.items, viewer, mine.played_tables(viewer)),
        "next": found.next,
        "opener": opener,
    }
    return page_or_rows(request, "tables/tables.html", "tables/_all_tables.html", context)


@require_safe
@for_players
def my_duels(request: HttpRequest, player: Player) -> HttpResponse:
    return render(request, "tables/my_duels.html", {"mine": mine.in_full(player)})


@require_safe
def who_is_here(request: HttpRequest) -> HttpResponse:
    prefix = request.GET.get("name", "").strip()
    matches = list(people.starting_with(prefix)[:MOST_PLAYERS])
    found = people.Crowd(matches, 0) if prefix else people.here(MOST_PLAYERS)
    uninvitable = offers.uninvitable(identity.viewer(request))
    rows = offers.fill_players(fragments.rows("here", found, prefix=prefix), uninvitable)
    context = {"rows": rows, "prefix": prefix}
    return page_or_rows(request, "tables/players.html", "tables/_found.html", context)
