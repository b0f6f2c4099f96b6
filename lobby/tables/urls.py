from django.urls import path

from lobby.tables import again, opening, pages

urlpatterns = [
    path("", pages.lobby, name="lobby"),
    path("tables/", pages.tables, name="tables"),
    path("duels/", pages.my_duels, name="my_duels"),
    path("players/", pages.who_is_here, name="players"),
    path("new/", opening.new_table, name="new"),
    path("duels/quick/", again.quick, name="quick"),
    path("duels/again/", again.play_again, name="play_again"),
]
