from django.urls import path

from games.pages import debrief, practice, review, table

urlpatterns = [
    path("duels/<str:duel_id>/", table.table, name="table"),
    path("duels/<str:duel_id>/debrief/", debrief.fragment, name="debrief"),
    path("duels/<str:duel_id>/review/", review.summary, name="review_summary"),
    path("practice/", practice.page, name="practice"),
    path("practice/debrief/", practice.debrief, name="practice_debrief"),
]
