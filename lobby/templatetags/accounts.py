"""What other pages show of accounts."""

from django import template

from games.models import Player
from lobby.accounts import offer

register = template.Library()


@register.filter
def is_offered_sign_up(user: object) -> bool:
    return isinstance(user, Player) and user.is_guest and offer.make(user)
