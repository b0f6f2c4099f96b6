"""Players, their API tokens, and who has blocked whom."""

from typing import TYPE_CHECKING, Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core import glicko, names
from games.core.refusals import Refusal

if TYPE_CHECKING:
    from games.models.duels import Run


class Kind(models.TextChoices):
    GUEST = "guest", _("guest")
    REGISTERED = "registered", _("registered")
    BOT = "bot", _("bot")
    HOUSE = "house", _("computer")


# Of a row with a `player`: the opposite of `Player.is_ranked`.
UNRANKED = Q(player__kind=Kind.BOT) | Q(player__set_aside=True)
# A deleted account keeps its place, under its anonymous name.
NOT_BANNED = Q(player__is_active=True) | Q(player__name__startswith=names.DELETED)


def validate_name(name: str) -> None:
    try:
        names.clean(name)
    except Refusal as refusal:
        raise ValidationError(refusal.message, code=refusal.code) from None


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        return self.filter(key=names.fold(name))

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        player = self.model(
            name=names.clean(name), kind=Kind.REGISTERED, is_staff=True, is_superuser=True
        )
        player.set_password(password)
        player.save(using=self._db)
        return player


class FoldedName(models.CharField):
    """Follows the row's name on every insert and save, bulk ones too."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        setattr(model_instance, self.attname, key := names.fold(model_instance.name))
        return key


class Player(AbstractBaseUser, PermissionsMixin):
    name = models.CharField(
        _("name"), max_length=names.LONGEST, unique=True, validators=[validate_name]
    )
    # Folding can triple a letter, as in the ligature ffi.
    key = FoldedName(max_length=3 * names.LONGEST, unique=True, editable=False)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.GUEST)
    email = models.EmailField(_("email"), blank=True)
    # Until then the address may be a stranger's, and gets nothing but the link that confirms it.
    email_confirmed = models.BooleanField(default=False, db_default=False, editable=False)
    is_active = models.BooleanField(_("active"), default=True)
    is_staff = models.BooleanField(_("moderator"), default=False)
    # For cheating, found or confirmed: they play on, with no rank and no rated table.
    set_aside = models.BooleanField(default=False, db_default=False, db_index=True, editable=False)
    joined_at = models.DateTimeField(_("joined"), default=timezone.now)
    seen_at = models.DateTimeField(_("last seen"), default=timezone.now, db_index=True)
    # Ties the two requests of a visitor's double click to one guest.
    arrival = models.CharField(max_length=32, null=True, unique=True, editable=False)  # noqa: DJ001

    rating = models.FloatField(_("rating"), default=glicko.NEW.value)
    deviation = models.FloatField(default=glicko.NEW.deviation)
    volatility = models.FloatField(default=glicko.NEW.volatility)
    rated_at = models.DateTimeField(null=True, db_index=True, editable=False)
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    house_beaten = models.PositiveSmallIntegerField(default=0)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        # Those whom standings leave out are few, and are found without reading the rest.
        indexes = [models.Index(fields=["is_active", "kind"], name="player_by_standing")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.name])

    @property
    def is_guest(self) -> bool:
        return self.kind == Kind.GUEST

    @property
    def is_deleted(self) -> bool:
        return self.name.startswith(names.DELETED)

    @property
    def is_banned(self) -> bool:
        return not (self.is_active or self.is_deleted)

    @property
    def is_ranked(self) -> bool:
        return self.kind != Kind.BOT and not self.set_aside

    @property
    def unfinished_runs(self) -> "models.QuerySet[Run]":
        return self.runs.filter(decided_at=None)

    @property
    def blocked_players(self) -> "list[Player]":
        return [block.blocked for block in self.blocks.select_related("blocked").order_by("-pk")]

    @property
    def strength(self) -> glicko.Rating:
        """The rating today: its deviation has grown since the last rated duel."""
        stored = glicko.Rating(self.rating, self.deviation, self.volatility)
        days = (timezone.now() - self.rated_at).days if self.rated_at else 0
        return glicko.after_absence(stored, days) if days else stored


class FormerNameManager(models.Manager["FormerName"]):
    def keep(self, player: Player) -> None:
        """Call it before the player's name changes. A name leads to the last who gave it up."""
        self.update_or_create(key=names.fold(player.name), defaults={"player": player})

    def owner_of(self, name: str) -> Player | None:
        return Player.objects.filter(former_names__key=names.fold(name)).first()


class FormerName(models.Model):
    """A name from before a sign-up or a renaming, so that old links and habits lead somewhere."""

    key = models.CharField(max_length=3 * names.LONGEST, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")

    objects: ClassVar[FormerNameManager] = FormerNameManager()

    def __str__(self) -> str:
        return self.key


class Token(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label or f"token {self.pk}"


class Block(models.Model):
    blocker = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="block_once"),
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="block_another"),
        ]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"

    @classmethod
    def between(cls, one: Player, other: Player) -> bool:
        either_way = Q(blocker=one, blocked=other) | Q(blocker=other, blocked=one)
        return cls.objects.filter(either_way).exists()
