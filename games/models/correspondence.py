from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models.game import Game
from games.models.groups import Group

GRACE = timedelta(minutes=5)  # for the player to look before they are told, and for more news to gather


class NoticeManager(models.Manager["Notice"]):
    def post(
        self,
        kind: Notice.Kind,
        game: Game,
        user_ids: Iterable[int | None],
        due_at: datetime | None = None,
        *,
        from_seat: int | None = None,
    ) -> None:
        """Call it in the transaction that makes the news, so that neither is saved without the other."""
        due_at = due_at or timezone.now() + GRACE
        self.bulk_create(
            Notice(
                kind=kind,
                game=game,
                user_id=user,
                turn_move=game.turn_move,
                from_seat=from_seat,
                ready_at=due_at,
                due_at=due_at,
            )
            for user in user_ids
            if user
        )

    def reconsider(self, user_id: int) -> None:
        """The player's hours have changed, so what was being held back may now be welcome."""
        now = timezone.now()
        theirs = models.Q(user=user_id) | models.Q(user__in=User.objects.filter(guardian=user_id))
        self.filter(theirs, claim=None, ready_at__lte=now).update(due_at=now)


class Notice(models.Model):
    """Something that a player has yet to be told. It is deleted once it is sent, or is no longer news."""

    class Kind(models.TextChoices):
        """Of several notices about one game, the player hears the earliest in this list."""

        NUDGE = "nudge"
        REMINDER = "reminder"
        TURN = "turn"
        SEAT = "seat"
        STOP = "stop"
        OVER = "over"
        STARTED = "started"
        INVITED = "invited"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="pending_notices")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    turn_move = models.PositiveIntegerField(help_text="Which turn it is about.")
    from_seat = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Who nudged or offered.")
    ready_at = models.DateTimeField(help_text="When it could first have gone, preferences aside.")
    due_at = models.DateTimeField(help_text="When to try it next.")
    by_mail = models.BooleanField(default=False, help_text="Set once push has been ruled out.")
    failures = models.PositiveSmallIntegerField(default=0)
    claim = models.UUIDField(null=True, blank=True, help_text="Set while a sweeper is sending it.")

    objects = NoticeManager()

    class Meta:
        indexes = (
            models.Index(fields=["due_at"], name="notice_push_due", condition=models.Q(by_mail=False)),
            models.Index(fields=["due_at"], name="notice_mail_due", condition=models.Q(by_mail=True)),
        )

    def __str__(self) -> str:
        return f"{self.kind} for {self.user}"


class Device(models.Model):
    """A browser's Web Push subscription."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    endpoint = models.URLField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    refused = models.BooleanField(default=False, help_text="Whether its service has refused our token.")

    def __str__(self) -> str:
        return f"A device of {self.user}"


class Remark(models.Model):
    """A line of talk, at a table or in a group."""

    LONGEST = 300

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="remarks")
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="remarks")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="remarks", db_index=False)
    text = models.CharField(max_length=LONGEST)
    said_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (models.Index(fields=["user", "said_at"], name="remark_rate"),)
        constraints = (
            models.CheckConstraint(
                condition=models.Q(game=None, group__isnull=False) | models.Q(game__isnull=False, group=None),
                name="said_in_one_place",
            ),
        )

    def __str__(self) -> str:
        return self.text


class QueuedMail(models.Model):
    """A confirmation or reset mail. It is deleted once it is sent, and kept without its link if given up."""

    address = models.ForeignKey("account.EmailAddress", models.CASCADE, related_name="+", db_index=False)
    template = models.CharField(max_length=100)
    subject = models.TextField()
    text = models.TextField(blank=True)
    html = models.TextField(blank=True)
    queued_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When to try it next, if ever.")
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["address", "template"], name="one_mail_a_purpose"),)

    def __str__(self) -> str:
        return self.subject
