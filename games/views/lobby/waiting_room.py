"""A table before its deal, and what those at it can do."""

from collections.abc import Callable
from functools import wraps
from io import BytesIO
from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts import household
from accounts.limits import limit
from accounts.links import absolute_url
from accounts.models import Handicap, User
from games import catalog
from games.catalog.shared import narration
from games.forms.lobby import HANDICAPS, BotForm, HandicapForm, InviteForm, MemberForm, SeatForm
from games.groups import contacts
from games.lobby import handicaps
from games.lobby import tables as lobby
from games.models import Game, Invitation, names_at
from games.views.access import PlayerRequest, SeatContext, seat_required
from games.views.lobby.handicaps import rows

FACES_SHOWN = 12

type Step = Callable[[PlayerRequest, SeatContext], HttpResponse | None]


def page(request: PlayerRequest, ctx: SeatContext, invite_form: InviteForm | None = None) -> HttpResponse:
    game = ctx.game
    context = {
        **ctx._asdict(),
        "rows": rows(request.user, ctx),
        "vacancies": range(game.size - len(ctx.seats)),
        "enough": len(ctx.seats) in catalog.GAMES[game.kind].rules.SEATS,
        "hosting": game.host_id == request.user.pk,
        "alone": all(seat.bot for seat in ctx.seats if seat != ctx.me),
        "invitations": game.invitations.exclude(status=Invitation.Status.REMOVED).select_related("user"),
        "family": [] if game.among_strangers else _family_not_seated(ctx, request.user),
        "invite_url": _invite_url(request, ctx),
        "invite_form": invite_form or InviteForm(),
        "contacts": lambda: _contacts(request, ctx),  # Only the whole page asks.
        "levels": narration.BOT_LEVELS,
        "handicaps": HANDICAPS,
        "handicap_names": Handicap.choices,
    }
    return render(request, "games/lobby/room.html#room" if request.htmx else "games/lobby/room.html", context)


@require_safe
@seat_required
@cache_control(private=True, max_age=3600)
def qr_code(request: PlayerRequest, ctx: SeatContext) -> HttpResponse:
    drawing = BytesIO()
    segno.make_qr(_invite_url(request, ctx)).save(drawing, kind="svg", light="white", omitsize=True)
    return HttpResponse(drawing.getvalue(), content_type="image/svg+xml")


def _step(change: Step) -> Callable[..., HttpResponse]:
    """A POST that changes the table and leads back to it, with the reason if it could not."""

    @require_POST
    @seat_required
    @wraps(change)
    def view(request: PlayerRequest, ctx: SeatContext) -> HttpResponse:
        try:
            response = change(request, ctx)
        except lobby.LobbyError as error:
            messages.error(request, str(error))
            response = None
        return response or redirect(ctx.game)

    return view


@_step
def invite(request: PlayerRequest, ctx: SeatContext) -> HttpResponse | None:
    limit(request, "invite")
    form = InviteForm(request.POST)
    if not form.is_valid():
        return page(request, ctx, form) if ctx.game.status == Game.Status.WAITING else None
    lobby.invite(ctx.game, request.user, form.cleaned_data["username"])
    return None


@_step
def seat_family(request: PlayerRequest, ctx: SeatContext) -> None:
    lobby.seat_family(ctx.game, request.user, _cleaned(MemberForm(request.POST))["member"])


@_step
def invite_contact(request: PlayerRequest, ctx: SeatContext) -> None:
    limit(request, "invite")
    chosen = _cleaned(MemberForm(request.POST))["member"]
    known = contacts.of(request.user, ctx.game, locked=household.is_locked(request))
    person = next((each for each in known if each.pk == chosen), None)
    if person is None:
        raise lobby.LobbyError(_("That person can no longer be invited here. Send them the link instead."))
    lobby.invite(ctx.game, request.user, person)


@_step
def add_bot(request: PlayerRequest, ctx: SeatContext) -> None:
    _check_host(ctx)
    lobby.add_bot(ctx.game, _cleaned(BotForm(request.POST))["level"])


@_step
def remove(request: PlayerRequest, ctx: SeatContext) -> None:
    _check_host(ctx)
    lobby.remove(ctx.game, _cleaned(SeatForm(request.POST))["seat"])


@_step
def handicap(request: PlayerRequest, ctx: SeatContext) -> HttpResponse | None:
    form = _cleaned(HandicapForm(request.POST))
    seat, chosen = next((seat for seat in ctx.seats if seat.pk == form["seat"]), None), form["handicap"]
    if not isinstance(chosen, Handicap):
        _check_host(ctx)
        lobby.set_handicap(ctx.game, form["seat"], chosen)
    elif seat and seat.user and handicaps.may_set(request.user, ctx.game, seat):
        lobby.name_handicap(ctx.game, seat, chosen, remember=handicaps.speaks_for(request.user, seat))
    else:
        raise lobby.LobbyError(_("Only that player, their adult or the host can set this handicap."))
    finished = ctx.game.status == Game.Status.FINISHED
    return redirect(f"{ctx.game.get_absolute_url()}?handicaps") if finished else None


@_step
def start(request: PlayerRequest, ctx: SeatContext) -> None:
    if len(ctx.seats) < ctx.game.size:
        _check_host(ctx)
    lobby.start(ctx.game)


@_step
def change_link(request: PlayerRequest, ctx: SeatContext) -> None:
    _check_host(ctx)
    lobby.change_link(ctx.game)
    messages.success(request, _("The table has a new link. The old one no longer works."))


@_step
def unlist(request: PlayerRequest, ctx: SeatContext) -> None:
    _check_host(ctx)
    lobby.unlist(ctx.game)
    messages.success(request, _("The table is no longer in the lobby."))


@_step
def cancel(request: PlayerRequest, ctx: SeatContext) -> HttpResponse:
    _check_host(ctx)
    lobby.cancel(ctx.game)
    return redirect("home")


@_step
def leave(request: PlayerRequest, ctx: SeatContext) -> HttpResponse:
    lobby.leave(ctx.game, request.user)
    return redirect("home")


@_step
def rematch(request: PlayerRequest, ctx: SeatContext) -> HttpResponse:
    limit(request, "create_table")
    return redirect(lobby.rematch(ctx.game, request.user))


def _family_not_seated(ctx: SeatContext, user: User) -> list[User]:
    seated = {seat.user_id for seat in ctx.seats}
    return [member for member in household.members(user) if member.pk not in seated]


def _contacts(request: PlayerRequest, ctx: SeatContext) -> dict[str, Any]:
    """Those who have been asked keep their places, so that a second tap never lands on somebody else."""
    most = None if "everyone" in request.GET else FACES_SHOWN
    people = contacts.of(request.user, ctx.game, locked=household.is_locked(request), most=most and most + 1)
    invited = ctx.game.invitations.filter(status=Invitation.Status.OPEN).values_list("user", flat=True)
    asked = {*invited, *(seat.user_id for seat in ctx.seats)}
    faces = [(each, name, each.pk in asked) for each, name in zip(people, names_at(people), strict=True)]
    return {"faces": faces[:most], "more": len(faces[:most]) < len(faces)}


def _check_host(ctx: SeatContext) -> None:
    if ctx.game.host_id != ctx.me.user_id:
        raise lobby.LobbyError(_("Only the host can do that."))


def _cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise lobby.LobbyError(_("That request could not be read, so nothing was changed."))
    return form.cleaned_data


def _invite_url(request: PlayerRequest, ctx: SeatContext) -> str:
    return absolute_url(request, reverse("join", args=[ctx.game.invite_code]))
