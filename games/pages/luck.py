"""What the cards did for a run, and who played better, in words and for the replay's chart."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import rules
from games.coach import judging, reviews
from games.core import names, rates
from games.duels.snapshot import Seat
from games.house.strength import better_of
from games.models import Debrief, RunState
from games.pages import polling
from games.pages.loading import duel_or_404
from games.players import identity
from games.thinker import JUDGING, MAX_QUEUED

# Less luck than this is not worth a word, and a card with less is not marked.
NOTABLE = 15
NOTABLE_CARD = 5


@require_safe
@never_cache
def fragment(request: HttpRequest, duel_id: str) -> HttpResponse:
    """For a duel's result. htmx asks again until its runs have been judged."""
    duel, viewer = duel_or_404(duel_id), identity.viewer(request)
    mine = duel.seat_of(viewer.pk if viewer else None)
    told = [seat for seat in duel.seats if duel.revealed or seat is mine]
    told = [seat for seat in told if seat.state == RunState.DONE and seat.run.placed]
    asker = f"player {mine.player_id}" if mine else rates.address(request)
    # In a crowd the judges are far behind. The page then asks seldom, and adds no more jobs.
    waiting = JUDGING.jobs().count()
    is_full = waiting >= MAX_QUEUED
    judged = judging.stored(told) if is_full else reviews.judgements_so_far(duel, told, asker)
    context: dict[str, Any] = {"duel_id": duel.id}
    if len(judged) < len(told):
        return render(request, "table/luck.html", context | polling.after(request, waiting))
    if mine and mine.number in judged:
        context["luck_sentence"] = sentence(mine.run, judged[mine.number].luck)
    if len(told) == 2:
        context["better"] = _better(told, judged, mine)
    context["marks"] = [mark for s in told for mark in marks(s, judged[s.number].card_luck)]
    return render(request, "table/luck.html", context)


def sentence(run: rules.Run, luck: float | None) -> str:
    """To the run's own player. The figures are in tens, and add up."""
    if luck is None or not run.placed:
        return ""
    gift = int(round(luck, -1))
    if run.placed < rules.PILE_SIZE - 1:
        # Its luck was in points that a whole run would have earned, so no figure is given.
        if abs(luck) < NOTABLE:
            text = _("You scored %(score)s in a run cut short, with ordinary cards until then.")
        elif luck > 0:
            text = _("You scored %(score)s in a run cut short, with kind cards until then.")
        else:
            text = _("You scored %(score)s in a run cut short, with unkind cards until then.")
    elif abs(gift) < NOTABLE:
        text = _("You scored %(score)s, and the cards neither helped nor hurt you.")
    elif gift >= run.score:
        text = _("You scored %(score)s, though the cards were kind.")
    elif gift > 0:
        text = _(
            "You scored %(score)s. The cards gave you about %(luck)s: on an ordinary deal, "
            "play like this makes about %(worth)s."
        )
    else:
        text = _(
            "You scored %(score)s. The cards cost you about %(luck)s: on an ordinary deal, "
            "play like this makes about %(worth)s."
        )
    return text % {"score": run.score, "luck": abs(gift), "worth": run.score - gift}


def marks(seat: Seat, card_luck: Sequence[float]) -> list[dict[str, Any]]:
    """The luckiest and the unluckiest of the cards that were placed."""
    placed = card_luck[: seat.run.placed]
    ends = (
        (max(placed, default=0), 1, _("Luckiest card for %(name)s: number %(n)s, about +%(luck)s")),
        (
            min(placed, default=0),
            -1,
            _("Unluckiest card for %(name)s: number %(n)s, about −%(luck)s"),
        ),
    )
    found = []
    for luck, sign, text in ends:
        if sign * luck >= NOTABLE_CARD:
            n = placed.index(luck)
            label = text % {"name": names.shown(seat.name), "n": n + 1, "luck": round(abs(luck))}
            found.append({"seat": seat.number, "n": n, "lucky": sign > 0, "label": label})
    return found


def _better(seats: list[Seat], judged: Mapping[int, Debrief], mine: Seat | None) -> str:
    better = better_of(*(seat.run.score - judged[seat.number].luck for seat in seats))
    if better is None:
        return _("Luck aside, it is too close to say who played better.")
    if seats[better] is mine:
        return _("Luck aside, you played better.")
    return _("Luck aside, %(name)s played better.") % {"name": names.shown(seats[better].name)}
