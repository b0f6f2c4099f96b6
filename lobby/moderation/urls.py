from django.urls import path

from lobby.moderation import pages

urlpatterns = [
    path("players/<str:name>/block/", pages.block, name="block"),
    path("players/<str:name>/unblock/", pages.unblock, name="unblock"),
    path("report/", pages.report, name="report"),
]
