from django.urls import path

from lobby.inbox import pages

urlpatterns = [
    path("inbox/", pages.inbox, name="inbox"),
    path("inbox/dismiss/", pages.dismiss_result, name="dismiss_result"),
]
