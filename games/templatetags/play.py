"""Tags for the drawing of a turn-based table."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape
from itertools import chain
from math import ceil
from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.catalog.shared import card_names
from games.forms.play import accepts
from games.models import Game, Seat, names_at
from games.play import stopping
from games.templatetags.cards import card, colour_of
from games.views.play.board import Step
from games.views.play.pictures import pictured

# On a phone, each card of a hand is a whole target wide.
MOST_IN_ONE_ROW = 6
MOST_ACROSS = 7
ACROSS = {7: 4, 8: 4, 9: 5, 10: 6, 11: 6}  # The usual deals keep their rows when a card is drawn.
MOST_FANNED = 11

register = template.Library()
register.filter(card_names.card_name)
register.filter(card_names.suit_name)
register.filter(pictured)


@register.simple_tag
@lru_cache(maxsize=4096)
def cached_url(name: str, *args: object) -> str:
    """Like the `url` tag, for what is drawn with every move."""
    return reverse(name, args=args)


@register.simple_tag
def stop_offer(game: Game, seats: Sequence[Seat], me: Seat) -> dict[str, Any] | None:
    """Who would like to stop and keep the score. Nothing if this player has no say."""
    if not stopping.may_stop(game, seats, me):
        return None
    names = [name for seat, name in zip(seats, names_at(seats), strict=True) if seat.wants_to_stop]
    return {"by": names, "score": stopping.score_line(game)}


@register.simple_tag(takes_context=True)
def target(context: Context, action: str, argument: object = None) -> SafeString:
    """The attributes of a button that makes a move. `data-accepts` lets the page make it glow in time."""
    if not context.get("playing"):
        return SafeString("disabled")
    value = action if argument is None else f"{action}:{argument}"
    accepted = context["targets"].get(value)
    if accepted is None:
        return _attributes(value)
    return _attributes(value, ",".join(accepted), _marks(context, value))


def _marks(context: Context, button: str) -> str:
    if not accepts(context["targets"][button], context.get("selected") or ()):
        return ""
    return " data-legal" + " data-advised" * f"{context.get('advised')}:".startswith(f"{button}:")


@lru_cache(maxsize=1024)
def _attributes(button: str, accepted: str | None = None, marks: str = "") -> SafeString:
    if accepted is None:
        return format_html('name="action" value="{}"', button)
    return format_html('name="action" value="{}" data-accepts="{}"{}', button, accepted, marks)


@register.filter
def shape(hand: Sequence[str]) -> str:
    """The classes that lay a hand out: in rows on a phone, and otherwise in a fan if it is short."""
    rows = 1 if len(hand) <= MOST_IN_ONE_ROW else max(2, ceil(len(hand) / MOST_ACROSS))
    across = ACROSS.get(len(hand), MOST_IN_ONE_ROW if rows == 1 else MOST_ACROSS)
    return f"rows-{min(rows, 3)} across-{across}" + " fanned" * (len(hand) <= MOST_FANNED)


@register.simple_tag(takes_context=True)
def hand_cards(context: Context) -> SafeString:
    """The viewer's cards. While they are playing, each is a checkbox that lifts it."""
    accepted = (context.get("targets") or {}).values()
    playable = set(" ".join(chain.from_iterable(accepted)).split())
    drawn, selected = context.get("drawn") or (), context.get("selected") or ()
    playing, language = bool(context.get("playing")), get_language()
    labels = (
        _hand_card(
            code,
            "drawn" * (code in drawn) + " playable" * (code in playable),
            playing,
            code in selected,
            language,
        )
        for code in context["hand"]
    )
    return SafeString("".join(labels))


@lru_cache(maxsize=4096)
def _hand_card(code: str, marks: str, playing: bool, lifted: bool, language: str) -> str:
    """`language` only keys the cache."""
    box = format_html(
        '<input type="checkbox" id="card-{0}" name="cards" value="{0}"{1}>', code, " checked" * lifted
    )
    inside = box * playing + card(code) + "<i></i>" * ("drawn" in marks)
    return format_html('<label data-card="{}" class="{}">{}</label>', code, marks, SafeString(inside))


@register.simple_tag
def moving_cards(named_faces: Iterable[tuple[str, str]]) -> SafeString:
    """Cards on the table, each under the name by which a move's animation finds it."""
    language = get_language()
    return SafeString("".join(_moving_card(code, face, language) for code, face in named_faces))


@lru_cache(maxsize=1024)
def _moving_card(code: str, face: str, language: str, covered: bool = False) -> str:
    """`language` only keys the cache."""
    hidden = SafeString(' aria-hidden="true"' * covered)
    return format_html('<span data-card="{}"{}>{}</span>', code, hidden, card(face))


@register.filter
def heaped(codes: Sequence[str]) -> SafeString:
    """The top of a pile. A screen reader hears only the uppermost card."""
    language = get_language()
    return SafeString("".join(_moving_card(code, code, language, code != codes[-1]) for code in codes))


@register.simple_tag
def news_items(steps: Iterable[Step], seats: Sequence[Seat], names: Sequence[str]) -> SafeString:
    items = (
        f'<li class="{colour_of(seats, step.seat)}">{pictured(step.sentences, names)}</li>' for step in steps
    )
    return SafeString("".join(items))


@register.simple_tag
def move_links(
    steps: Iterable[Step],
    seats: Sequence[Seat],
    address: str = "",
    open_hands: bool = False,
    marks: Mapping[int, tuple[int, str]] | None = None,
) -> SafeString:
    """A list item for each move, linked into the replay. A template's loop is slow over a thousand."""
    start, end = f"{escape(address)}?move=", "&amp;hands=open" * open_hands
    badges = {
        number: format_html('<span class="badge mark{}">{}</span>', "" if ordinal else " best", name)
        for number, (ordinal, name) in (marks or {}).items()
    }
    colours = {seat: colour_of(seats, seat) for seat in (None, *range(len(seats)))}
    items = (
        f'<li class="{colours.get(step.seat, "")}">'
        f'<a href="{start}{step.number}{end}">{escape(" ".join(step.sentences))}</a>'
        f"{badges.get(step.number, '')}</li>"
        for step in steps
    )
    return SafeString("".join(items))


@register.filter
def has(targets: dict[str, list[str]], action: str) -> bool:
    """Whether some move of this type is legal."""
    return any(button.partition(":")[0] == action for button in targets)
