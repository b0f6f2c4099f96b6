"""Blocking a player, and reporting to the moderators."""

from django.utils.translation import gettext_noop as _

from games import duels, players
from games.core import rates
from games.core.refusals import Refusal
from games.core.storage import writing
from games.models import Block, Kind, Player
from lobby.models import Reason, Report
from lobby.moderation import telling
from lobby.moderation.subjects import Thing, suspects

MAX_BLOCKS = 200
LONGEST_DETAILS = 1000


def block(player: Player, other: Player) -> None:
    if other == player:
        raise Refusal("invalid", _("You cannot block yourself."))
    if other.kind == Kind.HOUSE:
        raise Refusal("invalid", _("The computer never invites anyone, so it cannot be blocked."))
    with writing():
        players.lock(player)
        if player.blocks.exclude(blocked=other).count() >= MAX_BLOCKS:
            raise Refusal("limit_reached", _("You already block 200 players. Unblock one first."))
        Block.objects.get_or_create(blocker=player, blocked=other)
    for invitee, opener in ((player, other), (other, player)):
        for duel_id in list(invitee.invitations.filter(opener=opener).values_list("pk", flat=True)):
            duels.uninvite(duel_id, invitee)


def unblock(player: Player, other: Player) -> None:
    with writing():
        player.blocks.filter(blocked=other).delete()


def report(
    reporter: Player,
    player: Player | None,
    duel_id: str | None,
    reason: Reason,
    details: str,
    thing: Thing | None = None,
) -> Report:
    if len(details) > LONGEST_DETAILS or "\0" in details:
        raise Refusal("invalid", _("The details are plain text of at most 1,000 characters."))
    rates.spend("reports", reporter.pk)
    accused = suspects(player, duel_id, reporter)
    fields = {
        "player": accused[0] if len(accused) == 1 else None,
        "duel_id": duel_id,
        "thing": thing.name if thing else "",
        "link": thing.get_absolute_url() if thing else "",
        "reason": reason,
        "details": details,
    }
    with writing():
        players.lock(reporter)
        # The same report twice, as from a double click, is one.
        twin = reporter.reports.filter(handled=False, **fields).first()
        if twin is None:
            telling.tell_moderators(but=accused)
        return twin or reporter.reports.create(**fields)
