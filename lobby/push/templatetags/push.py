from typing import Any

from django import template

from games.models import Player
from lobby.push import home_screen, preferences
from lobby.push.kinds import Choice
from lobby.push.mail import consent
from lobby.push.web import subscriptions

register = template.Library()

register.simple_tag(home_screen.address, name="app_address")
register.filter("password_mark", subscriptions.password_mark)


@register.simple_tag
def notification_choices(player: Player) -> list[dict[str, Any]]:
    wanted = preferences.wanted_by(player)
    return [{"value": c.value, "label": c.label, "is_on": c in wanted} for c in Choice]


@register.simple_tag
def mail_state(player: Player) -> str:
    if not player.email:
        return "no address"
    if not ((mailing := consent.mailing_of(player.pk)) and mailing.is_on):
        return "off"
    return "on" if player.email_confirmed else "unconfirmed"
