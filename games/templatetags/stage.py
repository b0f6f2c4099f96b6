"""`{% table_strings %}`: the words of the table's scripts, for any page that mounts a table."""

from django import template

from games.pages.strings import strings

register = template.Library()
register.simple_tag(strings, name="table_strings")
