from collections.abc import Sequence
from typing import Any, NamedTuple

from django import template

from games.catalog.rummy import state
from games.catalog.rummy.finding import Holding
from games.catalog.rummy.melds import arranged, is_set, worth
from games.catalog.rummy.text import shown
from games.engine.cards import Card, Cards
from games.engine.view import View

MAX_SUGGESTIONS = 4

register = template.Library()


class LaidMeld(NamedTuple):
    number: int
    target: str  # the button that adds to it
    cards: tuple[tuple[Card, Card], ...]  # each one's name, and what to draw for it
    additions: Sequence[str]  # what it would accept, if a joker's end might need choosing
    can_swap: bool


class Suggestion(NamedTuple):
    cards: Cards
    worth: int


class Opening(NamedTuple):
    down: int
    needed: int
    short: bool


@register.simple_tag(takes_context=True)
def laid_melds(context: template.Context) -> list[LaidMeld]:
    view, targets = context["view"], context.get("targets") or {}
    reading, melds = state.reading(view), []
    for index, meld in enumerate(state.melds(view)):
        cards, target = arranged(meld, reading), f"lay_off:{index}"
        additions = targets.get(target, ()) if view.rules["jokers"] and not is_set(meld) else ()
        drawn = tuple(zip(cards, shown(cards, reading), strict=True))
        melds.append(LaidMeld(index, target, drawn, additions, f"swap:{index}" in targets))
    return melds


@register.filter
def runs(patterns: Sequence[str]) -> list[str]:
    """Those whose first two faces differ in rank. A joker in a set needs no choosing."""
    return [pattern for pattern in patterns if not is_set(pattern.split()[:2])]


@register.filter
def possible_melds(view: View[Any]) -> list[Suggestion]:
    """The longest melds in the viewer's hand, whoever's turn it is. Those with fewer jokers come first."""
    holding = Holding(() if view.seat is None else view.hand(view.seat), ace_high=view.rules["ace_high"])
    found: dict[frozenset[Card], Suggestion] = {}  # by their natural cards
    for meld in sorted(holding.melds(), key=lambda meld: (holding.lacks(meld), -len(meld), -worth(meld))):
        naturals = frozenset(holding.naturals.keys() & meld)
        if not any(naturals <= other for other in found):
            found[naturals] = Suggestion(holding.cards_for(meld), worth(meld))
        if len(found) == MAX_SUGGESTIONS:
            break
    return list(found.values())


@register.filter
def opening(view: View[Any]) -> Opening | None:
    """How far the viewer is with opening, up to the end of the turn in which they do it."""
    needed, seat = view.rules["opening"], view.seat
    if not needed or seat is None or state.opened_earlier(view, seat):
        return None
    down = state.worth_down(view, seat)
    return Opening(down, needed, down < needed)
