"""Revealing a round's deal, once it has closed and its last run has ended."""

import logging
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games.core.storage import OUTAGE, writing
from games.duels.news import REVEALED
from games.models import Duel, DuelState, Round
from games.rounds import voiding

logger = logging.getLogger(__name__)

# Sent with `round`, in the transaction that reveals it.
revealed = Signal()


def any_closed() -> bool:
    """Whether a round waits only for its last runs to end."""
    return Round.objects.filter(revealed_at=None, closes_at__lte=timezone.now()).exists()


def reveal_due() -> None:
    voiding.stop_spoiled()
    for round_id in _due(timezone.now()):
        try:
            with writing():
                # Locked first, then checked again, to see an entry that was being made meanwhile.
                round_ = Round.objects.select_for_update(no_key=True).get(pk=round_id)
                if round_id in _due(timezone.now()):
                    _reveal(round_)
        except OUTAGE:
            raise
        except Exception:
            # One round that fails must not keep the others sealed.
            logger.exception("Round %s could not be revealed", round_id)


def _due(now: datetime) -> "QuerySet[Round, str]":
    unfinished = Duel.objects.filter(round=OuterRef("pk"), state=DuelState.PLAYING)
    sealed = Round.objects.filter(revealed_at=None, closes_at__lte=now)
    return sealed.filter(~Exists(unfinished)).values_list("pk", flat=True)


def _reveal(round_: Round) -> None:
    round_.revealed_at = now = timezone.now()
    round_.void = round_.void or (round_.together and voiding.is_spoiled(round_, now))
    round_.save(update_fields=["revealed_at", "void"])
    revealed.send(Round, round=round_)
    REVEALED.announce(round_.id)
