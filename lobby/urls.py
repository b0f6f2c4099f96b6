from django.urls import include, path
from django.views.generic import TemplateView

urlpatterns = [
    path("", include("lobby.tables.urls")),
    path("", include("lobby.inbox.urls")),
    path("", include("lobby.profiles.urls")),
    path("", include("lobby.moderation.urls")),
    path("", include("lobby.fair_play.urls")),
    path("", include("lobby.accounts.urls")),
    path("", include("lobby.daily.urls")),
    path("", include("lobby.tournaments.urls")),
    path("", include("lobby.clubs.urls")),
    path("", include("lobby.learn.urls")),
    path("", include("lobby.puzzles.urls")),
    path("", include("lobby.push.urls")),
    path("about/", TemplateView.as_view(template_name="site/about.html"), name="about"),
]
