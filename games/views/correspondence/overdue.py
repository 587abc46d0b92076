"""What the players at a table can do about time."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.correspondence import deadlines, reach
from games.forms.correspondence import RetireForm
from games.forms.play import VersionForm
from games.views.access import PlayerRequest, SeatContext, seat_required, turn_based_only
from games.views.play import turn_table

type Choice = Callable[..., str]  # takes the SeatContext and its form's fields, and says what it did


def _choice(form_class: type[forms.Form]) -> Callable[[Choice], Callable[..., HttpResponse]]:
    """A button in the table's form. It answers with the table, which says what came of it."""

    def decorate(choose: Choice) -> Callable[..., HttpResponse]:
        @require_POST
        @seat_required
        @turn_based_only
        @wraps(choose)
        def view(request: PlayerRequest, ctx: SeatContext) -> HttpResponse:
            form = form_class(request.POST)
            said: dict[str, Any]
            try:
                if not form.is_valid():
                    raise deadlines.DeadlineError(
                        _("That request could not be read, so nothing was changed.")
                    )
                said = {"hint": choose(ctx, **form.cleaned_data)}
            except deadlines.DeadlineError as error:
                said = {"refusal": str(error)}
            if not request.htmx:
                messages.add_message(
                    request, messages.INFO if "hint" in said else messages.ERROR, *said.values()
                )
                return redirect(ctx.game)
            ctx.game.refresh_from_db()
            seats = ctx.game.load_seats()
            refreshed = SeatContext(ctx.game, seats, seats[ctx.me.position])
            return turn_table.page(request, refreshed, shown=form.cleaned_data.get("version"), **said)

        return view

    return decorate


@_choice(VersionForm)
def remind(ctx: SeatContext, version: int) -> str:
    late = deadlines.remind(ctx.game, ctx.me, version)
    if late.user and reach.reachable(late.user):
        return _("You have nudged %(name)s.") % {"name": late.name}
    return _("%(name)s gets no messages, and will see your nudge on their next visit.") % {"name": late.name}


@_choice(VersionForm)
def more_time(ctx: SeatContext, version: int) -> str:
    return _("%(name)s has more time.") % {"name": deadlines.give_time(ctx.game, ctx.me, version).name}


@_choice(VersionForm)
def cover(ctx: SeatContext, version: int) -> str:
    return _("A bot played for %(name)s.") % {"name": deadlines.let_bot_play(ctx.game, ctx.me, version).name}


@_choice(RetireForm)
def retire(ctx: SeatContext, version: int, seat: int) -> str:
    deadlines.retire(ctx.game, ctx.me, version, seat)
    return _("%(name)s’s seat is retired.") % {"name": ctx.seats[seat].name}


@require_POST
@seat_required
def reopen(request: PlayerRequest, ctx: SeatContext) -> HttpResponse:
    if not ctx.me.resigned:
        deadlines.reopen(ctx.game, ctx.me)
    return redirect(ctx.game)
