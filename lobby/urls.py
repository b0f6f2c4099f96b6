from django.shortcuts import render
from django.urls import path
from django.views.generic import TemplateView

from games import players
from lobby.pages import entrance, opening

urlpatterns = [
    path("", TemplateView.as_view(template_name="lobby/lobby.html"), name="lobby"),
    path("new/", opening.new_table, name="new"),
    path("duels/quick/", opening.quick, name="quick"),
    path(
        "players/<str:name>/",
        lambda request, name: render(request, "lobby/profile.html", {"player": players.find(name)}),
        name="profile",
    ),
    path("about/", TemplateView.as_view(template_name="lobby/about.html"), name="about"),
    path("login/", entrance.sign_in, name="login"),
    path("signup/", entrance.sign_up, name="signup"),
    path("logout/", entrance.sign_out, name="logout"),
    path("admin/login/", entrance.admin_sign_in),
    path("admin/logout/", entrance.sign_out),
]
