"""Bringing a guest into the account that they sign in to."""

from django.db.models import Q
from django.http import HttpRequest

from games.core.storage import writing
from games.duels import merging
from games.models import Block, FormerName, Notice, Player
from games.players import identity, news, sessions
from lobby.accounts import changes
from lobby.common import personal_data
from lobby.models import Report


def sign_in(request: HttpRequest, player: Player) -> bool:
    """Whether this browser's guest came along. The page's `leave_guest` box declines."""
    former = identity.viewer(request)
    with writing():
        came = bool(former and "leave_guest" not in request.POST and bring(former, player))
        (sessions.take_over if came else sessions.begin)(request, player)
        if former:
            news.ACCESS.announce(former.pk)
    return came


def bring(guest: Player, account: Player, **__: object) -> bool:
    """All or nothing. Of two tabs that ask at once, the second finds no guest left to bring."""
    if not guest.is_guest or guest == account:
        return False
    with writing():
        locked = merging.lock(guest, account)
        if len(locked) < 2 or not all(player.is_active for player in locked.values()):
            return False
        guest, account = locked[guest.pk], locked[account.pk]
        if not guest.is_guest:
            return False
        FormerName.objects.keep(guest)
        changes.make_anonymous(guest)
        for bringer in [_duels, *(one for one in personal_data.bringers if one is not _duels)]:
            bringer(guest, account)
        news.player_renamed(account.pk)
        news.PLAYERS.announce(account.pk)
    return True


_duels = personal_data.brings(
    *("games.Duel.opener", "games.Duel.invited", "games.Run.player", "games.Result.player"),
    *("games.Totals.player", "games.Rivalry.player", "games.Rivalry.opponent"),
)(merging.move_duels)


@personal_data.brings("games.Notice.player", "games.Notice.about")
def _notices(guest: Player, account: Player) -> None:
    told = account.notices.filter(read=False, duel=None).values("link")
    guest.notices.filter(Q(duel__runs__player=guest) | Q(about=account) | Q(link__in=told)).delete()
    account.notices.filter(about=guest).exclude(duel__runs__player=guest).delete()
    Notice.objects.filter(about=guest).exclude(player=account).update(about=account)
    guest.notices.update(player=account)


@personal_data.brings(
    *("games.Block.blocker", "games.Block.blocked", "lobby.Report.reporter", "lobby.Report.player")
)
def _blocks_and_reports(guest: Player, account: Player) -> None:
    """Those against the guest too: signing in is no way out of them."""
    pair = [guest, account]
    Block.objects.filter(blocker__in=pair, blocked__in=pair).delete()
    guest.blocks.filter(blocked__in=account.blocks.values("blocked")).delete()
    guest.blocks.update(blocker=account)
    guest.blocked_by.filter(blocker__in=account.blocked_by.values("blocker")).delete()
    guest.blocked_by.update(blocked=account)
    guest.reports.update(reporter=account)
    Report.objects.filter(player=guest).update(player=account)


@personal_data.brings("games.FormerName.player", "games.Token.player")
def _identity(guest: Player, account: Player) -> None:
    """The guest's name leads to the account. Their tokens were made with no password, and end."""
    guest.former_names.update(player=account)
    guest.tokens.all().delete()
