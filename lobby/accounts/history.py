"""Whether a player has anything to lose. For a guest, all of it hangs on one cookie."""

from typing import Any

from django.apps import apps
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q
from django.utils.translation import ngettext

from games.models import Player, Run

# Their rows, such as tokens, notices and blocks, are no history. Runs are.
_CORE_APPS = ("games", "lobby", "admin")


def has_some() -> Q:
    """Matches players with a run, or with a row of any feature: a lesson, a puzzle, a club."""
    held = Q(Exists(Run.objects.filter(player=OuterRef("pk"))))
    for link in Player._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel):
            model = link.field.model
            if model._meta.app_label not in _CORE_APPS:
                held |= Q(Exists(model._base_manager.filter(**{link.field.name: OuterRef("pk")})))
    return held


def for_page(player: Player | None) -> dict[str, Any]:
    """What a guest would bring into an account, in a few words for each kind of thing."""
    if not (player and player.is_guest):
        return {}
    duels, entered = player.runs.filter(duel__round=None).count(), player.entrants.count()
    days = player.runs.filter(duel__round__day__isnull=False).count()
    lessons = apps.get_model("learn", "FinishedLesson").objects.filter(player=player).count()
    puzzles = apps.get_model("puzzles", "Attempt").objects.filter(player=player).count()
    clubs = player.memberships.exclude(role="removed").count()
    counted = [
        (duels, ngettext("%(count)s duel", "%(count)s duels", duels)),
        (days, ngettext("%(count)s daily deal", "%(count)s daily deals", days)),
        (entered, ngettext("%(count)s tournament", "%(count)s tournaments", entered)),
        (clubs, ngettext("%(count)s club", "%(count)s clubs", clubs)),
        (lessons, ngettext("%(count)s lesson", "%(count)s lessons", lessons)),
        (puzzles, ngettext("%(count)s puzzle", "%(count)s puzzles", puzzles)),
    ]
    return {"guest_history": [words % {"count": count} for count, words in counted if count]}
