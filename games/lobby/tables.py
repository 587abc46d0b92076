"""A table before its deal: setting it up, filling its seats, and starting it."""

from collections.abc import Sequence
from contextlib import suppress

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import household
from accounts.models import Handicap, User
from games import catalog
from games.engine.table import HouseRules
from games.lobby import handicaps, seating
from games.lobby.seating import LobbyError as LobbyError  # noqa: PLC0414 (exported)
from games.models import Game, Group, Invitation, Notice, Seat
from games.models.game import new_code
from games.play import clocks, locks, results, status, turns
from games.play.broadcast import broadcast_change, broadcast_to_group

MAX_INVITATIONS = 20


def create(
    host: User,
    kind: str,
    size: int,
    house_rules: HouseRules,
    *,
    bots: Sequence[str] = (),
    invited: Sequence[User] = (),
    group: Group | None = None,
    **settings: object,
) -> Game:
    """A table with its host and any bots seated. It starts at once if they fill it."""
    seating.check_room_for_another(host)
    settings["talk"] = not settings.get("listed")
    with locks.writing():
        if group and not seating.is_member(host, group.pk):
            raise LobbyError(_("You are no longer in this group."))
        settings["group"] = group
        game = Game.objects.create(
            host=host, kind=kind, size=size, rules=catalog.house_rules(kind, house_rules), **settings
        )
        seats = [handicaps.new_seat(game, host)]
        seats[0].position = 0
        seats += (Seat(game=game, position=place, bot=level) for place, level in enumerate(bots, 1))
        Seat.objects.bulk_create(seats)
        for user in invited:
            user.refresh_from_db()  # Raises if they have deleted their account since they were looked up.
            seating.send_invitation(game, host, user.pk)
        seating.seat_household(game, seats, host)
        broadcast_change(game, (user.pk for user in invited))
    if invited:
        _deal_if_ready(game)
    else:
        _deal_if_full(game)
    return game


def last_choices(user: User, kind: str, *, over_days: bool) -> Game | None:
    """The latest such table that `user` set up."""
    # SQLite uses the index for IN, but not for the bare column that Django writes for `=`.
    return user.hosted_games.filter(kind=kind, over_days__in=[over_days]).order_by("-id").first()


def join(game: Game, user: User) -> None:
    seating.sit(game, user)
    _deal_if_ready(game)


def seat_family(game: Game, user: User, member_id: int) -> None:
    """Seat one of `user`'s household, who needs no invitation."""
    for member in household.members(user):
        if member.pk == member_id:
            if game.host_id == user.pk:  # A host may take back their own removal.
                with seating.waiting(game):
                    game.invitations.filter(user=member).delete()
            join(game, member)


def add_bot(game: Game, level: str) -> None:
    with seating.waiting(game) as seats:
        seating.add_seat(game, seats, Seat(bot=level))
    _deal_if_ready(game)


def invite(game: Game, sender: User, user: User) -> None:
    with seating.waiting(game) as seats:
        user.refresh_from_db()  # Raises if they have deleted their account since they were looked up.
        if any(seat.user_id == user.pk for seat in seats):
            raise LobbyError(_("%(name)s is already at this table.") % {"name": user.name})
        standing = dict(game.invitations.values_list("user", "status"))
        if standing.get(user.pk) == Invitation.Status.REMOVED and sender.pk != game.host_id:
            raise LobbyError(_("Only the host can invite %(name)s back.") % {"name": user.name})
        if user.pk not in standing and len(standing) >= MAX_INVITATIONS:
            raise LobbyError(_("A table can have at most %(most)d invitations.") % {"most": MAX_INVITATIONS})
        if standing.get(user.pk) != Invitation.Status.OPEN:
            seating.send_invitation(game, sender, user.pk)
        broadcast_change(game, [user.pk])


def decline(game: Game, user: User) -> None:
    with seating.waiting(game):
        game.invitations.filter(user=user, status=Invitation.Status.OPEN).update(
            status=Invitation.Status.DECLINED
        )


def block(user: User, sender: User) -> None:
    """Turn down `sender`'s invitations, present and future. To the sender they look declined."""
    with locks.writing():
        sender.refresh_from_db()  # Raises if they have deleted their account since they were looked up.
        user.blocks.get_or_create(sender=sender)
    for game in Game.objects.filter(invitations__user=user, invitations__sender=sender):
        with suppress(LobbyError):  # The table has just started, or been cancelled.
            decline(game, user)


def leave(game: Game, user: User) -> None:
    """The next person becomes the host, and a table with no person left is cancelled."""
    with seating.waiting(game) as seats:
        game.seats.filter(user=user).delete()
        staying = [seat.user_id for seat in seats if seat.user_id not in {None, user.pk}]
        if not staying:
            status.cancel(game)
        elif game.host_id == user.pk:
            game.host_id = staying[0]
            game.save(update_fields=["host"])


def remove(game: Game, seat_id: int) -> None:
    with seating.waiting(game) as seats:
        for seat in seats:
            if seat.pk == seat_id and seat.user_id != game.host_id:
                seat.delete()
                if seat.user_id:
                    game.invitations.create(user_id=seat.user_id, status=Invitation.Status.REMOVED)


