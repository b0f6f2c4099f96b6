from django import template

from lobby.moderation import announcements

register = template.Library()
register.simple_tag(announcements.current, name="announcements")
