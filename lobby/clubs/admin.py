"""Clubs for moderators, who can reword one, give it another organiser, or close it."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.core.storage import exclusively
from lobby.clubs import founding, personal_data, succession, telling
from lobby.clubs.changes import changing
from lobby.clubs.models import Club
from lobby.moderation.admin.base import Moderated
from lobby.tournaments import aliases


@admin.register(Club)
class ClubAdmin(Moderated):
    list_display = ["name", "slug", "open", "created_at"]
    search_fields = ["name", "slug", "description"]
    ordering = ["-pk"]
    actions = ["erase_words", "appoint", "close"]
    readonly_fields = ["slug", "organisers_names", "other_words", "guests_names", "created_at"]
    fields = ["name", "description", "open", *readonly_fields]

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        """Not the code, which an organiser may have changed since the row was read."""
        obj.save(update_fields=["name", "description", "open"])

    @admin.display(description=_("organisers"))
    def organisers_names(self, club: Club) -> str:
        return ", ".join(organiser.player.name for organiser in club.organisers)

    @admin.display(description=_("weekly tournaments and seasons"))
    def other_words(self, club: Club) -> str:
        return ", ".join(map(str, [*club.plans.all(), *club.seasons.all()]))

    @admin.display(description=_("guests’ names"))
    def guests_names(self, club: Club) -> str:
        named = club.memberships.exclude(alias="").values_list("alias", "player__name")
        return ", ".join(f"{alias} ({account})" for alias, account in named)

    @admin.action(description=_("Erase their names, descriptions and addresses"))
    def erase_words(self, request: HttpRequest, chosen: QuerySet[Club]) -> None:
        for one in chosen:
            with exclusively("clubs"), changing(one.slug) as club:
                name = f"Club {club.pk}"
                slug = founding.free_slug(name)
                personal_data.forget_tournaments_names(club)
                telling.forget(club)
                founding.retire_slug(club)
                aliases.erase_in_club(club, club.memberships.values("player"))
                club.plans.update(name=name)
                club.seasons.update(name=name)
                club.name, club.description, club.slug = name, "", slug
                club.save()
                self.log_change(request, club, "Erased its words.")

    @admin.action(description=_("Make their longest-standing member an organiser"))
    def appoint(self, request: HttpRequest, chosen: QuerySet[Club]) -> None:
        for one in chosen:
            with changing(one.slug) as club:
                succession.appoint_heir(club)
                self.log_change(request, club, "Appointed an organiser.")

    @admin.action(description=_("Close these clubs for good"))
    def close(self, request: HttpRequest, chosen: QuerySet[Club]) -> None:
        for one in chosen:
            with changing(one.slug) as club:
                self.log_change(request, club, "Closed.")
                founding.dissolve(club)
