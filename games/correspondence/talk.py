"""Talk: short messages among the people at a table, or in a group."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.looks import Look
from accounts.models import User
from games.catalog.shared.interface import Text
from games.models import Game, Group, Member, Remark, Seat, names_at
from games.play import clocks, locks
from games.play.broadcast import broadcast_topic

MAX_A_MINUTE = 20
MAX_SHOWN = 100
MAX_KEPT = 1000  # in one place

type Place = Game | Group
type Speaker = Seat | Member


class TalkError(Exception):
    """Why not, in the player's language."""


class Reaction(NamedTuple):
    picture: str  # a face in art/icons.svg
    words: Text


# A reaction is a remark of one emoji. We draw it ourselves, because an old device may not have it.
REACTIONS = {
    "👍": Reaction("thumb", gettext_lazy("Well played!")),
    "😄": Reaction("laugh", gettext_lazy("Ha ha!")),
    "😮": Reaction("wow", gettext_lazy("Wow!")),
    "😢": Reaction("sad", gettext_lazy("Oh no!")),
    "💖": Reaction("heart", gettext_lazy("Love you!")),
}


class Line(NamedTuple):
    """A remark as one reader sees it."""

    pk: int
    text: str
    said_at: datetime
    name: str
    look: Look
    position: int | None  # at a table
    mine: bool
    unread: bool

    @property
    def reaction(self) -> Reaction | None:
        return REACTIONS.get(self.text)


def allowed(game: Game, seats: Sequence[Seat]) -> bool:
    return game.talk and bool(game.version) and clocks.has_several_people(seats)


def say(place: Place, speakers: Sequence[Speaker], user: User, text: str) -> None:
    with locks.writing():
        if user.remarks.filter(said_at__gt=timezone.now() - timedelta(minutes=1)).count() >= MAX_A_MINUTE:
            raise TalkError(_("That is a lot of talk. Wait a minute, then send it again."))
        if not type(place).objects.filter(pk=place.pk).exists():  # Its last member has just left.
            return
        place.remarks.create(user=user, text=text)
        Remark.objects.filter(pk__in=place.remarks.order_by("-pk").values("pk")[MAX_KEPT:]).delete()
        broadcast_topic(f"talk:{place.code}", (each.user_id for each in speakers if not each.talk_muted))


def lines(place: Place, speakers: Sequence[Speaker], me: Speaker, most: int = MAX_SHOWN) -> list[Line]:
    """The latest talk, newest first."""
    if me.talk_muted:
        return []
    named = {
        each.user_id: (name, each.look, getattr(each, "position", None))
        for each, name in zip(speakers, names_at(speakers), strict=True)
    }
    remarks = place.remarks.filter(user__in=named.keys() - {None}).order_by("-pk")[:most]
    return [
        Line(pk, text, said_at, *named[user], user == me.user_id, user != me.user_id and pk > me.talk_read)
        for pk, text, said_at, user in remarks.values_list("pk", "text", "said_at", "user")
    ]


def mark_read(place: Place, me: Speaker, remark_id: int) -> None:
    if place.remarks.filter(pk=remark_id).exists():
        with locks.writing():
            type(me).objects.filter(pk=me.pk, talk_read__lt=remark_id).update(talk_read=remark_id)


def set_muted(me: Speaker, *, muted: bool) -> None:
    me.talk_muted = muted
    with locks.writing():
        type(me).objects.filter(pk=me.pk).update(talk_muted=muted)


def groups_with_unread(user: User) -> list[tuple[Group, bool]]:
    """Each of their groups, and whether it has talk that they have not read."""
    unread = Remark.objects.filter(group=OuterRef("group"), pk__gt=OuterRef("talk_read")).exclude(user=user)
    memberships = user.memberships.select_related("group").annotate(unread=Exists(unread))
    return [(each.group, each.unread and not each.talk_muted) for each in memberships]


def unread_counts(user: User, seats: Sequence[Seat]) -> dict[int, int]:
    """By game, for those of these seats that have any."""
    unread = Remark.objects.filter(
        game__seats__in=[seat.pk for seat in seats if not seat.talk_muted], pk__gt=F("game__seats__talk_read")
    )
    return dict(unread.exclude(user=user).values_list("game").annotate(Count("pk")))
