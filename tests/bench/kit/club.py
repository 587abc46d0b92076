"""A database of many games, and the pages to ask of it. It runs in the server's `shell`, on either database.

The demo's whole games are what the game pages show. The bulk are copies of a game that was resigned after
its deal, because a list's cost does not depend on how long its games were.
"""

import json
from datetime import timedelta
from itertools import cycle

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from games import lobby, results, rules, turns
from games.models import Game, Meeting, Move, Pile, Result, Seat, Share
from games.models.game import new_code
from tests.live.tables import session_cookie
from tests.rules.positions import SEED

MEMBERS = 1000
VETERAN_PLAYS_ONE_IN = 10
VETERANS_OPPONENTS = 100
BATCH = 2000


def fill(games):
    ann, ben = User.objects.find("ann"), User.objects.find("ben")
    members = User.objects.bulk_create(User(username=f"m{n}", name=f"Member {n}") for n in range(MEMBERS))
    originals = cycle(
        [_resigned(kind, ann, ben) for kind in rules.GAMES] * 2 + [_resigned("rummy", ben, ann)]
    )
    numbers = range(games - Game.objects.count())
    for start in numbers[::BATCH]:
        copies = []
        for number in numbers[start : start + BATCH]:
            turn, place = divmod(number, VETERAN_PLAYS_ONE_IN)
            pair = [members[number % MEMBERS], members[(number + 1) % MEMBERS]]
            pair = pair if place else [ann, members[turn % VETERANS_OPPONENTS]]
            copies.append((next(originals), pair, timedelta(days=200, minutes=20 * number)))
        _copy(copies)
    with transaction.atomic():
        results.merge(ann, ann)  # counts her totals afresh
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # as its own housekeeping soon would


def _resigned(kind, winner, loser):
    game = _dealt(kind, winner, loser)
    turns.resign(game, list(game.seats.all()), 1)
    related = {"seats": Seat.objects.filter(game=game), "piles": game.piles, "moves": game.moves}
    related |= {"results": Result.objects.filter(seat__game=game).order_by("seat__position")}
    return Game.objects.values().get(pk=game.pk), {
        name: list(rows.values()) for name, rows in related.items()
    }


def _dealt(kind, host, guest):
    game = lobby.create(host, kind, 2, {}, seed=SEED.hex())
    lobby.join(game, guest)
    if game.live:
        lobby.start(game)
    return game


@transaction.atomic
def _copy(copies):
    made = {model: [] for model in (Game, Seat, Pile, Move, Result, Meeting)}

    def add(model, row, **changes):
        kept = {name: value for name, value in row.items() if name not in {"id", "game_id", "seat_id"}}
        made[model].append(model(**kept | changes))
        return made[model][-1]

    for (original, rows), pair, age in copies:
        when = {"finished_at": original["finished_at"] - age}
        game = add(Game, original, code=new_code(), invite_code=new_code(), host_id=pair[0].pk, **when)
        for model, name in ((Pile, "piles"), (Move, "moves")):
            for row in rows[name]:
                add(model, row, game=game)
        for user, other, seat_row, result in zip(
            pair, pair[::-1], rows["seats"], rows["results"], strict=True
        ):
            filed = {
                "user_id": user.pk,
                "seat": add(Seat, seat_row, game=game, user_id=user.pk, **when),
                **when,
            }
            add(Result, result, **filed)
            lead = 1 if result["outcome"] == "won" else -1
            add(
                Meeting,
                {name: result[name] for name in ("kind", "outcome")},
                opponent=other,
                lead=lead,
                **filed,
            )
    for model, objects in made.items():
        model.objects.bulk_create(objects)


def describe():
    """Print, as JSON, each page's name, address, kind of request, cookie and number of queries."""
    ann, ben = User.objects.find("ann"), User.objects.find("ben")
    newcomer = User.objects.create_user("newcomer")
    pages = [(f"visitor: {name}", None, path, False) for name, path in _public().items()]
    for who, user in (("new player", newcomer), ("veteran", ann)):
        pages += [
            (f"{who}: {name}", user, path, "fragment" in name) for name, path in _own(user, ben).items()
        ]
    pages += [(name, ann, path, "fragment" in name) for name, path in _of_games(ann, ben).items()]
    described = {}
    for name, user, path, fragment in pages:
        cookie = session_cookie(user) if user else ""
        client = Client(
            headers={"Host": "localhost", "Cookie": cookie} | ({"HX-Request": "true"} if fragment else {})
        )
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200, name
        described[name] = {"path": path, "fragment": fragment, "cookie": cookie, "queries": len(queries)}
    print(json.dumps(described))


def _public():
    names = ("home", "account_login", "account_signup", "guide", "lobby")
    return {name: reverse(name) for name in names} | {
        name: reverse(name, args=["rummy"]) for name in ("guide_game", "quick_game")
    }


def _own(user, opponent):
    history = reverse("history")
    oldest = Result.objects.filter(user=user).order_by("finished_at").values_list("seat", flat=True)[30:31]
    names = ("home", "history", "profile", "my_data", "preferences", "notices", "new_table")
    return {name: reverse(name) for name in names} | {
        "home fragment": reverse("home"),
        "new rummy table": reverse("new_table", args=["rummy"]),
        "rummy career": reverse("career", args=["rummy"]),
        "slapjack career": reverse("career", args=["slapjack"]),
        "history, filtered": f"{history}?game=rummy&result=won&opponent={opponent.pk}",
        "history, last pages": f"{history}?before={oldest[0] if oldest else 1}",
    }


def _of_games(ann, ben):
    waiting = lobby.create(ann, "rummy", 3, {})
    pages = {"waiting room": waiting.get_absolute_url(), "QR code": reverse("qr_code", args=[waiting.code])}
    for kind, game_rules in rules.GAMES.items():
        running = _dealt(kind, ann, ben)
        longest = Game.objects.filter(kind=kind, status="finished", seats__user=ann).latest("version")
        replay = reverse("replay", args=[longest.code])
        pages |= {
            f"{kind} table": running.get_absolute_url(),
            f"{kind} watched": Share.objects.create(game=running).get_absolute_url(),
            f"{kind} log": reverse("game_log", args=[longest.code]),
            f"{kind} replay": replay,
            f"{kind} record": reverse("record", args=[longest.code]),
        }
        if not game_rules.LIVE:
            pages[f"{kind} table fragment"] = running.get_absolute_url()
            pages[f"{kind} replay fragment"] = f"{replay}?move={longest.version - 1}"
    return pages | {"talk fragment": reverse("talk", args=[running.code])}
