import secrets
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games import catalog
from games.catalog.shared import narration
from games.catalog.shared.length import in_words
from games.engine.shuffles import SEED_BYTES, seed_hash

if TYPE_CHECKING:
    from games.models.seat import Seat

STALE_AFTER = timedelta(days=30)


def new_code() -> str:
    """96 random bits: short enough for a QR code, and too many to guess."""
    return secrets.token_hex(12)


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


def when_stale() -> datetime:
    return timezone.now() + STALE_AFTER


class Game(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for players")
        PLAYING = "playing", _("In play")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")
        SHELVED = "shelved", _("Shelved")

    class DueAction(models.TextChoices):
        """What the sweeper does at `due_at`. A turn goes through them in this order."""

        NOTIFY = "notify"
        REMIND = "remind"
        EXPIRE = "expire"
        CLEAN_UP = "clean_up"

    UNFINISHED = (Status.WAITING, Status.PLAYING, Status.SHELVED)
    # What a rematch keeps.
    SETTINGS = ("kind", "rules", "hints", "over_days", "turn_days", "bot_covers")

    code = models.CharField(max_length=24, unique=True, default=new_code, editable=False)
    invite_code = models.CharField(max_length=24, unique=True, default=new_code, editable=False)
    kind = models.CharField(max_length=16)
    rules = models.JSONField(default=dict)
    size = models.PositiveSmallIntegerField(help_text="The number of seats.")
    listed = models.BooleanField(default=False, help_text="Whether anyone may join from the lobby.")
    hints = models.BooleanField(default=False)
    rated = models.BooleanField(default=False, help_text="Settled at the deal.")
    over_days = models.BooleanField(default=False, help_text="Whether the players come one at a time.")
    turn_days = models.PositiveSmallIntegerField(default=3, help_text="0 for no deadline.")
    bot_covers = models.BooleanField(default=False, help_text="Whether a bot plays every overdue turn.")
    talk = models.BooleanField(default=True, help_text="Off where strangers meet, rematches included.")
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="hosted_games"
    )
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="previous")
    group = models.ForeignKey(
        "Group", models.SET_NULL, null=True, blank=True, related_name="games", db_index=False
    )

    # Play state. Only `games.play.store` writes it, and only `games.play.status` changes the status.
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    version = models.PositiveIntegerField(default=0, help_text="The number of moves made.")
    turn = models.PositiveSmallIntegerField(null=True, blank=True)
    table_state = models.JSONField(default=dict, help_text="The rest of the table, piles aside.")
    dealt_at_move = models.PositiveIntegerField(default=0, help_text="The number of this round's deal.")
    paused_by = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A seat, in a live game.")
    no_result = models.BooleanField(default=False, help_text="It ended before every person had moved.")
    seed = models.CharField(max_length=2 * SEED_BYTES, default=new_seed, editable=False)

    # The turn's clock. A move that ends a turn resets it, in the move's own UPDATE.
    turn_move = models.PositiveIntegerField(default=0, help_text="The version at which this turn began.")
    deadline = models.DateTimeField(null=True, blank=True)
    reminded_at = models.DateTimeField(null=True, blank=True)
    due_action = models.CharField(max_length=8, choices=DueAction, default=DueAction.CLEAN_UP)
    due_at = models.DateTimeField(null=True, blank=True, default=when_stale)

    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = (
            models.Index(
                fields=["-created_at"], name="game_lobby", condition=models.Q(listed=True, status="waiting")
            ),
            models.Index(fields=["host", "kind", "over_days", "-id"], name="game_last_hosted"),
            models.Index(fields=["due_at"], name="game_due", condition=models.Q(due_at__isnull=False)),
            models.Index(
                fields=["group", "status", "-id"],
                name="game_of_group",
                condition=models.Q(group__isnull=False),
            ),
        )

    def __str__(self) -> str:
        return f"{self.title} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    def load_seats(self) -> list[Seat]:
        """In order, with their users."""
        return self.seats.model.at_table(self)

    @property
    def title(self) -> str:
        return str(catalog.GAMES[self.kind].text.TITLE)

    @property
    def live(self) -> bool:
        return catalog.GAMES[self.kind].rules.LIVE

    @property
    def reviewable(self) -> bool:
        return (
            self.status == Game.Status.FINISHED
            and not self.no_result
            and bool(catalog.GAMES[self.kind].judge)
        )

    @property
    def among_strangers(self) -> bool:
        """Listed, or a rematch of a table that was. Those are the tables without talk."""
        return self.listed or not self.talk

    @property
    def house_rules(self) -> dict[str, Any]:
        """`rules`, and the default of any rule that was added after this game was made."""
        return catalog.house_rules(self.kind, self.rules)

    @property
    def may_grow(self) -> bool:
        """Whether its rules allow another seat."""
        return self.size < catalog.GAMES[self.kind].rules.most_seats(self.house_rules)

    @property
    def rules_in_force(self) -> list[str]:
        return narration.rules_in_force(self.kind, self.house_rules)

    @property
    def length(self) -> str:
        length = catalog.GAMES[self.kind].text.length(self.house_rules, self.size)
        words = in_words(length, over_days=self.over_days)
        return gettext("%(days)s, at a turn each a day") % {"days": words} if self.over_days else words

    @property
    def pace(self) -> str:
        if not self.turn_days:
            return gettext("No deadline")
        days = self.turn_days
        return ngettext("%(days)d day a turn", "%(days)d days a turn", days) % {"days": days}

    @property
    def overdue(self) -> bool:
        return self.deadline is not None and self.deadline <= timezone.now()

    @property
    def seed_bytes(self) -> bytes:
        return bytes.fromhex(self.seed)

    @property
    def seed_hash(self) -> str:
        return seed_hash(self.seed_bytes)

    @property
    def stamp(self) -> str:
        """Differs whenever an open page would: after a move, a change of seats or settings, or a deadline."""
        return f"{self.version}-{self.changed_at.timestamp():.6f}{'-overdue' * self.overdue}"
