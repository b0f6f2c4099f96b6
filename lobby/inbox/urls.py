from django.urls import path

from lobby.inbox import pages

urlpatterns = [
    path("inbox/", pages.inbox, name="inbox"),
]
