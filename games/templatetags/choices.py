"""Where lifted cards could be laid in several ways, a button for each shows what they would stand for.

Two jokers can allow seventy ways. So the server lists them all, but draws only those that are needed at
once, and `choices.js` draws the rest as cards are lifted.
"""

from collections.abc import Sequence
from functools import cache

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games import catalog
from games.catalog.shared.card_names import standing_for
from games.engine.cards import PACK, is_joker
from games.forms.play import accepts, faces_of
from games.models import Game
from games.templatetags.cards import card, cards

GROUP = '<span class="choices{}" role="group" aria-label="{}" data-ways="{}">{}</span>'
BUTTON = (
    '<button type="submit" id="{0}" class="{1}" data-key="{2}" data-lands="meld:{3}" '
    'name="action" value="{0}" data-accepts="{4}"{5}>{6}</button>'
)

register = template.Library()


@register.simple_tag(takes_context=True)
def choices(context: Context, patterns: Sequence[str], target: str, key: str, lands: int) -> SafeString:
    """Goes just before the button `target`, which accepts `patterns`."""
    ways = [pattern for pattern in patterns if not pattern.endswith("/0")]
    if len(ways) < 2:
        return SafeString("")
    lifted = context.get("selected")
    legal = [way for way in ways if accepts([way], lifted)] if lifted else []
    # Without scripts, a run's two ends are always on show. A page that asks for fragments has scripts.
    ends = [] if context["request"].htmx else [way for way in ways if len(faces_of(way)) == 1]

    def button(way: str) -> str:
        faces = faces_of(way)
        value = f"{target}:{'-'.join(faces)}"
        marks = " data-legal" * (way in legal) + " data-advised" * (value == context.get("advised"))
        # A single card that needs choosing can only be the joker.
        picture = cards(faces if len(faces) > 1 else [standing_for(faces[0])])
        return format_html(BUTTON, value, "end" * (way in ends), key, lands, way, marks, picture)

    needed = [way for group in (legal, ends) if len(group) > 1 for way in group]
    drawn = SafeString("".join(button(way) for way in ways if way in needed))
    label = gettext("Where does the joker go?")
    return format_html(GROUP, " open" * (len(legal) > 1), label, ",".join(ways), drawn)


@register.simple_tag
def face_pictures(game: Game) -> SafeString:
    """What `choices.js` draws with. A pack without jokers needs none."""
    pack = catalog.GAMES[game.kind].rules.pack(game.house_rules)
    return _face_pictures(get_language()) if any(map(is_joker, pack)) else SafeString("")


@cache
def _face_pictures(language: str) -> SafeString:
    """`language` only keys the cache."""
    faces = ((face, card(face)) for face in (*PACK, *map(standing_for, PACK)))
    return format_html('<template id="faces">{}</template>', format_html_join("", '<i id="{}">{}</i>', faces))
