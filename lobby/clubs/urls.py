from django.urls import include, path

from lobby.clubs.pages import club, ladders, lists, people, plans, settings

_of_one = [
    path("", club.club_page, name="club"),
    path("leave/", club.leave, name="club_leave"),
    path("tournaments/", club.past_tournaments, name="club_tournaments"),
    path("calendar.ics", club.calendar_feed, name="club_calendar"),
    path("members/", people.members_page, name="club_members"),
    path("settings/", settings.edit, name="club_settings"),
    path("code/", settings.change_code, name="club_code"),
    path("qr.svg", settings.qr_code, name="club_qr"),
    path("weekly/new/", plans.edit, name="club_new_plan"),
    path("weekly/<int:plan_id>/", plans.edit, name="club_plan"),
    path("ladder/", ladders.whole, name="club_ladder"),
    path("seasons/new/", ladders.edit, name="club_new_season"),
    path("seasons/<int:season_id>/", ladders.whole, name="club_season"),
    path("seasons/<int:season_id>/edit/", ladders.edit, name="club_edit_season"),
]

urlpatterns = [
    path("clubs/", lists.clubs, name="clubs"),
    path("clubs/new/", lists.new_club, name="new_club"),
    path("clubs/<str:slug>/", include(_of_one)),
]
