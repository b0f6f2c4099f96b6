"""`{{ name|shown }}`: a player's name as people read it."""

from django import template

from games.core import names

register = template.Library()
register.filter(names.shown)
