from django.urls import include, path

from lobby.tournaments.pages import actions, lists, own_time, results, tournament

_of_one = [
    path("", tournament.tournament_page, name="tournament"),
    path("screen/", tournament.big_screen, name="tournament_screen"),
    path("qr.svg", tournament.qr_code, name="tournament_qr"),
    path("standings/", results.whole_standings, name="tournament_standings"),
    path("rounds/<slug:round_id>/", results.round_results, name="tournament_round"),
    path("rounds/<slug:round_id>/mine/", results.my_run, name="tournament_my_run"),
    path("players/", actions.entrants, name="tournament_entrants"),
    path("again/", own_time.again, name="challenge_again"),
    path("amend/", own_time.amend, name="challenge_amend"),
    path("<slug:verb>/", actions.act, name="tournament_act"),
]

urlpatterns = [
    path("challenges/new/", own_time.new_challenge, name="new_challenge"),
    path("tournaments/", lists.tournaments, name="tournaments"),
    path("tournaments/new/", lists.new_tournament, name="new_tournament"),
    path("tournaments/new/lengths/", lists.lengths, name="tournament_lengths"),
    path("tournaments/<str:tournament_id>/", include(_of_one)),
]
