"""The lessons on other features' pages."""

from django import template
from django.utils.html import format_html

from lobby.learn.course import BY_SLUG

register = template.Library()


@register.simple_tag
def lesson_link(slug: str) -> str:
    chapter = BY_SLUG[slug]
    return format_html('<a href="{}">{}</a>', chapter.url, chapter.title)
