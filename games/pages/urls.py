from django.urls import path, re_path
from django.views.generic import RedirectView

from games.models.duels import DUEL_ID
from games.pages import debrief, learn, practice, review, table

# A link pasted with the end of its sentence, such as `/duels/<id>/).`
_PUNCTUATED = rf"^duels/(?P<duel_id>{DUEL_ID.pattern})/?[^\w/]\W*$"

urlpatterns = [
    re_path(_PUNCTUATED, RedirectView.as_view(pattern_name="table"), name="punctuated_table"),
    path("duels/<str:duel_id>/", table.table, name="table"),
    path("duels/<str:duel_id>/debrief/", debrief.fragment, name="debrief"),
    path("duels/<str:duel_id>/review/", review.summary, name="review_summary"),
    path("practice/", practice.page, name="practice"),
    path("practice/debrief/", practice.debrief, name="practice_debrief"),
    path("rules/", learn.rules, name="rules"),
    path("strategy/", learn.strategy, name="strategy"),
]
