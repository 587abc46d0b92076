"""What a game's `bots`, `judge` and `text` provide. `games.engine.interface` describes its `rules`."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from games.engine.actions import Action
from games.engine.cards import Card, Cards
from games.engine.table import HouseRules, Move, Table
from games.engine.view import View

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

type Text = StrOrPromise


class Advice(NamedTuple):
    """What the sharp bot would do, and a code for why, which a hint puts into words."""

    action: Action
    reason: str


class GameBots(Protocol):
    """A bot gets its seat's view and the round's public log, and nothing else. It can read the log once."""

    def easy(self, view: View[Any], log: Iterable[Move], rng: Random) -> Action: ...

    def steady(self, view: View[Any], log: Iterable[Move], rng: Random) -> Action: ...

    def advise(self, view: View[Any], log: Iterable[Move]) -> Advice:
        """The sharp bot's move, which is also the hint."""


class Decision(NamedTuple):
    """One choice, as its player saw it. It may take several actions, such as laying and then discarding."""

    first: View[Any]  # before its first action
    last: View[Any]  # before the action that settled it
    action: Action  # that action
    log: Sequence[Move]  # the round up to `last`, redacted


class Verdict(NamedTuple):
    """A mistake has `better` actions, and a good move has only a reason. Most moves have neither."""

    reason: str = ""  # a key of the game's MISTAKES or PRAISE
    weight: float = 0  # roughly, the share of a round that was lost or gained
    better: tuple[Action, ...] = ()
    card: Card | None = None  # the one that the reason is about
    from_first: bool = False  # whether it is about the decision's first view, and not its last


class GameJudge(Protocol):
    """What a turn-based game provides if its games are to be reviewed."""

    @property
    def SETTLING(self) -> tuple[type[Action], ...]:
        """The actions that end a decision. So does any that ends a round."""

    @property
    def WEIGHTS(self) -> Sequence[float]:
        """What each of `prospects` adds to the log-odds of winning a round."""

    def judge(self, decision: Decision) -> Verdict | None:
        """None if there was no choice."""

    def prospects(self, table: Table[Any], seat: int) -> Sequence[float]:
        """Measures of how a seat stands as a turn begins, with every hand open."""

    def is_useful(self, table: Table[Any], seat: int, card: Card) -> bool:
        """Whether `card` would be a lucky one to draw."""


class HouseRule(NamedTuple):
    label: Text
    help: Text = ""
    values: Mapping[Any, Text] = {}  # in rising order; a rule that is simply on or off needs none
    prominent: bool = False  # in plain sight on the new-table form
    limits_seats: bool = False  # the one to change when there are not enough cards


class Length(NamedTuple):
    minutes: float  # at one sitting
    visits: float = 0  # that each player makes to a game over days


class RuleSet(NamedTuple):
    """House rules that go by one name. Those that only the other sets mention take their defaults."""

    label: Text
    help: Text
    rules: HouseRules


class GameText(Protocol):
    @property
    def TITLE(self) -> Text: ...

    @property
    def MARK(self) -> str:
        """Up to three ranks that stand for the game in a list."""

    @property
    def BLURB(self) -> Text: ...

    @property
    def HOUSE_RULES(self) -> Mapping[str, HouseRule]: ...

    @property
    def RULE_SETS(self) -> Mapping[str, RuleSet]: ...

    @property
    def REFUSALS(self) -> Mapping[str, Text]: ...

    def length(self, rules: HouseRules, seats: int) -> Length:
        """About how long a game takes."""

    def describe(self, move: Move, names: Sequence[str]) -> list[str]:
        """Sentences for one of the game's own moves, which is already redacted for the reader."""


class TurnText(GameText, Protocol):
    """What a turn-based game's text provides as well."""

    @property
    def HINT_REASONS(self) -> Mapping[str, Text]: ...

    def instruction(self, action: Action) -> str:
        """The first sentence of a hint, such as to draw from the stock."""


class Mistake(NamedTuple):
    habit: Text  # its name on a profile
    why: Text  # one sentence, which may name the verdict's %(card)s


class ReviewText(TurnText, Protocol):
    """What the text of a game with a judge provides as well."""

    @property
    def MISTAKES(self) -> Mapping[str, Mistake]: ...

    @property
    def PRAISE(self) -> Mapping[str, Text]: ...

    def picture(self, action: Action, card: Card | None) -> Cards:
        """The cards to draw beside an action. `card` is the verdict's."""
