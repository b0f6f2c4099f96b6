"""The lessons on other features' pages."""

from django import template
from django.http import HttpRequest
from django.utils.html import format_html

from games.models import Run
from games.players import identity
from lobby.learn import progress
from lobby.learn.course import BY_SLUG, COURSE, Chapter

register = template.Library()

# Someone who has taken this many seats is no newcomer.
SETTLED_AFTER = 5


@register.simple_tag
def lesson_link(slug: str) -> str:
    chapter = BY_SLUG[slug]
    return format_html('<a href="{}">{}</a>', chapter.url, chapter.title)


@register.simple_tag
def lesson_to_offer(request: HttpRequest) -> Chapter | None:
    """A newcomer's next lesson."""
    player = identity.viewer(request)
    if player is None:
        return COURSE[0]
    if Run.objects.filter(player=player)[SETTLED_AFTER - 1 :].exists():
        return None
    return progress.next_chapter(progress.finished(player))
