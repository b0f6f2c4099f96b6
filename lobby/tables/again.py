"""Play now and Play again on the site's pages, where a limit is never a dead end."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games import duels
from games.core.refusals import Refusal
from games.core.storage import writing
from games.duels import seating, snapshot
from games.duels.snapshot import Snapshot
from games.models import Player, RunState
from games.pages.actions import action
from games.players import identity, lock
from lobby.profiles import progress
from lobby.tables.quick import play_now


@action
def quick(request: HttpRequest) -> Snapshot:
    return _next_deal(request, identity.player_or_new_guest(request), None)


@action
def play_again(request: HttpRequest) -> Snapshot:
    """The same level after a duel against the house, and otherwise Play now."""
    player = identity.player_or_new_guest(request)
    last = request.POST.get("duel")
    return _next_deal(request, player, snapshot.load(last).house if last else None)


def _next_deal(request: HttpRequest, player: Player, house: int | None) -> Snapshot:
    try:
        return _against_the_house(player, house) if house else play_now(player)
    except Refusal as refusal:
        if refusal.code != "limit_reached":
            raise
    level = progress.level_for(player)
    if not seating.has_seat_to_spare(player):
        messages.info(request, _("You hold 5 seats that you have not started. Here is one."))
        return _held_seat(player, level.number)
    duel = _against_the_house(player, level.number)
    text = _("You have 50 open tables. While they wait, play %(name)s, the computer at your level.")
    messages.info(request, text % {"name": level.name})
    return duel


def _against_the_house(player: Player, level: int) -> Snapshot:
    """Like Play now, it gives the same duel until that is started."""
    with writing():
        lock(player)
        waiting = player.unfinished_runs.filter(state=RunState.WAITING, duel__house=level).first()
        return snapshot.load(waiting.duel_id) if waiting else duels.open_house_duel(player, level)


def _held_seat(player: Player, level: int) -> Snapshot:
    """Even the house needs a seat to spare. One against this level comes first, or the oldest."""
    seats = player.unfinished_runs.filter(state=RunState.WAITING, duel__round=None).order_by("pk")
    if seat := seats.filter(duel__house=level).first() or seats.first():
        return snapshot.load(seat.duel_id)
    return _against_the_house(player, level)
