"""Who stands where in a round. The cost follows the number of distinct scores, not the field."""

import re
from collections import Counter
from typing import NamedTuple

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Concat
from django.utils.translation import gettext_noop as _

from games.core import names
from games.core.refusals import Refusal
from games.duels.revealed import is_revealed
from games.models import Kind, Player, Result, Round, ScoreCount
from games.models.duels import DUEL_ID
from games.models.players import NOT_BANNED


class Standing(NamedTuple):
    # None for a bot or a player who is set aside, and in a void round.
    rank: int | None
    player: Player
    score: int
    duel: str


class Scores:
    """How many people made each score. Unranked and banned players count for nobody."""

    def __init__(self, counts: Counter[int]) -> None:
        self.counts = counts

    @property
    def total(self) -> int:
        return self.counts.total()

    def above(self, score: int) -> int:
        return sum(count for other, count in self.counts.items() if other > score)

    def below(self, score: int) -> int:
        return sum(count for other, count in self.counts.items() if other < score)

    def rank(self, score: int) -> int:
        """Equal scores share a rank, and the next is skipped: 1, 2, 2, 4."""
        return self.above(score) + 1


def find(round_id: str) -> Round:
    if DUEL_ID.fullmatch(round_id) and (found := Round.objects.filter(pk=round_id).first()):
        return found
    raise Refusal("not_found", _("There is no such round."))


def scores_of(round_: Round) -> Scores:
    _require_public(round_)
    if round_.void:
        return Scores(Counter())
    kept = ScoreCount.objects.filter(round=round_).values_list("score", "results")
    # Each part of the condition can be looked up in an index, which `is_active=False` cannot.
    unranked = Player.objects.filter(
        Q(is_active__in=[False]) & ~Q(name__startswith=names.DELETED)
        | Q(is_active__in=[True, False], kind=Kind.BOT)
        | Q(set_aside__in=[True])
    )
    left_out = Result.objects.filter(player__in=unranked.values("pk"))
    # Found by player and sorted out here: given the round, the database would walk its field.
    theirs = left_out.annotate(of=Concat("round_id", Value(""))).filter(of=round_.id)
    return Scores(Counter(dict(kept)) - Counter(theirs.values_list("score", flat=True)))


def page(
    round_: Round, scores: Scores, after: str = "", size: int = 50
) -> tuple[list[Standing], str | None]:
    """Best first, and what to send as `after` for the next page."""
    results = _listed(round_)
    if after:
        if not (match := re.fullmatch(r"([0-9]{1,9})-([0-9]{1,18})", after)):
            text = _("That is not a page of this list. Start again from the first.")
            raise Refusal("invalid", text)
        score, last = map(int, match.groups())
        results = results.filter(score__lte=score).exclude(score=score, pk__lte=last)
    found = list(results.order_by("-score", "pk")[: size + 1])
    following = f"{found[size - 1].score}-{found[size - 1].pk}" if len(found) > size else None
    return [_standing(round_, result, scores) for result in found[:size]], following


def standing_of(round_: Round, scores: Scores, player_id: int | None) -> Standing | None:
    mine = _listed(round_).filter(player=player_id).first() if player_id else None
    return _standing(round_, mine, scores) if mine else None


def _require_public(round_: Round) -> None:
    if round_.together and not is_revealed(round_):
        raise Refusal("sealed")


def _listed(round_: Round) -> QuerySet[Result]:
    _require_public(round_)
    return Result.objects.filter(NOT_BANNED, round=round_).select_related("player")


def _standing(round_: Round, result: Result, scores: Scores) -> Standing:
    is_ranked = result.player.is_ranked and not round_.void
    rank = scores.rank(result.score) if is_ranked else None
    return Standing(rank, result.player, result.score, result.duel_id)
