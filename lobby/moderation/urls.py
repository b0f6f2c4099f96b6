from django.urls import path

from lobby.moderation import pages

urlpatterns = [
    path("players/<str:name>/block/", pages.block, name="block"),
    path("players/<str:name>/unblock/", pages.unblock, name="unblock"),
    path("players/<str:name>/ban/", pages.ban, name="ban"),
    path("players/<str:name>/unban/", pages.ban, {"lift": True}, name="unban"),
    path("report/", pages.report, name="report"),
]
