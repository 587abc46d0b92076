import secrets
from datetime import time
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth import models as auth
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import looks, names


class Handicap(models.TextChoices):
    """How quick someone is in a race, in a family's words."""

    LITTLE_ONE = "little_one", pgettext_lazy("handicap", "Little one")
    CHILD = "child", pgettext_lazy("handicap", "Child")
    GROWN_UP = "grown_up", pgettext_lazy("handicap", "Grown-up")


class UserManager(auth.UserManager["User"]):
    def find(self, text: str) -> User | None:
        """The full account with this username, however it was typed."""
        return self.filter(username=names.fold(text), is_guest=False, guardian=None, is_active=True).first()

    def get_by_natural_key(self, username: str | None) -> User:
        return self.get(username=names.fold(username or ""))

    def create_guest(self, name: str, **look: str) -> User:
        username, key = f"guest:{secrets.token_hex(12)}", secrets.token_urlsafe(16)
        return self.create_user(username, name=name, is_guest=True, link_key=key, **look)


class User(auth.AbstractUser):
    """A player. The username is stored folded, so the unique index ignores case on every database."""

    class Notices(models.TextChoices):
        AT_ONCE = "at_once", _("At once")
        DAILY = "daily", _("Once a day")
        NEVER = "never", _("Never")

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("username"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate_username],
        error_messages={"unique": _("Someone already has that username.")},
    )
    email = models.EmailField(_("email address"), blank=True, db_index=True)
    name = models.CharField(_("name"), max_length=names.MAX_LENGTH, validators=[names.validate_name])
    is_guest = models.BooleanField(_("guest"), default=False)
    link_key = models.CharField(max_length=22, unique=True, null=True, blank=True, editable=False)
    # The account that a guest logged in to, if the guest had to stay behind in a seat at one of its tables.
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, editable=False, related_name="merged_guests"
    )
    # A child has no password or address, and is reached only through this adult's login.
    guardian = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="children", verbose_name=_("adult")
    )
    # Hashed. A guest has no password, so this is what keeps their children out of their settings.
    pin = models.CharField(max_length=128, blank=True, editable=False)
    face = models.CharField(_("face"), max_length=10, choices=looks.Face)
    colour = models.CharField(_("colour"), max_length=10, choices=looks.Colour)
    handicap = models.CharField(max_length=10, choices=Handicap, default=Handicap.GROWN_UP)
    # Goes up when a seat moves to another device, which closes the sockets that were open before.
    seats_lost = models.PositiveIntegerField(default=0, editable=False)
    four_colour = models.BooleanField(_("four-colour deck"), default=False)
    large_index = models.BooleanField(_("large-index deck"), default=False)
    language = models.CharField(_("language"), max_length=10, blank=True)
    language_chosen = models.BooleanField(default=False)  # Otherwise it is their last browser's.
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    detect_time_zone = models.BooleanField(_("follow my device’s time zone"), default=True)
    notices = models.CharField(_("tell me"), max_length=8, choices=Notices, default=Notices.AT_ONCE)
    channel_offered = models.BooleanField(default=False, editable=False)  # push or mail, at a table, once
    quiet_from = models.TimeField(_("quiet from"), default=time(22))
    quiet_until = models.TimeField(_("quiet until"), default=time(7))
    away_until = models.DateTimeField(_("away until"), null=True, blank=True)

    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name = names.tidy(self.name or self.username)
        self.username = names.fold(self.username)
        if not self.face:
            household = [self.guardian, *self.guardian.children.all()] if self.guardian else []
            turn = User.objects.aggregate(last=models.Max("pk", default=0))["last"]
            self.face, self.colour = looks.unlike([member.look for member in household], turn)
        # Otherwise Django would insert again a user who has been deleted meanwhile.
        kwargs.setdefault("force_update", not self._state.adding)
        super().save(*args, **kwargs)

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name

    def choose_language(self, code: str | None) -> None:
        """Save it, if it is one of ours."""
        if code and code in dict(settings.LANGUAGES):
            self.language, self.language_chosen = code, True
            User.objects.filter(pk=self.pk).update(language=code, language_chosen=True)

    @property
    def is_child(self) -> bool:
        return self.guardian_id is not None

    @property
    def adult(self) -> User:
        """Whose login this player uses, and who gets their notices."""
        return self.guardian or self

    @property
    def adult_id(self) -> int:
        return self.guardian_id or self.pk

    @property
    def look(self) -> looks.Look:
        return looks.Look(self.face, self.colour)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    @property
    def away(self) -> bool:
        return self.away_until is not None and self.away_until > timezone.now()

    @property
    def personal_link(self) -> str:
        """The path that logs a guest in from any browser. Full accounts have none."""
        return reverse("guest_link", args=[self.link_key]) if self.link_key else ""


class SignupChoice(models.Model):
    """One row, once an admin has opened or closed sign-up."""

    is_open = models.BooleanField()

    def __str__(self) -> str:
        return "open" if self.is_open else "closed"
