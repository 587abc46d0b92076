"""A player's finished games, newest first. Pages go by key, so the thousandth costs what the first does."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from games.models import Meeting, Result, Seat

GAMES_A_PAGE = 20


class Page(NamedTuple):
    seats: list[Seat]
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
    filed: QuerySet[Any] = (Meeting if "opponent" in filters else Result).objects.filter(user=user, **filters)
    key = before or after
    then = key and Result.objects.filter(user=user, seat=key).values_list("finished_at", flat=True).first()
    backwards = bool(then and not before)
    if backwards:
        filed = filed.filter(finished_at__gte=then).exclude(finished_at=then, seat__lte=key)
    elif then:
        filed = filed.filter(finished_at__lte=then).exclude(finished_at=then, seat__gte=key)
    ordered = filed.order_by("finished_at", "seat_id")
    found = list((ordered if backwards else ordered.reverse()).values_list("seat", flat=True)[: size + 1])
    shown = Seat.objects.filter(pk__in=found[:size]).with_company().select_related("result")
    if not (seats := list(shown.order_by("-finished_at", "-pk"))):
        return Page([], None, None)
    more = len(found) > size
    has_newer, has_older = (more, True) if backwards else (bool(then), more)
    return Page(seats, seats[0].pk if has_newer else None, seats[-1].pk if has_older else None)


def pages(user: User, size: int) -> Iterator[list[Seat]]:
    """Every game, with no query left open in between."""
    current = page(user, size=size)
    yield current.seats
    while current.older:
        current = page(user, before=current.older, size=size)
        yield current.seats
