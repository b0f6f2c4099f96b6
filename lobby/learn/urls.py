from django.urls import path

from lobby.learn import pages

urlpatterns = [
    path("learn/", pages.hub, name="learn"),
    path("learn/<slug:slug>/", pages.lesson, name="lesson"),
    path("learn/<slug:slug>/place/", pages.place, name="lesson_place"),
    path("learn/<slug:slug>/summary/", pages.summary, name="lesson_summary"),
    path("rules/", pages.rules, name="rules"),
    path("strategy/", pages.strategy, name="strategy"),
]
