"""Every change of a player's case. Each is safe to do twice."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db.models import F, Max, Sum
from django.db.models.functions import Greatest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from games import duels, players
from games.core.refusals import Refusal
from games.core.storage import writing
from games.duels.opening import DOUBLE_CLICK
from games.house.fair_play import OPENS_A_CASE, SETS_ASIDE
from games.models import Kind, NoticeKind, Player
from games.players import news
from games.players.notices import notify_all
from lobby.common import personal_data
from lobby.fair_play import evidence
from lobby.models import Act, ActKind, Case, Reason, Report, Sign
from lobby.moderation import telling


def of(player: Player) -> Case:
    return Case.objects.filter(player=player).first() or Case(player=player)


def weigh(player: Player, copy: tuple[str, str] | None = None) -> None:
    """Bring the case up to date with the evidence, which is read before any lock is taken."""
    since = of(player).since
    odds = max([1.0, *(run.odds for run in evidence.weighed_runs(player, since))])
    is_person = player.kind != Kind.BOT
    agreement = evidence.choices(player, since).agreement if is_person else None
    is_boosted = evidence.is_boosted(evidence.opponents(player, since))
    with _changing(player) as case:
        if case.since != since or not case.player.is_active:
            return
        case.foresight, case.agreement = odds, agreement
        if copy and is_person and list(copy) not in case.copies:
            case.copies.append(list(copy))
            # Each copy is news, even after a warning.
            case.signs = [sign for sign in case.signs if sign != Sign.COPYING]
        shown = {
            Sign.FORESIGHT: odds >= OPENS_A_CASE,
            Sign.BOOSTING: is_boosted,
            Sign.COPYING: bool(case.copies),
            Sign.AGREEMENT: (agreement or 0) >= evidence.HIGH_AGREEMENT,
        }
        new = [sign.value for sign, shows in shown.items() if shows and sign not in case.signs]
        case.signs += new
        if is_found := odds >= SETS_ASIDE and not case.player.set_aside:
            _mark(case, set_aside=True)
            _record(case, ActKind.SET_ASIDE, None, "", NoticeKind.SET_ASIDE)
        if (new or is_found) and not case.confirmed:
            _hand_to_moderators(case)


def note(player: Player, moderator: Player, text: str) -> None:
    _require_words(text)
    with _changing(player) as case:
        _record(case, ActKind.NOTE, moderator, text)


def warn(player: Player, moderator: Player, text: str) -> None:
    _require_words(text)
    with _changing(player) as case:
        _record(case, ActKind.WARNING, moderator, text, NoticeKind.WARNED)
        if not case.player.set_aside:
            case.waiting_since = None
        telling.close(Report.objects.filter(player=player), upheld=True)


def confirm(player: Player, moderator: Player | None, text: str = "") -> dict[Player, int]:
    """Gives what each opponent got back. On an appeal, it is the answer that the mark stays."""
    met = list(evidence.rated_against(player, None).values_list("player", flat=True))
    with _changing(player, also=met) as case:
        refunds = _refund(case)
        if not case.confirmed or case.waiting_since:
            _record(case, ActKind.CONFIRMED, moderator, text, NoticeKind.CHEATING_CONFIRMED)
        if not case.confirmed:
            # The decision may be appealed, even by one who appealed against being set aside.
            case.appealed = False
        case.confirmed, case.waiting_since = True, None
        _mark(case, set_aside=True)
        telling.close(Report.objects.filter(player=player, reason=Reason.CHEATING), upheld=True)
    return refunds


def clear(player: Player, moderator: Player | None, text: str = "") -> None:
    with _changing(player) as case:
        notice = NoticeKind.CLEARED if case.player.set_aside else None
        _record(case, ActKind.CLEARED, moderator, text, notice)
        # A report that came to nothing wipes no evidence.
        if case.player.set_aside or case.signs:
            case.since, case.foresight, case.agreement = timezone.now(), 1, None
            case.signs, case.copies = [], []
        case.confirmed, case.appealed, case.waiting_since = False, False, None
        _mark(case, set_aside=False)
        telling.close(Report.objects.filter(player=player, reason=Reason.CHEATING), upheld=False)


def appeal(player: Player, text: str) -> None:
    _require_words(text)
    with _changing(player) as case:
        if case.player.set_aside and not case.appealed:
            case.appealed = True
            _record(case, ActKind.APPEAL, None, text)
            _hand_to_moderators(case)


@contextmanager
def _changing(player: Player, also: Iterable[int] = ()) -> Iterator[Case]:
    if player.kind == Kind.HOUSE or player.is_deleted:
        raise Refusal("forbidden", _("Neither the computer nor a deleted account has a case."))
    with writing():
        fresh = players.lock_all([player.pk, *also])[player.pk]
        was_aside = fresh.set_aside
        case = of(fresh)
        case.player = fresh
        yield case
        if not fresh.is_deleted:
            case.save()
    # Duels and tournaments are locked before players, so these follow the commit.
    if fresh.set_aside:
        duels.unrate_tables(fresh)
    if fresh.set_aside != was_aside:
        personal_data.reranked.send(Player, player=fresh)


def _mark(case: Case, *, set_aside: bool) -> None:
    case.player.set_aside = set_aside
    case.player.save(update_fields=["set_aside"])
    news.player_renamed(case.player_id)


def _hand_to_moderators(case: Case) -> None:
    case.waiting_since = case.waiting_since or timezone.now()
    telling.tell_moderators(but=[case.player])


def _record(
    case: Case, kind: ActKind, moderator: Player | None, text: str, tell: NoticeKind | None = None
) -> None:
    last = case.player.acts.order_by("pk").last()
    is_twin = last and (last.kind, last.moderator, last.text) == (kind, moderator, text)
    if last and is_twin and timezone.now() - last.created_at < DOUBLE_CLICK:
        return
    case.player.acts.create(kind=kind, moderator=moderator, text=text)
    if tell:
        _tell(case.player, tell)


def _tell(player: Player, kind: NoticeKind, subject: str = "") -> None:
    notify_all([player.pk], kind, subject=subject, link=reverse("fair_play"))


def _refund(case: Case) -> dict[Player, int]:
    runs = evidence.rated_against(case.player, case.refunded_at)
    losses = runs.values_list("player").annotate(lost=Sum(F("rating_before") - F("rating_after")))
    lost = dict(losses.filter(lost__gt=0))
    case.refunded_at, refunds = timezone.now(), {}
    for opponent in players.lock_all(list(lost)).values():
        best = opponent.runs.aggregate(best=Max(Greatest("rating_before", "rating_after")))["best"]
        rating = min(opponent.rating + lost[opponent.pk], best)
        if rating <= opponent.rating or opponent.is_deleted:
            continue
        refunds[opponent] = shown = round(rating) - round(opponent.rating)
        opponent.rating = rating
        opponent.save(update_fields=["rating"])
        if shown:
            Act.objects.create(player=opponent, kind=ActKind.REFUND, text=f"+{shown}")
            _tell(opponent, NoticeKind.REFUNDED, str(shown))
    return refunds


def _require_words(text: str) -> None:
    if not text:
        raise Refusal("invalid", _("Write a few words first."))
