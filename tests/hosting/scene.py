"""A site with a table at every stage, five people to try its addresses, and the list of those addresses."""

from datetime import timedelta

from django.apps import apps
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from accounts.models import User
from games.lobby import children, seat_requests
from games.lobby import tables as lobby
from games.models import Game, Share
from games.play import turns
from tests.conftest import PASSWORD
from tests.groups.playing import group_of
from tests.play.tables import dealt, waiting

NAMES = ("Ann", "Ben", "Wim", "Sam")
ROLES = ("player", "other player", "watcher", "stranger", "visitor")


class Scene:
    """Ann is the player: she hosts, and it is her turn, unless Ben's is overdue. Ben is the other player."""

    def __init__(self, *, ben_is_a_child=False):
        users = [
            User.objects.find(name) or User.objects.create_user(name, password=PASSWORD) for name in NAMES
        ]
        ann, ben = users[:2]
        self.child = children.add(ann, "Mia")  # She has no seat.
        self.clients = dict(zip(ROLES, [Client() for _ in ROLES], strict=True))
        for user, client in zip(users, self.clients.values(), strict=False):
            client.force_login(user)
        self.group = group_of(ann, ben)
        self.member = self.group.members.last()
        if ben_is_a_child:
            ben.guardian = User.objects.create_user("Pa", password=PASSWORD)
            ben.save()
            self.clients["other player"].force_login(ben.guardian)
            self.clients["other player"].post(reverse("switch_player"), {"player": ben.pk})
        self.games = {stage: dealt(ann, ben) for stage in ("running", "overdue", "shelved", "finished")}
        self.games |= {"live": dealt(ann, ben, kind="snap"), "waiting": waiting(ann, size=4, kind="snap")}
        lobby.join(self.games["waiting"], ben)
        turns.resign(self.games["finished"], list(self.games["finished"].seats.all()), 1)
        self.games["listed"] = lobby.create(ann, "rummy", 3, {}, listed=True)
        self.games["listed"].seats.create(position=1, user=ben)
        self.games["asked"] = _with_seats_asked_for(ann, ben, users[3])
        self._set("running", turn=0, hints=True)
        self._set("overdue", turn=1, deadline=timezone.now() - timedelta(hours=1))
        self._set("shelved", status=Game.Status.SHELVED)
        self.games["overdue"].seats.filter(user=ben).update(missed=3)
        for game in self.games.values():
            if game.version:
                Share.objects.create(game=game)

    def _set(self, stage, **columns):
        Game.objects.filter(pk=self.games[stage].pk).update(**columns)
        self.games[stage].refresh_from_db()

    def arguments(self, stage, role):
        """Everyone has learnt the table's address. Only the watcher holds its sharing link."""
        game = self.games[stage]
        key = game.share.code if role == "watcher" and game.version else game.code
        known = {"code": game.code, "invite_code": game.invite_code, "key": key, "version": game.version}
        known |= {"group_code": self.group.code, "group_link": self.group.invite_code}
        known |= {"member_id": self.member.pk, "year": self.group.this_month.year}
        return known | {"kind": "rummy", "app_label": "games", "child_id": self.child.pk}

    def path(self, route, stage, role):
        name, parameters = route
        known = self.arguments(stage, role)
        return reverse(name, kwargs={each: known.get(each, 1) for each in parameters})


def _with_seats_asked_for(ann, ben, sam):
    """Somebody is asking for Mum's seat. Sam, who played as a guest, has lost his to another device."""
    mum, guest, *askers = (User.objects.create_guest(name) for name in ("Mum", "Sam", "Mum", "Sam"))
    game = dealt(ann, ben, mum, guest)
    seats = game.load_seats()
    for seat, asker in zip(seats[2:], askers, strict=True):
        seat_requests.ask(game, seat.pk, asker)
    seat_requests.let_in(game, seats[0], seats[3].requests.get().pk)
    seats[3].requests.update(holder=sam)
    return game


def routes(patterns=None, parameters=(), namespace=""):
    """Each URL's name, with the names of its parameters."""
    for pattern in patterns or get_resolver().url_patterns:
        found = (*parameters, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from routes(
                pattern.url_patterns, found, f"{pattern.namespace}:" if pattern.namespace else namespace
            )
        elif pattern.name or not namespace:  # The admin's nameless ones only redirect to its named ones.
            yield f"{namespace}{pattern.name}", found


def rows(*model_names):
    models = (apps.get_model("games", name) for name in model_names)
    return [row | {"changed_at": None} for model in models for row in model.objects.order_by("pk").values()]
