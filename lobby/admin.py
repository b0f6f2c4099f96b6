"""Django's admin, fitted for a moderator: reports, players, and duels as the public sees them."""

from django.contrib import admin
from django.contrib.auth import admin as stock
from django.contrib.auth.models import Group
from django.utils.translation import gettext_lazy as _

from lobby.moderation.admin import announcements, duels, players, reports

__all__ = ["announcements", "duels", "players", "reports", "stock"]

# Importing `stock` registered it, and moderators have no groups.
admin.site.unregister(Group)
admin.site.disable_action("delete_selected")
admin.site.site_header = admin.site.site_title = _("Moderation")
admin.site.index_title = _("Reports, players, duels and announcements")
