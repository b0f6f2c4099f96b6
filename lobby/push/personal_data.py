"""What this feature keeps about a player."""

from games.core.objects import Json
from games.models import Player
from lobby.common.personal_data import brings, move
from lobby.push.models import Mailing, Preferences, Subscription


def export(player: Player) -> Json:
    """Without the subscriptions' keys: the file may be passed on, and they are of no use in it."""
    preferences = Preferences.objects.filter(player=player).values("wanted", "time_zone")
    subscriptions = Subscription.objects.filter(player=player).order_by("pk")
    mailing = Mailing.objects.filter(player=player).values("is_on", "language", "sent_at").first()
    confirmed = player.email if player.email_confirmed else ""
    return {
        "preferences": preferences.first(),
        "subscriptions": list(subscriptions.values("endpoint", "language", "renewed_at")),
        "mail": mailing and {**mailing, "confirmed_address": confirmed},
    }


def forget(player: Player, **__: object) -> None:
    for model in Subscription, Mailing, Preferences:
        model.objects.filter(player=player).delete()


@brings("push.Preferences.player", "push.Subscription.player", "push.Mailing.player")
def bring(guest: Player, account: Player) -> None:
    """Subscriptions end: one may be on a device that has never given the account's password."""
    move(Preferences.objects.all(), guest, account)
    forget(guest)
