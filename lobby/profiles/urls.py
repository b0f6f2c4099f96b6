from django.urls import path

from lobby.profiles import pages

urlpatterns = [
    path("names/", pages.complete_name, name="names"),
    path("players/<str:name>/", pages.profile, name="profile"),
    path("progress/", pages.my_progress, name="progress"),
    path("leaderboards/", pages.leaderboards, name="leaderboards"),
]
