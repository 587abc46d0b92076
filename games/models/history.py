"""Finished games, summarised so that no history page has to count or search them, and links to watch."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from statistics import mean

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models.game import Game, new_code
from games.models.seat import Seat

INITIAL_RATING = 1500.0
INITIAL_SIGMA = 200.0
PROVISIONAL_GAMES = 5


def _indexes(name: str, *whose: str) -> list[models.Index]:
    """One for each mix of filters, so that a page of any list is read straight from an index."""
    mixes = {"all": [], "kind": ["kind"], "outcome": ["outcome"], "both": ["kind", "outcome"]}
    return [
        models.Index(fields=[*whose, *filters, "finished_at", "seat"], name=f"{name}_{mix}")
        for mix, filters in mixes.items()
    ]


class HistoryRow(models.Model):
    """What the history list filters by."""

    class Outcome(models.TextChoices):
        WON = "won", _("Won")
        SHARED = "shared", pgettext_lazy("first place", "Shared")
        LOST = "lost", _("Lost")
        RESIGNED = "resigned", _("Resigned")
        RETIRED = "retired", pgettext_lazy("seat", "Retired")
        NO_RESULT = "no_result", _("No result")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=16)
    outcome = models.CharField(max_length=9, choices=Outcome)
    finished_at = models.DateTimeField()

    class Meta:
        abstract = True


def outcome_of(game: Game, seat: Seat, table: Iterable[Seat]) -> HistoryRow.Outcome | None:
    """How the game went for `seat`. Nothing while they are still playing."""
    if game.no_result:
        return HistoryRow.Outcome.NO_RESULT
    if seat.resigned:
        return HistoryRow.Outcome.RETIRED if seat.retired else HistoryRow.Outcome.RESIGNED
    if seat.place == 1:
        alone = sum(other.place == 1 for other in table) == 1
        return HistoryRow.Outcome.WON if alone else HistoryRow.Outcome.SHARED
    return HistoryRow.Outcome.LOST if seat.place else None


class Result(HistoryRow):
    """How one game went for one person."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="result")
    reactions = models.JSONField(default=list, help_text="Each right call's milliseconds, less any handicap.")
    rating = models.FloatField(null=True, help_text="After the game, if it was rated.")
    rating_sigma = models.FloatField(null=True)
    rating_change = models.SmallIntegerField(null=True)

    class Meta:
        indexes = (
            *_indexes("result", "user"),
            models.Index(
                fields=["user", "kind", "finished_at", "seat"],
                name="result_rated",
                condition=models.Q(rating__isnull=False),
            ),
        )

    def __str__(self) -> str:
        return f"{self.user} {self.outcome}"


class Meeting(HistoryRow):
    """One game as one person played it against one other."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    opponent = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    lead = models.SmallIntegerField(help_text="By how many places the user finished ahead.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["seat", "opponent"], name="one_meeting_a_game"),)
        indexes = _indexes("meeting", "user", "opponent")

    def __str__(self) -> str:
        return f"{self.user} against {self.opponent}"


class Career(models.Model):
    """The running totals of one person's Results in one kind of game."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="careers", db_index=False)
    kind = models.CharField(max_length=16)
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    rated_games = models.PositiveIntegerField(default=0)
    rating = models.FloatField(default=INITIAL_RATING)
    rating_sigma = models.FloatField(default=INITIAL_SIGMA, help_text="The rating's standard deviation.")
    reactions = models.JSONField(default=dict, help_text="How often each time in milliseconds was made.")
    best_reaction = models.PositiveIntegerField(null=True)
    median_reaction = models.FloatField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "kind"], name="one_career_a_game"),)

    def __str__(self) -> str:
        return f"{self.user} at {self.kind}"

    @property
    def provisional(self) -> bool:
        return self.rated_games < PROVISIONAL_GAMES

    def add(self, result: Result) -> None:
        won = result.outcome in {Result.Outcome.WON, Result.Outcome.SHARED}
        self.games += 1
        self.wins += won
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        if result.rating is not None and result.rating_sigma is not None:
            self.rated_games += 1
            self.rating, self.rating_sigma = result.rating, result.rating_sigma
        if result.reactions:
            self.reactions = Counter(self.reactions) + Counter(map(str, result.reactions))
            times = sorted(map(int, self.reactions))
            running = list(accumulate(self.reactions[str(time)] for time in times))
            middle = ((running[-1] - 1) // 2, running[-1] // 2)
            self.best_reaction = times[0]
            self.median_reaction = mean(times[bisect_right(running, index)] for index in middle)


class Rivalry(models.Model):
    """The running totals of one person's Meetings with another."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="rivalries", db_index=False
    )
    opponent = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    games = models.PositiveIntegerField(default=0)
    ahead = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ("-games", "opponent_id")
        constraints = (models.UniqueConstraint(fields=["user", "opponent"], name="one_rivalry_a_pair"),)
        indexes = (models.Index(fields=["user", "-games", "opponent"], name="rivalry_most_played"),)

    def __str__(self) -> str:
        return f"{self.user} against {self.opponent}"

    @property
    def level(self) -> int:
        return self.games - self.ahead - self.behind

    def add(self, meeting: Meeting) -> None:
        self.games += 1
        self.ahead += meeting.lead > 0
        self.behind += meeting.lead < 0


class Share(models.Model):
    """The link by which others may watch a game. Revoking deletes it, so the next link is a new one."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="share")
    code = models.CharField(max_length=24, unique=True, default=new_code, editable=False)

    def __str__(self) -> str:
        return str(self.game)

    def get_absolute_url(self) -> str:
        return reverse("watch", args=[self.code])
