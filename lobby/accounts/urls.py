from django.urls import path
from django.views.generic import RedirectView

from lobby.accounts.pages import account, devices, email, entrance, recovery

urlpatterns = [
    path("login/", entrance.sign_in, name="login"),
    path("signup/", entrance.sign_up, name="signup"),
    path("logout/", entrance.sign_out, name="logout"),
    path("password/", recovery.forgotten, name="forgotten"),
    path("password/<int:player_id>/<str:token>/", recovery.reset, name="reset_password"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change_password"),
    path("account/email/", account.change_email, name="change_email"),
    path("account/email/link/", email.send_link, name="send_email_link"),
    path("mail/confirm/", email.confirm, name="confirm_email"),
    path("account/tokens/", account.create_token, name="create_token"),
    path("account/tokens/<int:token_id>/revoke/", account.revoke_token, name="revoke_token"),
    path("account/device/", devices.new_link, name="new_device_link"),
    path("continue/<str:secret>/", devices.continue_here, name="continue_here"),
    path("account/bot/", account.declare_bot, name="declare_bot"),
    path("account/data/", account.download, name="download"),
    path("account/data/<int:part>/", account.download, name="download"),
    path("account/delete/", account.delete, name="delete_account"),
    # The admin's own forms would count no rates and close no sockets.
    path("admin/login/", entrance.admin_sign_in),
    path("admin/logout/", entrance.sign_out),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account")),
]
