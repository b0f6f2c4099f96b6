"""The duel that a page is about."""

from django.http import Http404

from games.core.refusals import Refusal
from games.duels import snapshot
from games.duels.snapshot import Snapshot


def duel_or_404(duel_id: str) -> Snapshot:
    try:
        return snapshot.load(duel_id)
    except Refusal as refusal:
        raise Http404 from refusal
