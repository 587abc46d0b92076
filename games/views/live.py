"""A live table's page. It is drawn once, and its script takes over from the room's frames."""

from typing import NamedTuple, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static

from games import store, words
from games.live.protocol import scene
from games.models import Game, Seat, names_at
from games.rules.cards import HIDDEN, PACK
from games.templatetags.cards import DECK
from games.words.cards import RANK_NAMES, card_name
from games.words.racing import PAGE, RaceWords


class Player(NamedTuple):
    position: int
    name: str
    level: str
    handicap: int


def page(request: HttpRequest, game: Game, seats: list[Seat], me: Seat) -> HttpResponse:
    wording = cast("RaceWords", words.of(game.kind))
    table = store.load(game)
    if not me.seen:
        # They are here, so they need no notice that the game has started.
        Seat.objects.filter(pk=me.pk).update(seen=1)
    names = names_at(seats)
    players = [Player(seat.position, names[seat.position], seat.bot, seat.handicap) for seat in seats]
    *others, near = (players[position] for position in table.clockwise_from(me.position))
    context = {
        "game": game,
        "seats": seats,
        "me": me,
        "players": players,
        "others": others,
        "near": near,
        "call": wording.CALL,
        "watch": wording.WATCH,
        "example": wording.EXAMPLE,
        "script": {
            "socket": f"/ws/t/{game.code}/",
            "open": game.status == Game.Status.PLAYING,
            "deck": static(DECK),
            "me": me.position,
            "autoFlip": game.rules["auto_flip"],
            "scene": scene(table),
            "names": names,
            "cards": {card: card_name(card) for card in (*PACK, HIDDEN)},
            "ranks": RANK_NAMES,
            "sentences": {**PAGE, **wording.SENTENCES, "watch": wording.WATCH},
        },
    }
    return render(request, "games/live/page.html", context)
