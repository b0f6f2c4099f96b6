from django.urls import include, path

from games.pages import actions

urlpatterns = [
    path("duels/<str:duel_id>/accept/", actions.accept, name="accept"),
    path("duels/<str:duel_id>/decline/", actions.decline, name="decline"),
    path("duels/<str:duel_id>/cancel/", actions.cancel, name="cancel"),
    path("duels/<str:duel_id>/invite/", actions.invite, name="invite"),
    path("duels/<str:duel_id>/rematch/", actions.rematch, name="rematch"),
    path("", include("games.pages.urls")),
]
