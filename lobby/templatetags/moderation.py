from django import template

from games.players import identity
from lobby.moderation import announcements

register = template.Library()
register.simple_tag(announcements.current, name="announcements")
register.simple_tag(identity.ban_of)
