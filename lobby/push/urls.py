from django.urls import path

from lobby.push import home_screen, pages
from lobby.push.mail import pages as mail

urlpatterns = [
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("sw.js", home_screen.worker, name="service_worker"),
    path("account/notifications/", pages.choose, name="choose_notifications"),
    path("account/mail/on/", mail.turn_on, name="turn_mail_on"),
    path("account/mail/off/", mail.turn_off, name="turn_mail_off"),
    path("mail/stop/", mail.stop, name="stop_mail"),
]
