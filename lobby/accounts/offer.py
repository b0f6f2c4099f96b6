"""The one time that a guest is asked to sign up."""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from games.core.storage import OUTAGE, writing
from games.models import Player
from lobby.common import personal_data
from lobby.models import SignUpOffer

# A result's page renews itself, and the offer must not vanish from under a finger.
SHOWN_FOR = timedelta(minutes=10)


def make(guest: Player) -> bool:
    """Whether to show it now. Ask only after a result worth keeping."""
    with suppress(*OUTAGE):
        if (offer := SignUpOffer.objects.filter(player=guest).first()) is None:
            with writing():
                now = {"made_at": timezone.now()}
                offer = SignUpOffer.objects.get_or_create(player=guest, defaults=now)[0]
        return timezone.now() < offer.made_at + SHOWN_FOR
    return False


@personal_data.brings("lobby.SignUpOffer.player")
def bring(guest: Player, account: Player) -> None:
    personal_data.move(SignUpOffer.objects.all(), guest, account)


def export(player: Player) -> object:
    return SignUpOffer.objects.filter(player=player).values_list("made_at", flat=True).first()


def forget(player: Player, **__: object) -> None:
    SignUpOffer.objects.filter(player=player).delete()
