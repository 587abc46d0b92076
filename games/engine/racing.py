"""What live games share: face-down stacks, flips in turn, and races that a referee has timed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from games.engine.actions import Action, Refusal, SeatAction
from games.engine.cards import PACK, Cards
from games.engine.draft import Draft
from games.engine.table import DECK, HouseRules, Table, face_up, stack

SEATS = range(2, 9)
HOUSE_RULES = {
    "pace": ("normal", "gentle", "quick"),
    "auto_flip": (False, True),
    "minutes": (0, 5, 10),
}
PACES = {"normal": 900, "gentle": 1600, "quick": 600}  # the least time that a card shows, in milliseconds
PENALTIES = ("give", "pool")  # the first is taken for a caller who does not choose

# Each caller's seat and milliseconds, handicap included, the quickest first.
type Times = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class State:
    flipper: int | None = None  # who flipped last
    erred: tuple[int, ...] = ()  # who has made a mistake on this flip
    owing: tuple[int, ...] = ()  # who has yet to choose a penalty, in seat order
    played: int = 0  # milliseconds at the last flip, kept only under a time limit


@dataclass(frozen=True)
class Flip(SeatAction):
    played: int = 0


@dataclass(frozen=True)
class Race(Action):
    """The right calls that were in by the verdict."""

    times: Times


@dataclass(frozen=True)
class AlsoRan(SeatAction):
    """A right call that came after the verdict. It changes nothing, and completes the photo finish."""

    ms: int


@dataclass(frozen=True)
class Mistake(SeatAction):
    ms: int


@dataclass(frozen=True)
class Pay(SeatAction):
    penalty: str


@dataclass(frozen=True)
class Redeal(Action):
    """Nobody has a card to flip, and the top card has gone unclaimed."""


@dataclass(frozen=True)
class TimeUp(Action):
    played: int


class RaceRules(Protocol):
    """What a live game's module provides besides GameRules."""

    @property
    def TIE_MS(self) -> int: ...  # noqa: N802

    def claimable(self, table: Table[Any]) -> bool:
        """Whether a call would be right."""

    def still_in(self, table: Table[Any]) -> list[int]: ...


def calls_in(recorded: Mapping[str, Any]) -> Sequence[Sequence[int]]:
    """Each seat and its milliseconds, in a stored Race or AlsoRan."""
    return recorded.get("times") or [(recorded["seat"], recorded["ms"])]


def held(table: Table[Any], seat: int) -> int:
    return len(table.piles.get(stack(seat), ())) + len(table.piles.get(face_up(seat), ()))


def goal(house_rules: HouseRules) -> int:
    """A live game is a single round."""
    return 1


def time_limit(table: Table[Any]) -> int:
    """In milliseconds, or 0 for none."""
    return int(table.rules["minutes"]) * 60_000


def pack(house_rules: HouseRules) -> Cards:
    return PACK


def most_seats(house_rules: HouseRules) -> int:
    return SEATS[-1]


def deal(draft: Draft[Any]) -> None:
    table = draft.table
    draft.deal(DECK, [stack(seat) for seat in table.clockwise_from(table.dealer)], len(PACK))


def check(table: Table[Any], action: Action, still_in: Sequence[int], *, claimable: bool) -> None:
    match action:
        case Flip(seat) if seat != table.turn or not held(table, seat):
            raise Refusal("not_your_turn")
        case Race(times):
            callers = [seat for seat, _ in times]
            if not claimable or not callers:
                raise Refusal("nothing_to_win")
            if len(set(callers) & set(still_in)) < len(callers):
                raise Refusal("out")
        case Mistake(seat):
            if seat not in still_in:
                raise Refusal("out")
            if claimable or seat in table.state.erred:
                raise Refusal("no_penalty")
        case TimeUp(played) if not 0 < time_limit(table) <= played:
            raise Refusal("time_left")


def candidates(table: Table[Any], still_in: Sequence[int]) -> Iterator[Action]:
    """One of each kind of call for each seat, with times that stand for any."""
    played = table.state.played + PACES[table.rules["pace"]]
    if table.turn is not None:
        yield Flip(table.turn, played)
    yield TimeUp(played)
    for seat, rival in zip(still_in, [*still_in[1:], *still_in[:1]], strict=True):
        yield Race(((seat, 300), (rival, 400)))
        yield Mistake(seat, 400)


def note_flip(draft: Draft[Any], flip: Flip) -> None:
    draft.note(flipper=flip.seat, erred=(), played=flip.played if time_limit(draft.table) else 0)


def pass_turn(draft: Draft[Any]) -> None:
    """To the first seat with cards on the last flipper's left."""
    table = draft.table
    for seat in table.clockwise_from(last_flipper(table)):
        if held(table, seat):
            if seat != table.turn:
                draft.give_turn(seat)
            return


def last_flipper(table: Table[Any]) -> int:
    """Before the first flip, the dealer stands in."""
    return table.dealer if table.state.flipper is None else int(table.state.flipper)


def is_decided(table: Table[Any], still_in: Sequence[int]) -> bool:
    """One seat is left, or only seats that have resigned."""
    return len(still_in) <= 1 or all(seat in table.resigned for seat in still_in)


def finish(draft: Draft[Any], winners: Sequence[int], reason: str) -> None:
    draft.end_round([seat for seat in winners if seat not in draft.table.resigned], reason=reason)
    draft.end_game()


def finish_by_count(draft: Draft[Any], still_in: Sequence[int], reason: str) -> None:
    most = max(held(draft.table, seat) for seat in still_in)
    finish(draft, [seat for seat in still_in if held(draft.table, seat) == most], reason)
