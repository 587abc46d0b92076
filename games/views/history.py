from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from games import store
from games.models import names_at
from games.rules.view import redact_log
from games.views import board
from games.views.access import PlayerRequest, Sitting, seated, signed_in


@signed_in
def history(request: PlayerRequest) -> HttpResponse:
    seats = request.user.seats.with_company().exclude(finished_at=None).order_by("-finished_at", "-id")
    return render(
        request, "games/history/list.html", {"page": Paginator(seats, 20).get_page(request.GET.get("page"))}
    )


@seated
def game_log(request: PlayerRequest, at: Sitting) -> HttpResponse:
    moves = redact_log(store.log(at.game), at.me.position)
    steps = board.steps(at.game.kind, moves, 1, names_at(at.seats))
    return render(request, "games/history/log.html", {**at._asdict(), "steps": steps})
