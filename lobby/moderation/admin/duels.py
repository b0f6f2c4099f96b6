"""Duels, read-only. A moderator may be playing in one, so they see what any visitor does."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from games.core import names
from games.duels import snapshot
from games.duels.visibility import duel_as_seen
from games.models import Duel, Run
from lobby.moderation.admin.base import Moderated


@admin.register(Duel)
class DuelAdmin(Moderated):
    list_display = ["id", "seated", "state", "outcome", "rated", "opened_at"]
    list_filter = ["state", "outcome", "rated"]
    search_fields = ["id"]
    search_help_text = _("A duel’s id, or a player’s whole name.")
    ordering = ["-opened_at"]
    fields = ["id", "state", "outcome", "rated", "opened_at", "scores", "public_seed"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Duel]:
        return Duel.objects.defer("seed").prefetch_related("runs__player")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Duel], search_term: str
    ) -> tuple[QuerySet[Duel], bool]:
        if term := search_term.strip():
            theirs = Run.objects.filter(player__key=names.fold(term)).values("duel_id")
            queryset = queryset.filter(Q(pk=term) | Q(pk__in=theirs))
        return queryset, False

    @admin.display(description=_("players"))
    def seated(self, duel: Duel) -> str:
        return ", ".join(
            names.shown(run.player.name) for run in sorted(duel.runs.all(), key=lambda r: r.seat)
        )

    @admin.display(description=_("scores"))
    def scores(self, duel: Duel) -> str:
        runs = duel_as_seen(snapshot.load(duel.id), None)["runs"]
        rows = (
            (names.shown(r["player"]), _("sealed") if r["score"] is None else r["score"])
            for r in runs
        )
        return format_html_join("", "<div>{} · {}</div>", rows)

    @admin.display(description=_("seed"))
    def public_seed(self, duel: Duel) -> str:
        return str(duel_as_seen(snapshot.load(duel.id), None)["seed"] or _("sealed"))
