"""A player's finished games, newest first. Pages go by key, so the thousandth costs what the first does."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.looks import Look
from accounts.models import User
from games import catalog
from games.models import Meeting, Result, Seat, names_at
from games.models.seat import tell_apart
from games.play import store

GAMES_A_PAGE = 20


class Opponent(NamedTuple):
    position: int
    name: str
    look: Look
    level: str  # empty for a person
    score: int | None
    resigned: bool

    def __str__(self) -> str:
        return self.name


class Entry(NamedTuple):
    """How one game went. Not models, which are slow to make, and whose caches make cycles of garbage."""

    seat: int
    game: int
    kind: str
    outcome: str
    finished_at: datetime
    code: str
    position: int
    place: int
    score: int
    rating: float | None
    rating_change: int | None
    opponents: list[Opponent]

    @property
    def title(self) -> str:
        return str(catalog.GAMES[self.kind].text.TITLE)

    @property
    def won_by_default(self) -> bool:
        """Whether it was won because nobody else stayed, whatever the score."""
        return self.outcome == Result.Outcome.WON and all(other.resigned for other in self.opponents)

    @property
    def live(self) -> bool:
        return catalog.GAMES[self.kind].rules.LIVE


# An Entry's fields but the last, from a Result or a Meeting.
COLUMNS = (
    "seat",
    "seat__game",
    "kind",
    "outcome",
    "finished_at",
    "seat__game__code",
    "seat__position",
    "seat__place",
    "seat__score",
    "seat__result__rating",
    "seat__result__rating_change",
)


class Page(NamedTuple):
    entries: list[Entry]
    newer: int | None  # the seats at which the neighbouring pages begin, if there are any
    older: int | None


def page(
    user: User,
    *,
    before: int | None = None,
    after: int | None = None,
    size: int = GAMES_A_PAGE,
    **filters: Any,
) -> Page:
    """The games `before` or `after` that of one of the user's seats. `filters` are lookups on Meeting."""
    rows: QuerySet[Any] = (Meeting if "opponent" in filters else Result).objects.filter(user=user, **filters)
    key = before or after
    then = key and Result.objects.filter(user=user, seat=key).values_list("finished_at", flat=True).first()
    backwards = bool(then and not before)
    if backwards:
        rows = rows.filter(finished_at__gte=then).exclude(finished_at=then, seat__lte=key)
    elif then:
        rows = rows.filter(finished_at__lte=then).exclude(finished_at=then, seat__gte=key)
    ordered = rows.order_by("finished_at", "seat_id")
    if not (found := list((ordered if backwards else ordered.reverse()).values_list(*COLUMNS)[: size + 1])):
        return Page([], None, None)
    shown, more = found[:size], len(found) > size
    tables = Seat.objects.filter(game__in=[game for _, game, *_ in shown]).names_only().by_game()
    entries = [
        Entry._make((seat, game, *rest, opponents(seat, tables[game])))
        for seat, game, *rest in (shown[::-1] if backwards else shown)
    ]
    has_newer, has_older = (more, True) if backwards else (bool(then), more)
    return Page(entries, entries[0].seat if has_newer else None, entries[-1].seat if has_older else None)


def pages(user: User, size: int) -> Iterator[list[Entry]]:
    """Every game, with no query left open in between."""
    current = page(user, size=size)
    yield current.entries
    while current.older:
        current = page(user, before=current.older, size=size)
        yield current.entries


def opponents(seat: int, table: list[Seat]) -> list[Opponent]:
    tell_apart(table)
    return [
        Opponent(other.position, name, other.look, other.bot, other.score, other.resigned)
        for other, name in zip(table, names_at(table), strict=True)
        if other.pk != seat
    ]


def final_scores(entries: Sequence[Entry]) -> Iterator[tuple[int, int]]:
    """The player's own, and the best of the others'. A live game is scored by the cards held at its end."""
    held = store.cards_held([entry.game for entry in entries if entry.live])
    for entry in entries:
        if entry.live:
            cards = held[entry.game]
            yield cards[entry.position], max(cards[other.position] for other in entry.opponents)
        else:
            yield entry.score, max(other.score or 0 for other in entry.opponents)
