"""A notice as one sentence of plain text, in the active language."""

from typing import NamedTuple, assert_never

from django.utils.translation import gettext as _

from games.models import Notice, NoticeKind, Outcome, Player, RunState
from lobby.common.listing import Side
from lobby.inbox import notices
from lobby.inbox.notices import Item


class Worded(NamedTuple):
    text: str
    # The path of the page that it leads to.
    link: str


def worded(notice: Notice) -> Worded:
    """For a message outside the site. Call it once the notice's transaction has committed."""
    [item] = notices.items(notice.player, [notice])
    return Worded(sentence(item), item.link)


def sentence(item: Item) -> str:
    blanks: dict[str, object] = {
        "subject": item.subject,
        "name": item.about.name if item.about else _("Someone"),
    }
    if item.side:
        __, own, other = item.side
        blanks |= {"mine": own and own.score, "theirs": other and other.score}
    return _with_blanks(item) % blanks


def _with_blanks(item: Item) -> str:
    """Every kind has a case of its own: mypy names one that is left out."""
    match kind := NoticeKind(item.kind):
        case NoticeKind.INVITED:
            return _invitation(_side(item), item.player)
        case NoticeKind.ACCEPTED:
            return _("%(name)s has taken the seat at your table.")
        case NoticeKind.DECLINED:
            if _side(item).duel.is_rematch:
                return _("%(name)s has declined the rematch.")
            return _("%(name)s has declined your invitation.")
        case NoticeKind.SEAT_TAKEN:
            return _("Someone else took the seat that %(name)s offered you.")
        case NoticeKind.YOUR_TURN:
            return _("%(name)s has played: it is your turn.")
        case NoticeKind.OPPONENT_PLAYING:
            if (other := _side(item).other) and other.state == RunState.PLAYING:
                return _("%(name)s is playing now.")
            return _("%(name)s started their run.")
        case NoticeKind.RESULT:
            return _result(_side(item))
        case NoticeKind.FORFEIT_SOON:
            return _("Start your run against %(name)s soon, or you lose by forfeit.")
        case NoticeKind.TOURNAMENT_NEW:
            return _("New tournament: “%(subject)s”.")
        case NoticeKind.TOURNAMENT_SOON:
            return _("The tournament “%(subject)s” starts soon.")
        case NoticeKind.TOURNAMENT_MOVED:
            return _("The tournament “%(subject)s” has a new start time.")
        case NoticeKind.TOURNAMENT_CHANGED:
            return _("The tournament “%(subject)s” has changed. Its page has the details.")
        case NoticeKind.TOURNAMENT_CANCELLED:
            return _("The tournament “%(subject)s” is cancelled.")
        case NoticeKind.TOURNAMENT_RESTORED:
            return _("The tournament “%(subject)s” is back on, and you are still entered.")
        case NoticeKind.TOURNAMENT_OPEN:
            return _("“%(subject)s” is open: play when you like.")
        case NoticeKind.TOURNAMENT_PASSED:
            return _("Someone has passed you in “%(subject)s”.")
        case NoticeKind.TOURNAMENT_CLOSING:
            return _("“%(subject)s” closes within a day, and you have a deal left.")
        case NoticeKind.TOURNAMENT_RESULT:
            return _("“%(subject)s” is over: see where you stand.")
        case NoticeKind.CHALLENGED:
            return _("The same players go again, and you are in: “%(subject)s”.")
        case NoticeKind.CLUB_ORGANISER:
            return _("You now organise the club “%(subject)s”.")
        case NoticeKind.TO_MODERATE:
            return _("A report, a case or an appeal waits for a moderator.")
        case NoticeKind.REPORT_UPHELD:
            return _("A moderator has acted on your report. Thank you.")
        case NoticeKind.REPORT_CLOSED:
            return _("A moderator has looked at your report, and closed it.")
        case NoticeKind.WARNED:
            return _("A moderator has sent you a warning.")
        case NoticeKind.SET_ASIDE:
            return _("You are set aside from the rankings. See why, and how to appeal.")
        case NoticeKind.CHEATING_CONFIRMED:
            return _("A moderator has found that you cheated. See why, and how to appeal.")
        case NoticeKind.CLEARED:
            return _("You are back in the rankings.")
        case NoticeKind.REFUNDED:
            return _("An opponent broke the rules, so you get rating back: +%(subject)s.")
        case _:
            assert_never(kind)


def _side(item: Item) -> Side:
    assert item.side, f"A notice of the kind {item.kind} needs a duel."
    return item.side


def _invitation(side: Side, reader: Player) -> str:
    stands = side.duel.invited == reader
    if side.duel.is_rematch and stands:
        return _("%(name)s offers you a rematch.")
    if side.duel.is_rematch:
        return _("%(name)s offered you a rematch.")
    return _("%(name)s invites you to a duel.") if stands else _("%(name)s invited you to a duel.")


def _result(side: Side) -> str:
    match side.duel.outcome, side.result:
        case Outcome.EXPIRED, _:
            return _("Your table expired with no opponent.")
        case Outcome.VOID, _:
            return _void(side)
        case Outcome.FORFEIT, "win":
            return _("You beat %(name)s by forfeit.")
        case Outcome.FORFEIT, _:
            return _("You lost to %(name)s by forfeit.")
        case _, "win":
            return _("You beat %(name)s, %(mine)s–%(theirs)s.")
        case _, "loss":
            return _("You lost to %(name)s, %(mine)s–%(theirs)s.")
    return _("You drew with %(name)s, %(mine)s each.")


def _void(side: Side) -> str:
    if side.other and side.other.banned:
        return _("%(name)s was banned, so your duel has no result and costs you nothing.")
    if all(run.state == RunState.WAITING for run in side.duel.runs):
        return _("Neither you nor %(name)s started: no result.")
    return _("Your duel with %(name)s has no result.")
