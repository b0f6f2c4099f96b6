"""Who takes over when a club's last organiser has gone."""

from datetime import timedelta

from django.db.models import Case, Exists, OuterRef, QuerySet, When
from django.utils import timezone

from games.models import Kind
from lobby.clubs import telling
from lobby.clubs.models import Club, Membership, Role

# A guest who lost their cookie would lock the club for good.
MAY_ORGANISE = (Kind.REGISTERED, Kind.BOT)
SEEN_LATELY = timedelta(days=30)


def keep_an_organiser(club: Club) -> None:
    if not club.organisers.exists():
        appoint_heir(club)


def appoint_heir(club: Club) -> None:
    """The member of longest standing: people before bots, and those seen lately first."""
    heirs = club.members.filter(role=Role.MEMBER, player__kind__in=MAY_ORGANISE).order_by(
        Case(When(player__kind=Kind.BOT, then=1), default=0),
        Case(When(player__seen_at__lt=timezone.now() - SEEN_LATELY, then=1), default=0),
        "pk",
    )
    if heir := heirs.first():
        heir.role = Role.ORGANISER
        heir.save(update_fields=["role"])
        telling.tell_new_organiser(heir)


def waiting_for_heir() -> QuerySet[Club]:
    """Clubs that were left to guests, one of whom has signed up since."""
    able = Membership.objects.filter(
        club=OuterRef("pk"), player__is_active=True, player__kind__in=MAY_ORGANISE
    )
    return Club.objects.filter(
        ~Exists(able.filter(role=Role.ORGANISER)), Exists(able.filter(role=Role.MEMBER))
    )
