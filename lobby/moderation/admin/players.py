"""Players: search, rename, ban, and mark as a bot."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.core import names
from games.core.refusals import Refusal
from games.models import Player
from lobby.accounts import changes
from lobby.moderation.admin.base import Moderated


class RenameForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if Player.objects.named(name).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(Refusal("name_taken").message)
        return name


@admin.register(Player)
class PlayerAdmin(Moderated):
    form = RenameForm
    list_display = ["name", "kind", "strength_today", "is_active", "is_staff", "joined_at"]
    list_filter = ["kind", "is_active", "is_staff"]
    search_fields = ["name"]
    ordering = ["-pk"]
    actions = ["ban", "unban", "mark_bot", "mark_person"]
    fields = ["name", "kind", "strength_today", "is_active", "is_staff", "joined_at", "seen_at"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        chose_name = obj and obj.kind in changes.SIGNED_UP and not obj.is_deleted
        return [str(field) for field in self.fields if field != "name" or not chose_name]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return queryset.filter(key__contains=names.fold(search_term)), False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if form.has_changed():
            changes.rename(obj, obj.name)

    @admin.display(description=_("rating"), ordering="rating")
    def strength_today(self, player: Player) -> str:
        return str(player.strength)

    @admin.action(description=_("Ban"))
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._each(request, players, changes.ban, _("Banned"))

    @admin.action(description=_("Lift the ban"))
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._each(request, players, changes.unban, _("Ban lifted"))

    @admin.action(description=_("Mark as a bot"))
    def mark_bot(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._each(request, players, lambda p: changes.set_bot(p, True), _("Marked as a bot"))

    @admin.action(description=_("Mark as a person"))
    def mark_person(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._each(request, players, lambda p: changes.set_bot(p, False), _("Marked as a person"))

    def _each(
        self,
        request: HttpRequest,
        players: QuerySet[Player],
        change: Callable[[Player], None],
        done: object,
    ) -> None:
        for player in players:
            try:
                change(player)
            except Refusal as refusal:
                messages.error(request, f"{player.name} · {refusal.message}")
            else:
                self.log_change(request, player, str(done))
                messages.success(request, f"{player.name} · {done}")
