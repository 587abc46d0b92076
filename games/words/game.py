from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from django.utils.functional import Promise

from games.rules.table import HouseRules, Move


Text: TypeAlias = str | Promise


class HouseRule(NamedTuple):
    label: Text
    help: Text = ""
    values: Mapping[Any, Text] = {}  # a rule that is simply on or off needs none
    prominent: bool = False  # in plain sight on the new-table form


class GameWords(Protocol):
    """What each game's module provides."""

    @property
    def TITLE(self) -> Text: ...  # noqa: N802

    @property
    def BLURB(self) -> Text: ...  # noqa: N802

    @property
    def HOUSE_RULES(self) -> Mapping[str, HouseRule]: ...  # noqa: N802

    @property
    def REFUSALS(self) -> Mapping[str, Text]: ...  # noqa: N802

    def length(self, rules: HouseRules, seats: int) -> str:
        """About how long a game takes."""

    def describe(self, move: Move, names: Sequence[str]) -> list[str]:
        """Sentences for one of the game's own moves, which is already redacted for the reader."""
