from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Protocol, Self

from django.conf import settings
from django.db import models
from django.utils.translation import gettext

from accounts import looks
from accounts.models import Handicap, User
from games import catalog
from games.catalog.shared import narration
from games.models import sql
from games.models.game import Game

SEATS = (
    "SELECT {}, {} FROM games_seat LEFT JOIN accounts_user ON accounts_user.id = user_id "
    "WHERE game_id = %s ORDER BY position"
)


class SeatQuerySet(models.QuerySet["Seat"]):
    def by_game(self) -> dict[int, list[Seat]]:
        """Each game's seats in order, with their users."""
        tables: dict[int, list[Any]] = defaultdict(list)
        for seat in self.select_related("user"):
            tables[seat.game_id].append(seat)
        return tables

    def names_only(self) -> Self:
        """Just enough to name, draw and place each seat and to say who is away, for lists of many games."""
        of_user = ("user__name", "user__away_until", "user__face", "user__colour")
        return self.only("game", "position", "bot", "place", "score", "resigned", *of_user)

    def open(self) -> Self:
        """At tables that are waiting or in play, and not resigned from."""
        statuses = [Game.Status.WAITING, Game.Status.PLAYING]
        return self.filter(finished_at=None, resigned=False, game__status__in=statuses)

    def to_move(self) -> Self:
        """Those that a correspondence game is waiting for, the most pressing first."""
        return self.filter(
            finished_at=None,
            game__status=Game.Status.PLAYING,
            game__turn=models.F("position"),
            game__kind__in=catalog.kinds(live=False),
        ).order_by(models.F("game__deadline").asc(nulls_last=True), "game__changed_at")

    def codes_to_move(self) -> list[str]:
        return list(self.to_move().values_list("game__code", flat=True))


class Seat(models.Model):
    class Order(models.TextChoices):
        SUIT = "suit"
        RANK = "rank"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    bot = models.CharField(max_length=8, blank=True, help_text="The bot's level; empty for a person.")
    handicap = models.PositiveSmallIntegerField(default=0, help_text="Milliseconds added to reaction times.")
    handicap_name = models.CharField(
        max_length=10,
        choices=Handicap,
        default=Handicap.GROWN_UP,
        blank=True,
        help_text="It sets a person's handicap at the deal. Empty if the host gave an exact one.",
    )
    seen = models.PositiveIntegerField(default=0, help_text="The last move that the player has seen.")
    turn_ended = models.PositiveIntegerField(default=0, help_text="The move that ended their last turn.")
    summary_seen = models.PositiveSmallIntegerField(default=0, help_text="The last round summed up for them.")
    sort_by = models.CharField(max_length=4, choices=Order, default=Order.SUIT)
    arrangement = models.JSONField(default=dict, blank=True, help_text="The hand as dragged, by round.")
    missed = models.PositiveSmallIntegerField(default=0, help_text="Turns in a row that a bot has covered.")
    wants_to_stop = models.BooleanField(default=False, help_text="The game ends once everyone does.")
    talk_read = models.PositiveBigIntegerField(default=0, help_text="The last remark that they have read.")
    talk_muted = models.BooleanField(default=False)

    # The result, which only `store` writes. The date is repeated here so that history pages from one index.
    resigned = models.BooleanField(default=False)
    retired = models.BooleanField(default=False, help_text="Another player resigned it, for missing turns.")
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    score = models.PositiveIntegerField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ("position",)
        constraints = (
            models.UniqueConstraint(fields=["game", "position"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_a_player"),
        )
        indexes = (models.Index(fields=["user", "-finished_at", "-id"], name="seat_history"),)

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def at_table(game: Game) -> list[Seat]:
        seats = []
        for row in map(iter, sql.select(SEATS.format(sql.columns_of(Seat), sql.columns_of(User)), game.pk)):
            seat = sql.instance(Seat, row)
            seat.game, seat.user = game, sql.instance(User, row) if seat.user_id else None
            seats.append(seat)
        tell_apart(seats)
        return seats

    @property
    def name(self) -> str:
        if self.bot:
            return narration.bot_name(self.position)
        return self.user.name if self.user else gettext("Former player")

    @property
    def to_move(self) -> bool:
        """Whether a correspondence game is waiting for this seat."""
        return (
            self.game.status == Game.Status.PLAYING and self.game.turn == self.position and not self.game.live
        )

    @cached_property
    def look(self) -> looks.Look:
        """`Game.load_seats` adjusts it to the others at the table."""
        return self.user.look if self.user else looks.Look("", looks.Colour.GREY)

    @property
    def level(self) -> str:
        return str(narration.BOT_LEVELS[self.bot]) if self.bot else ""


class Named(Protocol):
    @property
    def name(self) -> str: ...


def names_at(seats: Iterable[Named]) -> list[str]:
    """Each seat's name. Names need not be unique, so a second Mum at one table is "Mum 2"."""
    taken: Counter[str] = Counter()
    names = []
    for seat in seats:
        taken[key := seat.name.casefold()] += 1
        names.append(seat.name if taken[key] == 1 else f"{seat.name} {taken[key]}")
    return names


def tell_apart(seats: list[Seat]) -> None:
    """People keep their own colours, and bots take those that are left."""
    taken: list[looks.Look] = []
    for seat in sorted(seats, key=lambda seat: seat.user is None):
        if seat.user:
            seat.look = seat.look._replace(twin=sum(look.colour == seat.user.colour for look in taken))
        else:
            seat.look = looks.Look("", looks.unlike(taken)[1] if seat.bot else looks.Colour.GREY)
        taken.append(seat.look)
