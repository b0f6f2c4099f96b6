from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from solitaire_poker import static_files
from solitaire_poker.api import api

urlpatterns = [
    path("api/v1/", api.urls),
    # Before the table's routes, which would read /duels/quick/ as a duel.
    path("", include("lobby.urls")),
    path("", include("games.urls")),
    path("i18n/", include("django.conf.urls.i18n")),
    # For the admin and the API's page, which name no icon.
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}img/favicon.svg")),
    path("static/<fingerprint>/<path:name>", static_files.serve, name="static"),
    path("admin/", admin.site.urls),
]

handler500 = "solitaire_poker.guards.server_error"
