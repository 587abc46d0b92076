"""A turn-based table as its player sees it, whole or as the fragment."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from games.engine.actions import Deal
from games.engine.table import Table
from games.engine.view import redact_log, view
from games.forms.play import targets
from games.history.timeline import numbers_of
from games.models import Game, Seat, names_at
from games.play import store, turns
from games.views.access import PlayerRequest, SeatContext
from games.views.play import board, news, passing
from games.views.play.pictures import pictured

# A template is slow to find that a variable is missing.
USUALLY_ABSENT = dict.fromkeys(
    ("curtain", "holding", "passing", "practising", "refusal", "hint", "result", "summary")
)


def page(
    request: PlayerRequest,
    ctx: SeatContext,
    table: Table[Any] | None = None,
    *,
    shown: int | None = None,
    showing: int | None = None,
    held: str | None = None,
    **extra: Any,
) -> HttpResponse:
    """`shown` is the version that the open page has, and `showing` the round that it is looking at.

    `held` stands in for the request's own token, where the device is passed round.
    """
    game, seats, me = ctx
    table = table or store.load(game)
    if among := passing.takers(request, ctx):
        held = passing.sent_token(request, game) if held is None else held
        summary = table.rounds_ended > me.summary_seen
        if not passing.may_see(ctx, among, held, summary=summary):
            return passing.curtain(request, ctx, among)
        extra |= {"passing": True, "holding": passing.token(ctx, summary=summary)}
    else:
        extra["could_pass"] = bool(passing.household_seats(request, ctx))
    # A page stays on its round, except to bring its player to a move of their own.
    called_back = table.to_move == me.position and ("refusal" in extra or shown not in {None, game.version})
    on_show = table if called_back or table.over else _showing(table, showing)
    seen = view(on_show, me.position, open_hands=game.status == Game.Status.FINISHED)
    if showing not in {None, seen.round}:
        extra.pop("selected", None)  # They were lifted from another hand.
    context = {**ctx._asdict(), **board.board(seen, seats), "round_in_play": table.round, **extra}

    first = news.first_move_needed(ctx, table, shown)
    moves = redact_log(store.log(game, start=first), me.position)
    steps = list(board.steps(game.kind, moves, first, context["names"], _reader(ctx, among)))

    upto, number = game.version, seen.round
    if table.over:
        context["summary"] = board.outcome(seen, context["chairs"])
    elif (summaries_due := table.rounds_ended - me.summary_seen) > 0:
        # A summary hides the next round, whose moves stay unseen until it is put away.
        upto = [step.number for step in steps if step.ends_round][-summaries_due]
        context["summary"] = board.summary(moves[upto - first], context["chairs"], me.summary_seen + 1)
        number = context["summary"]["round"]
    told = [step for step in steps if step.number <= upto]
    here = board.of_round(told, number)
    if "summary" not in context and game.status == Game.Status.PLAYING and not me.resigned:
        context |= {
            "playing": True,
            "targets": targets(seen) if on_show is table else {},
            "drawn": news.just_drawn(here, me.position),
        }
    context |= {
        **news.news(ctx, here),
        "has_finished_one": lambda: request.user.careers.filter(kind=game.kind).exists(),  # the page asks
        "showing": number,
        "unseen": upto if upto > me.seen else None,
        "to_play": _to_play(
            (step for step in told if shown is not None and step.number > shown), context["names"]
        ),
    }
    template = "games/play/turns.html#table" if request.htmx else "games/play/turns.html"
    return render(request, template, USUALLY_ABSENT | context)


def recap(request: PlayerRequest, ctx: SeatContext, version: int, showing: int | None) -> HttpResponse:
    """A round as it stood at `version`, with its moves since. One at a time, it leads to the next."""
    game, seats, me = ctx
    log = store.log(game)
    deals = numbers_of(Deal, log)
    side_by_side = game.house_rules.get("side_by_side", 1) > 1
    number = showing if side_by_side and showing and showing <= len(deals) else 1
    version = min(max(version, deals[number - 1]), game.version)
    then = _showing(turns.table_at(game, seats, log[:version]), number)
    next_deal = None if side_by_side else next((deal for deal in deals if deal > version), None)
    later = redact_log(log[version : next_deal and next_deal - 1], me.position)
    names = names_at(seats)
    steps = board.of_round(
        board.steps(game.kind, later, version + 1, names, _reader(ctx, passing.takers(request, ctx))),
        then.round,
    )
    context = {
        **ctx._asdict(),
        **board.board(view(then, me.position), seats),
        "to_play": _to_play(steps, names),
        "next_deal": next_deal,
    }
    return render(request, "games/play/turns.html#recap", context)


def _reader(ctx: SeatContext, among: Sequence[Seat]) -> int | None:
    """Nobody is "you" on a device that is passed round, or once a bot plays their cards."""
    return None if among or ctx.me.resigned else ctx.me.position


def _to_play(steps: Iterable[board.Step], names: Sequence[str]) -> list[dict[str, Any]]:
    return [step._asdict() | {"headline": pictured(step.sentences[:1], names)} for step in steps]


def _showing(table: Table[Any], number: int | None) -> Table[Any]:
    return next((table.showing(each.round) for each in table.parked if each.round == number), table)
