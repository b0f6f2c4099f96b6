"""Players: search, rename, ban, mark as a bot, and reset a password."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from games.core import names
from games.core.refusals import Refusal
from games.models import Player
from lobby.accounts import changes, once, recovery
from lobby.moderation import sanctions
from lobby.moderation.admin.base import Moderated


class RenameForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        """Checked here, so that the page that shows the error still has the player's real name."""
        try:
            name = names.clean(self.cleaned_data["name"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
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
    actions = ["ban", "unban", "mark_bot", "mark_person", "reset_link"]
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
        for player in players:
            sanctions.ban(request, player)

    @admin.action(description=_("Lift the ban"))
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            sanctions.unban(request, player)

    @admin.action(description=_("Mark as a bot"))
    def mark_bot(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            sanctions.apply(
                request, player, partial(changes.set_bot, is_bot=True), gettext("Marked as a bot")
            )

    @admin.action(description=_("Mark as a person"))
    def mark_person(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            sanctions.apply(
                request,
                player,
                partial(changes.set_bot, is_bot=False),
                gettext("Marked as a person"),
            )

    @admin.action(description=_("Make a link to reset the password"))
    def reset_link(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        player, *others = players[:2]
        try:
            if others:
                raise Refusal("invalid", gettext_noop("Choose one player at a time."))
            if player.is_staff:
                # Or one moderator could take over another's account.
                text = gettext_noop("A moderator’s link is made on the server’s command line.")
                raise Refusal("forbidden", text)
            link = request.build_absolute_uri(recovery.path_to_hand_over(player))
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return None
        sanctions.record(request, player, gettext("Made a link to reset the password"))
        page = {"player": player, "link": link}
        return once.keep(render(request, "moderation/reset_link.html", page))
