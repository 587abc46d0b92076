"""Players that are programs. A bot gets its seat's view and the round's public log, and nothing else."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, TypeAlias

from games.bots import crazy_eights, rummy
from games.rules.actions import Action
from games.rules.table import Move
from games.rules.view import View

LEVELS = ("easy", "steady", "sharp")
STAND_IN = "steady"  # plays on for a seat that has resigned or is late

Bot: TypeAlias = Callable[[View[Any], Sequence[Move], Random], Action]
TURN_BOTS: Mapping[str, Mapping[str, Bot]] = {
    "rummy": {"easy": rummy.easy, "steady": rummy.steady, "sharp": rummy.steady},
    "crazy_eights": {"easy": crazy_eights.easy, "steady": crazy_eights.steady, "sharp": crazy_eights.steady},
}
