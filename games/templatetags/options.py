from collections.abc import Iterable
from html import escape
from typing import Any

from django import template
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def options(groups: Iterable[tuple[str | None, list[dict[str, Any]], int]]) -> SafeString:
    """A select's `optgroups`. A template's loop is slow over six hundred time zones."""
    drawn = []
    for group, members, _ in groups:
        items = "".join(map(_option, members))
        drawn.append(f'<optgroup label="{escape(str(group))}">{items}</optgroup>' if group else items)
    return SafeString("".join(drawn))


def _option(option: dict[str, Any]) -> str:
    value, label = escape(str(option["value"])), escape(str(option["label"]))
    return f'<option value="{value}"{" selected" * option["selected"]}>{label}</option>'
