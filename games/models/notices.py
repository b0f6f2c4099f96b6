"""What a player's inbox holds."""

from django.db import models
from django.utils import timezone

from games.models.duels import Duel
from games.models.players import Player


class NoticeKind(models.TextChoices):
    INVITED = "invited"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    SEAT_TAKEN = "seat_taken"
    YOUR_TURN = "your_turn"
    OPPONENT_PLAYING = "opponent_playing"
    RESULT = "result"
    FORFEIT_SOON = "forfeit_soon"
    # These are about no duel.
    TOURNAMENT_NEW = "tournament_new"
    TOURNAMENT_SOON = "tournament_soon"
    TOURNAMENT_MOVED = "tournament_moved"
    TOURNAMENT_CHANGED = "tournament_changed"
    TOURNAMENT_CANCELLED = "tournament_cancelled"
    TOURNAMENT_RESTORED = "tournament_restored"
    TOURNAMENT_OPEN = "tournament_open"
    TOURNAMENT_PASSED = "tournament_passed"
    TOURNAMENT_CLOSING = "tournament_closing"
    TOURNAMENT_RESULT = "tournament_result"
    CHALLENGED = "challenged"
    CLUB_ORGANISER = "club_organiser"
    TO_MODERATE = "to_moderate"
    REPORT_UPHELD = "report_upheld"
    REPORT_CLOSED = "report_closed"
    WARNED = "warned"
    SET_ASIDE = "set_aside"
    CHEATING_CONFIRMED = "cheating_confirmed"
    CLEARED = "cleared"
    REFUNDED = "refunded"


class Notice(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="notices", db_index=False)
    duel = models.ForeignKey(Duel, models.CASCADE, null=True, related_name="notices")
    kind = models.CharField(max_length=32, choices=NoticeKind)
    # The other player that the notice is about.
    about = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # With no duel: the name of what it is about, and the path of its page.
    subject = models.CharField(max_length=100, blank=True, db_default="")
    link = models.CharField(max_length=100, blank=True, db_default="")
    read = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["player", "read"], name="notice_by_player")]

    def __str__(self) -> str:
        return f"{self.kind} at {self.duel_id or self.link}"
