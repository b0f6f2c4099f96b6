"""The deals that can be practised: a seed's, or a duel's. Never one given as a list of cards."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from games import rules
from games.coach import second_look
from games.core.refusals import Refusal
from games.duels.snapshot import Snapshot
from games.rules.cards import is_seed


class Deal(NamedTuple):
    cards: tuple[str, ...]
    # None for the deal of a duel that is still sealed.
    seed: str | None
    duel: Snapshot | None = None

    def play(self, cells: Sequence[str]) -> rules.Run:
        try:
            return rules.Run(self.cards).play(cells)
        except rules.CellTaken:
            raise Refusal("cell_taken") from None
        except rules.PileEmpty:
            raise Refusal("run_over") from None
        except rules.NoSuchCell:
            raise Refusal("invalid", _("cell is one of a1 to e5.")) from None


def of_seed(seed: str | None) -> Deal:
    if seed is None or not is_seed(seed):
        raise Refusal("invalid", _("A seed is 64 lower-case hexadecimal digits."))
    return Deal(tuple(rules.deal(seed)), seed)


def of_duel(duel: Snapshot, viewer_id: int | None) -> Deal:
    cards = second_look.fresh_run(duel, viewer_id).cards
    return Deal(cards, duel.seed if duel.revealed else None, duel)
