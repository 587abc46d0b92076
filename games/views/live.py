from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Game, Seat


def page(request: HttpRequest, game: Game, seats: list[Seat], me: Seat) -> HttpResponse:
    return render(request, "games/table/frame.html", {"game": game, "seats": seats, "me": me})
