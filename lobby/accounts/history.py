"""Whether a player has anything to lose. For a guest, all of it hangs on one cookie."""

from django.db.models import Exists, ForeignObjectRel, OuterRef, Q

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


def left_behind(player: Player | None) -> dict[str, int] | None:
    """What this browser's guest would lose by signing in to an account, if anything."""
    if not (
        player and player.is_guest and Player.objects.filter(has_some(), pk=player.pk).exists()
    ):
        return None
    return {"unfinished": player.unfinished_runs.count()}
