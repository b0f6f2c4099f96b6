"""Changing an account, by its owner or by a moderator."""

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_noop as _

from games import duels, players
from games.core import names, text
from games.core.refusals import Refusal
from games.core.storage import writing
from games.models import Block, FormerName, Kind, Player
from games.players import identity, news
from lobby.accounts import emails
from lobby.common import personal_data

SIGNED_UP = (Kind.REGISTERED, Kind.BOT)
LONGEST_LABEL = 40


def require_registered(player: Player) -> None:
    if player.kind not in SIGNED_UP:
        raise Refusal("registered_only", _("Only a registered account can do that."))


def check_password(request: HttpRequest, player: Player, password: str) -> None:
    """Before a grave change, since the session or token may be in a stranger's hands."""
    if player.is_guest:
        return
    try:
        identity.check_password(request, player.name, password)
    except Refusal as refusal:
        if refusal.retry_after:
            raise
        raise Refusal("forbidden", _("That is not your password.")) from None


def set_password(player: Player, password: str) -> None:
    """All that the old password could have opened ends: sessions, tokens and their sockets."""
    require_registered(player)
    players.check_new_password(password, player)
    hashed = make_password(password)  # Slow, so before the transaction.
    with writing():
        _update(player, password=hashed)
        player.tokens.all().delete()


def set_email(player: Player, email: str) -> None:
    require_registered(player)
    email = emails.clean(email) if email.strip() else ""
    if email != player.email:
        _update(player, email=email, email_confirmed=False)


def create_token(request: HttpRequest, player: Player, label: str) -> str:
    identity.require_own_key(request)
    label = text.one_line(label)
    if len(label) > LONGEST_LABEL or not text.is_plain(label):
        raise Refusal("invalid", _("A label is plain text of at most 40 characters."))
    return players.new_token(player, label)


def revoke_token(player: Player, token_id: int) -> None:
    with writing():
        if not player.tokens.filter(pk=token_id).delete()[0]:
            raise Refusal("not_found", _("You have no such token."))
        news.ACCESS.announce(player.pk)


def set_bot(player: Player, is_bot: bool) -> None:
    require_registered(player)
    _update(player, kind=Kind.BOT if is_bot else Kind.REGISTERED)
    news.player_renamed(player.pk)
    personal_data.reranked.send(Player, player=player)


def rename(player: Player, name: str) -> None:
    require_registered(player)
    name = names.clean(name)
    try:
        with writing():
            # Read again, since the admin's form has put the new name on this copy.
            FormerName.objects.keep(Player.objects.get(pk=player.pk))
            _update(player, name=name, key=names.fold(name))
    except IntegrityError:
        raise Refusal("name_taken") from None
    news.player_renamed(player.pk)


def ban(player: Player) -> None:
    if player.kind == Kind.HOUSE or player.is_staff:
        raise Refusal("forbidden", _("Neither the computer nor a moderator can be banned."))
    with writing():
        _update(player, is_active=False)
        personal_data.banned.send(Player, player=player)
    duels.withdraw(player)


def unban(player: Player) -> None:
    if player.is_deleted:
        raise Refusal("forbidden", _("A deleted account cannot be reopened."))
    _update(player, is_active=True)
    personal_data.reranked.send(Player, player=player)


def delete(player: Player) -> None:
    """Forget the person. The row stays under an anonymous name, for the opponents' histories."""
    with writing():
        make_anonymous(player)
        player.tokens.all().delete()
        player.former_names.all().delete()
        player.reports.update(reporter=None, details="")
        Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete()
        moderated = LogEntry.objects.filter(content_type__model="player", object_id=str(player.pk))
        moderated.delete()
        personal_data.deleted.send(Player, player=player)
    duels.withdraw(player)
    with writing():
        player.notices.all().delete()


def make_anonymous(player: Player) -> None:
    while Player.objects.named(name := names.generated(names.DELETED)).exists():
        pass
    _update(
        player,
        name=name,
        key=name,
        email="",
        email_confirmed=False,
        password=make_password(None),
        arrival=None,
        last_login=None,
        is_active=False,
        is_staff=False,
        is_superuser=False,
    )
    news.player_renamed(player.pk)


def _update(player: Player, **fields: object) -> None:
    """These columns alone: a duel that ends meanwhile writes others."""
    with writing():
        Player.objects.filter(pk=player.pk).update(**fields)
        if fields.keys() & {"password", "is_active"}:
            news.ACCESS.announce(player.pk)
    for field, value in fields.items():
        setattr(player, field, value)
