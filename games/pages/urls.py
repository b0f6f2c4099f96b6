from django.urls import path

from games.pages import debrief, learn, practice, review, table

urlpatterns = [
    path("duels/<str:duel_id>/", table.table, name="table"),
    path("duels/<str:duel_id>/debrief/", debrief.fragment, name="debrief"),
    path("duels/<str:duel_id>/review/", review.summary, name="review_summary"),
    path("practice/", practice.page, name="practice"),
    path("practice/debrief/", practice.debrief, name="practice_debrief"),
    path("rules/", learn.rules, name="rules"),
    path("strategy/", learn.strategy, name="strategy"),
]
