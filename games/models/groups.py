"""Groups, their people and house rules, and the running totals of their seasons."""

from datetime import date
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import looks, names
from games import catalog
from games.catalog.shared import narration
from games.models.game import Game, new_code

# What it takes to name and draw a person.
PERSON_FIELDS = ("name", "face", "colour", "guardian")


class Group(models.Model):
    code = models.CharField(max_length=24, unique=True, default=new_code, editable=False)
    invite_code = models.CharField(max_length=24, unique=True, default=new_code, editable=False)
    name = models.CharField(_("name"), max_length=names.MAX_LENGTH, validators=[names.validate_name])
    time_zone = models.CharField(max_length=64, default="UTC", help_text="Where its months begin and end.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.code])

    def load_members(self) -> list[Member]:
        """In the order that they joined, with their users."""
        own = ("group", "organiser", "joined_at", "talk_read", "talk_muted")
        return list(self.members.select_related("user").only(*own, *(f"user__{f}" for f in PERSON_FIELDS)))

    @property
    def this_month(self) -> date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone)).replace(day=1)


class Member(models.Model):
    """It is deleted when its user leaves or is removed."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    talk_read = models.PositiveBigIntegerField(default=0, help_text="The last remark that they have read.")
    talk_muted = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["group", "user"], name="one_membership_a_group"),)

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.name

    @property
    def look(self) -> looks.Look:
        return self.user.look


class SavedRules(models.Model):
    """How a group plays one kind of game."""

    SETTINGS = ("over_days", "turn_days", "bot_covers", "hints")  # as on Game

    group = models.ForeignKey(Group, models.CASCADE, related_name="saved_rules", db_index=False)
    kind = models.CharField(max_length=16)
    rules = models.JSONField(default=dict)
    settings = models.JSONField(default=dict)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["group", "kind"], name="one_rulebook_a_game"),)

    def __str__(self) -> str:
        return f"{self.kind} in {self.group}"

    @property
    def rules_in_force(self) -> list[str]:
        return narration.rules_in_force(self.kind, catalog.house_rules(self.kind, self.rules))

    def as_game(self) -> Game:
        """An unsaved table for the fewest players, for a form to start from."""
        size = catalog.GAMES[self.kind].rules.SEATS.start
        return Game(kind=self.kind, rules=self.rules, size=size, **self.settings)


class Standing(models.Model):
    """The running totals of one person's games of one kind, in one group and month."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="standings", db_index=False)
    year = models.PositiveSmallIntegerField()
    month = models.PositiveSmallIntegerField()
    # It outlives an account, or else a past title would pass to the runner-up.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="standings")
    former_user = models.BigIntegerField(null=True, help_text="A deleted user's id, negated.")
    kind = models.CharField(max_length=16)
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    score = models.PositiveIntegerField(default=0, help_text="The sum of those games' scores.")
    first_seats = models.PositiveIntegerField(default=0, help_text="One a game, so their sum counts games.")

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["group", "year", "month", "user", "kind"], name="one_standing_a_month"
            ),
        )

    def __str__(self) -> str:
        return f"{self.user} at {self.kind} in {self.year}-{self.month:02}"
