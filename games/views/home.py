"""The front page, a player's own games, and the lobby of listed tables."""

from operator import attrgetter
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, F, OuterRef, Prefetch
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.signup import invited_only
from games import catalog
from games.models import Game, Invitation, Seat
from games.views.access import Request, login_ended
from games.views.game_rows import Row, rows

RECENT_RESULTS = 5
TABLES_A_PAGE = 20


class Offer(NamedTuple):
    """A game as it is offered to someone choosing one."""

    kind: str
    title: str
    blurb: str
    live: bool
    players: str


def offer(kind: str) -> Offer:
    game, text = catalog.GAMES[kind].rules, catalog.GAMES[kind].text
    players = _("%(fewest)d to %(most)d players") % {"fewest": game.SEATS[0], "most": game.SEATS[-1]}
    return Offer(kind, str(text.TITLE), str(text.BLURB), game.LIVE, players)


def offers() -> list[Offer]:
    return [offer(kind) for kind in catalog.GAMES]


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        return login_ended() if request.htmx else render(request, "games/front.html", {"games": offers()})
    mine = request.user.seats.select_related("game")
    unfinished = mine.filter(finished_at=None, game__status__in=Game.UNFINISHED)
    by_deadline = unfinished.order_by(F("game__deadline").asc(nulls_last=True), "game__changed_at")
    recent = mine.exclude(finished_at=None).order_by("-finished_at", "-id")[:RECENT_RESULTS]
    seats = [*by_deadline, *recent]
    lists: dict[str, list[Row]] = {"to_move": [], "waiting": [], "resigned": [], "shelved": [], "results": []}
    for row in rows(request.user, seats):
        lists[_list_of(row.seat)].append(row)
    lists["waiting"].sort(key=attrgetter("seat.game.changed_at"), reverse=True)
    invitations = request.user.invitations.filter(status=Invitation.Status.OPEN)
    context = {**lists, "invitations": invitations.prefetch_related("game", "sender"), "games": offers()}
    return render(request, "games/home.html#games" if request.htmx else "games/home.html", context)


def _list_of(seat: Seat) -> str:
    if seat.finished_at:
        return "results"
    if seat.game.status == Game.Status.SHELVED:
        return "shelved"
    if seat.resigned:
        return "resigned"
    return "to_move" if seat.to_move else "waiting"


@require_safe
@invited_only  # It hands out invitations.
def lobby(request: Request) -> HttpResponse:
    # To count through a join, SQLite would read every game.
    taken = (
        Seat.objects.filter(game=OuterRef("pk")).values("game").annotate(seats=Count("pk")).values("seats")
    )
    listed = (
        Game.objects.filter(listed=True, status=Game.Status.WAITING)
        .filter(size__gt=taken)  # A full live table goes on waiting, for its handicaps.
        .select_related("host")
        .prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
        .order_by("-created_at")
    )
    page = Paginator(listed, TABLES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/lobby/listed.html", {"page": page})
