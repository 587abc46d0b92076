"""Players that are programs. A bot gets its seat's view and the round's public log, and nothing else."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, TypeAlias

from games.bots import crazy_eights, rummy, sharp_eights, sharp_rummy
from games.bots.advice import Advice
from games.rules.actions import Action
from games.rules.table import Move
from games.rules.view import View

LEVELS = ("easy", "steady", "sharp")
STAND_IN = "steady"  # plays on for a seat that has resigned or is late

# The log is redacted as it is read, so it can be read only once.
Bot: TypeAlias = Callable[[View[Any], Iterable[Move], Random], Action]
Adviser: TypeAlias = Callable[[View[Any], Iterable[Move]], Advice]

ADVISERS: Mapping[str, Adviser] = {"rummy": sharp_rummy.advise, "crazy_eights": sharp_eights.advise}


def _heeding(adviser: Adviser) -> Bot:
    return lambda view, log, luck: adviser(view, log).action


TURN_BOTS: Mapping[str, Mapping[str, Bot]] = {
    kind: {"easy": simple.easy, "steady": simple.steady, "sharp": _heeding(ADVISERS[kind])}
    for kind, simple in (("rummy", rummy), ("crazy_eights", crazy_eights))
}
