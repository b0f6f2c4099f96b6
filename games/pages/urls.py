from django.urls import path

from games.pages import debrief, luck, practice, review, table

urlpatterns = [
    path("duels/<str:duel_id>/", table.table, name="table"),
    path("duels/<str:duel_id>/debrief/", debrief.fragment, name="debrief"),
    path("duels/<str:duel_id>/review/", review.summary, name="review_summary"),
    path("duels/<str:duel_id>/luck/", luck.fragment, name="luck"),
    path("practice/", practice.page, name="practice"),
    path("practice/debrief/", practice.debrief, name="practice_debrief"),
]
