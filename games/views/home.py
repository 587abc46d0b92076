"""The front page, a player's own games, and the lobby of listed tables."""

from operator import attrgetter
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import F, Prefetch
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.signup import invited_only
from games import rules, talk, words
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
    current = list(mine.open().order_by(F("game__deadline").asc(nulls_last=True), "game__changed_at"))
    waiting = sorted((seat for seat in current if not seat.to_move), key=attrgetter("game.changed_at"))
    results = list(mine.exclude(finished_at=None).order_by("-finished_at", "-id")[:RECENT_RESULTS])
    invitations = request.user.invitations.filter(status=Invitation.Status.OPEN)
    context = {
        "to_move": [seat for seat in current if seat.to_move],
        "invitations": invitations.select_related("game", "sender"),
        "waiting": waiting[::-1],
        "shelved": mine.filter(finished_at=None, resigned=False, game__status=Game.Status.SHELVED),
        "results": results,
        "unread": talk.unread_counts(request.user, current + results),
        "games": offers(),
    }
    return render(request, "games/home.html#games" if request.htmx else "games/home.html", context)


@require_safe
@invited_only  # It hands out invitations.
def lobby(request: Request) -> HttpResponse:
    listed = (
        Game.objects.filter(listed=True, status=Game.Status.WAITING)
        .select_related("host")
        .prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
        .order_by("-created_at")
    )
    page = Paginator(listed, TABLES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/lobby/listed.html", {"page": page})