def set_handicap(game: Game, seat_id: int, milliseconds: int) -> None:
    with seating.waiting(game):
        game.seats.filter(pk=seat_id).update(handicap=milliseconds, handicap_name="")


def name_handicap(game: Game, seat: Seat, name: Handicap, *, remember: bool) -> None:
    """At a finished game it is for the rematch, and the milliseconds that were played with stay."""
    with locks.writing():
        if game.status != Game.Status.FINISHED:
            with seating.waiting(game):
                game.seats.filter(pk=seat.pk).update(handicap=0, handicap_name=name)
        else:
            again = Game.objects.select_for_update().get(pk=game.pk).rematch
            game.seats.filter(pk=seat.pk).update(handicap_name=name)
            if again and again.live and (next_seat := again.seats.filter(user=seat.user_id).first()):
                with suppress(LobbyError), seating.waiting(again):  # It may have started.
                    again.seats.filter(pk=next_seat.pk).update(handicap=0, handicap_name=name)
        if remember:
            User.objects.filter(seats=seat).update(handicap=name)


def change_link(game: Game) -> None:
    with seating.waiting(game):
        game.invite_code = new_code()
        game.save(update_fields=["invite_code"])


def unlist(game: Game) -> None:
    """Talk stays off, because strangers may have sat down already."""
    with seating.waiting(game):
        game.listed = False
        game.save(update_fields=["listed"])


def cancel(game: Game) -> None:
    with seating.waiting(game):
        status.cancel(game)


def start(game: Game) -> None:
    """Start with those present."""
    _deal(game, game.load_seats())


def rematch(game: Game, user: User, like: Game | None = None) -> Game:
    """Sit `user` at the rematch of a finished game. The first to ask sets it up and invites the others.

    With `like`, the same people play a game of that one's kind and rules instead.
    """
    with locks.writing():
        game = Game.objects.select_for_update().get(pk=game.pk)
        if game.status != Game.Status.FINISHED:
            raise LobbyError(_("Finish this game first."))
        again = game.rematch
        if again is None or not _will_do(again, like):
            again = _set_up_rematch(game, user, like or game)
        seating.sit(again, user)
    _deal_if_ready(again)
    return again


def _will_do(again: Game, like: Game | None) -> bool:
    if like:
        return again.status == Game.Status.WAITING and again.kind == like.kind
    return again.status != Game.Status.CANCELLED


def _set_up_rematch(game: Game, host: User, like: Game) -> Game:
    if game.size > (most := catalog.GAMES[like.kind].rules.most_seats(like.house_rules)):
        raise LobbyError(_("This game seats at most %(most)d, you included.") % {"most": most})
    seats = list(game.seats.all())
    game.rematch = again = Game.objects.create(
        host=host,
        size=game.size,
        talk=game.talk,
        group_id=game.group_id if seating.is_member(host, game.group_id) else None,
        **{name: getattr(like, name) for name in Game.SETTINGS},
    )
    game.changed_at = timezone.now()
    game.save(update_fields=["rematch", "changed_at"])
    for seat in seats:
        if seat.bot:
            again.seats.create(position=seat.position, bot=seat.bot, handicap=seat.handicap * again.live)
        elif seat.user_id and seat.user_id != host.pk:
            seating.send_invitation(again, host, seat.user_id)
    broadcast_change(game, (seat.user_id for seat in seats))
    return again


def _deal_if_ready(game: Game) -> None:
    # A new live table waits to be started, so that handicaps can be set for everyone.
    if not game.live or Game.objects.filter(rematch=game).exists():
        _deal_if_full(game)


def _deal_if_full(game: Game) -> None:
    """If the server dies before this, the full table is left with its button to start."""
    if game.status == Game.Status.WAITING and len(seats := game.load_seats()) == game.size:
        with suppress(LobbyError):  # Somebody has just left, or dealt.
            _deal(game, seats)


def _deal(game: Game, expected: list[Seat]) -> None:
    """Bots that play first do their thinking before the table is locked."""
    if len(expected) < catalog.GAMES[game.kind].rules.SEATS.start:
        raise LobbyError(_("You need somebody to play against. Invite someone, or add a bot."))
    opening = turns.plan_deal(game, expected)
    with seating.waiting(game) as seats:
        if seats != expected:
            raise LobbyError(_("Somebody has just sat down or left, so the game has not started."))
        _start(game, seats)
        turns.commit(game, seats, opening)
        broadcast_to_group(game.group_id)


def _start(game: Game, seats: list[Seat]) -> None:
    for position, (seat, handicap) in enumerate(handicaps.added(seats).items()):
        if (seat.position, seat.handicap) != (position, handicap):
            seat.position, seat.handicap = position, handicap
            seat.save(update_fields=["position", "handicap"])
    game.size, game.started_at = len(seats), timezone.now()
    company = clocks.has_several_people(seats)
    game.hints = not game.live and (game.hints or not company)
    game.over_days = game.over_days and company
    game.turn_days = game.turn_days if company and not game.live else 0
    game.rated = results.is_rated(game, seats)
    game.save(update_fields=["size", "started_at", "hints", "rated", "over_days", "turn_days"])
    if company:
        Notice.objects.post(Notice.Kind.STARTED, game, (seat.user_id for seat in seats))
    status.start(game)
