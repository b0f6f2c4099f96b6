from django.urls import path

from lobby.daily import pages

urlpatterns = [
    path("daily/", pages.day, name="daily"),
    path("daily/enter/", pages.enter, name="enter_daily"),
    path("daily/card/", pages.card, name="daily_card"),
    path("daily/<str:date>/", pages.day, name="day"),
    path("daily/<str:date>/result/", pages.result, name="day_result"),
    path("daily/<str:date>/rank/", pages.rank, name="day_rank"),
    path("daily/<str:date>/compare/", pages.compare, name="day_compare"),
]
