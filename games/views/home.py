"""The front page, a player's own games, and the lobby of listed tables."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import rules, words
from games.models import Game, Invitation, Seat
from games.views.access import Request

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
    game, text = rules.GAMES[kind], words.of(kind)
    players = _("%(fewest)d to %(most)d players") % {"fewest": game.SEATS[0], "most": game.SEATS[-1]}
    return Offer(kind, str(text.TITLE), str(text.BLURB), game.LIVE, players)


def offers() -> list[Offer]:
    return [offer(kind) for kind in rules.GAMES]


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "games/front.html", {"games": offers()})
    mine = request.user.seats.with_company()
    current = mine.open().order_by("game__changed_at")
    invitations = request.user.invitations.filter(status=Invitation.Status.OPEN)
    context = {
        "to_move": [seat for seat in current if seat.to_move],
        "invitations": invitations.select_related("game", "sender"),
        "waiting": [seat for seat in reversed(current) if not seat.to_move],
        "results": mine.exclude(finished_at=None).order_by("-finished_at", "-id")[:RECENT_RESULTS],
        "games": offers(),
    }
    return render(request, "games/home.html#games" if request.htmx else "games/home.html", context)


@require_safe
def lobby(request: Request) -> HttpResponse:
    listed = (
        Game.objects.filter(listed=True, status=Game.Status.WAITING)
        .select_related("host")
        .prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
        .order_by("-created_at")
    )
    page = Paginator(listed, TABLES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/lobby/listed.html", {"page": page})
