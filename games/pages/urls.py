from django.urls import path

from games.pages import learn, table

urlpatterns = [
    path("duels/<str:duel_id>/", table.table, name="table"),
    path("practice/", learn.practice, name="practice"),
    path("rules/", learn.rules, name="rules"),
    path("strategy/", learn.strategy, name="strategy"),
]
