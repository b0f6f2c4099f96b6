from django import template

from games.players import identity
from lobby.moderation import announcements

register = template.Library()
register.filter(announcements.in_my_language)
register.simple_tag(identity.ban_of)
