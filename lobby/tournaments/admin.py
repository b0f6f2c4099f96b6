"""Tournaments for moderators, who can cancel one, and erase its name or a guest's."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from lobby.moderation.admin.base import Moderated
from lobby.tournaments import aliases, organising, personal_data
from lobby.tournaments.changes import changing
from lobby.tournaments.models import Tournament


@admin.register(Tournament)
class TournamentAdmin(Moderated):
    list_display = ["name", "creator", "club", "state", "created_at"]
    list_filter = ["state"]
    list_select_related = ["creator", "club"]
    search_fields = ["name", "id", "creator__name"]
    ordering = ["-created_at"]
    actions = ["cancel", "erase_name", "erase_guests_names"]
    readonly_fields = ["creator", "club", "state", "created_at", "guests_names"]
    fields = ["name", *readonly_fields]

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        """The name alone: a round may have started since the row was read."""
        with changing(obj.id) as tournament:
            personal_data.rename(tournament, obj.name)

    @admin.display(description=_("guests’ names"))
    def guests_names(self, tournament: Tournament) -> str:
        named = tournament.entrants.exclude(alias="").values_list("alias", "player__name")
        return ", ".join(f"{alias} ({account})" for alias, account in named)

    @admin.action(description=_("Cancel these tournaments"))
    def cancel(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        for one in chosen:
            self.log_change(request, organising.call_off(one.id), "Cancelled.")

    @admin.action(description=_("Erase their names"))
    def erase_name(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        for one in chosen:
            with changing(one.id) as tournament:
                personal_data.forget_name(tournament)
                self.log_change(request, tournament, "Erased its name.")

    @admin.action(description=_("Erase the names that their guests chose"))
    def erase_guests_names(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        for one in chosen:
            with changing(one.id) as tournament:
                tournament.entrants.update(alias="")
                if club := tournament.club:
                    aliases.erase_in_club(club, tournament.entrants.values("player"))
                self.log_change(request, tournament, "Erased its guests' names.")
