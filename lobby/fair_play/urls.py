from django.urls import path

from lobby.fair_play import pages

urlpatterns = [
    path("fair-play/", pages.own_case, name="fair_play"),
    path("fair-play/runs.jsonl", pages.own_runs, name="own_runs"),
    path("moderation/", pages.home, name="moderation"),
    path("moderation/close/", pages.close_report, name="close_report"),
    path("moderation/players/<str:name>/", pages.case, name="case"),
    path("moderation/players/<str:name>/runs.jsonl", pages.case_runs, name="case_runs"),
]
