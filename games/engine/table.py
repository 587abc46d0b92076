"""The table that every game is played on, and the one function that changes it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from games.engine.cards import Cards

if TYPE_CHECKING:
    from games.engine.interface import GameRules

DECK = "deck"
STOCK = "stock"
DISCARD = "discard"
CENTRE = "centre"

type HouseRules = Mapping[str, Any]
type Event = Mapping[str, Any]


class Move(NamedTuple):
    """An action and what came of it, as they are stored."""

    action: Mapping[str, Any]
    events: list[Event]

    def marked(self, **keys: Any) -> Move:
        """With more keys in its action, for history alone: the rules never read them."""
        return Move({**self.action, **keys}, self.events)


class Round(NamedTuple):
    """The fields of a Table that belong to one round."""

    round: int
    dealer: int
    turn: int | None
    piles: Mapping[str, Cards]
    state: Any


@dataclass(frozen=True, kw_only=True)
class Table[StateT]:
    """A game as it stands. With rounds side by side it shows one of them, and the others are `parked`."""

    kind: str
    game: GameRules = field(repr=False)  # the module that holds this kind's rules
    rules: HouseRules
    bots: tuple[str | None, ...]  # each seat's bot level, or None for a person
    piles: Mapping[str, Cards]  # bottom card first; an empty pile is left out
    state: StateT  # the game's own frozen record, which holds no secret
    dealer: int
    scores: tuple[int, ...]
    turn: int | None = None  # None between rounds and after the game
    round: int = 0
    resigned: tuple[int, ...] = ()
    shuffles: int = 0
    places: tuple[int, ...] = ()  # each seat's place, from 1, once the game is over
    locked_rounds: int = 0  # how many in a row have gone to nobody

    # Only with rounds side by side.
    parked: tuple[Round, ...] = ()  # by number
    rounds_dealt: int = 0
    mover: int | None = None  # whose turn it is in the game as a whole

    @property
    def seats(self) -> range:
        return range(len(self.bots))

    @property
    def pack(self) -> Cards:
        """Every card that a round is played with."""
        return self.game.pack(self.rules)

    @property
    def over(self) -> bool:
        return bool(self.places)

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place == 1]

    @property
    def side_by_side(self) -> int:
        """How many rounds may be open at once."""
        return int(self.rules.get("side_by_side", 1))

    @property
    def open_rounds(self) -> tuple[Round, ...]:
        """By number, with the one on show unless it has ended."""
        shown = (
            [] if self.turn is None else [Round(self.round, self.dealer, self.turn, self.piles, self.state)]
        )
        return tuple(sorted([*self.parked, *shown], key=lambda each: each.round))

    @property
    def rounds_ended(self) -> int:
        return max(self.round, self.rounds_dealt) - len(self.open_rounds)

    @property
    def to_move(self) -> int | None:
        """Whom the game is waiting for. Side by side, another round on show may be waiting for another."""
        return self.turn if self.mover is None or self.over else self.mover

    def showing(self, number: int) -> Self:
        """The same table with another of its open rounds on show."""
        others = {each.round: each for each in self.open_rounds}
        return copy_as(type(self), self, {**others.pop(number)._asdict(), "parked": tuple(others.values())})

    def pile(self, name: str) -> Cards:
        return self.piles.get(name, ())

    def hand(self, seat: int) -> Cards:
        return self.piles.get(hand(seat), ())

    def left_of(self, seat: int, steps: int = 1) -> int:
        return (seat + steps) % len(self.bots)

    def clockwise_from(self, seat: int) -> list[int]:
        """Every seat, starting on `seat`'s left and ending with `seat` itself."""
        return [*range(seat + 1, len(self.bots)), *range(seat + 1)]


def hand(seat: int) -> str:
    return f"hand:{seat}"


@lru_cache
def stack(seat: int) -> str:
    return f"stack:{seat}"


@lru_cache
def face_up(seat: int) -> str:
    return f"face_up:{seat}"


def meld(number: int) -> str:
    return f"meld:{number}"


def pool(number: int) -> str:
    return f"pool:{number}"


@lru_cache
def pile_kind(name: str) -> str:
    return name.partition(":")[0]


def fold[StateT](table: Table[StateT], events: Iterable[Event]) -> Table[StateT]:  # noqa: C901 (a case an event)
    """The table after `events`. Play and replay both come through here, and it knows no game's rules."""
    piles = dict(table.piles)
    changes: dict[str, Any] = {"piles": piles}
    for event in events:
        match event["type"]:
            case "moved":
                _move(piles, event)
            case "shuffled":
                piles[event["pile"]] = tuple(event["cards"])
                changes["shuffles"] = event["number"] + 1
            case "turn":
                changes["turn"] = event["seat"]
            case "noted":
                state = changes.get("state", table.state)
                changes["state"] = state_from(type(state), vars(state) | frozen(event["state"]))
            case "round_started":
                changes.update(round=event["round"], dealer=event["dealer"])
            case "round_over":
                locked = 0 if event["winners"] else changes.get("locked_rounds", table.locked_rounds) + 1
                changes.update(scores=tuple(event["scores"]), turn=None, locked_rounds=locked)
            case "pack_opened" | "switched":
                table = _change_round(copy_as(type(table), table, changes), event)
                changes = {"piles": (piles := dict(table.piles))}
            case "resigned":
                changes["resigned"] = (*changes.get("resigned", table.resigned), event["seat"])
            case "game_over":
                changes.update(places=tuple(event["places"]), turn=None)
    return copy_as(type(table), table, changes)


def _change_round[StateT](table: Table[StateT], event: Event) -> Table[StateT]:
    """Park the round on show, or drop it if it has ended, and show a fresh pack or a parked round."""
    if event["type"] == "switched":
        return copy_as(type(table), table.showing(event["round"]), {"mover": event["seat"]})
    fresh = {"piles": {DECK: table.pack}, "state": table.game.State(), "turn": None}
    return copy_as(type(table), table, {**fresh, "parked": table.open_rounds, "rounds_dealt": event["round"]})


def copy_as[TableT: Table[Any]](kind: type[TableT], table: Table[Any], changes: Mapping[str, Any]) -> TableT:
    """Several times quicker than `dataclasses.replace`, which sets a frozen record's fields one by one."""
    copy = object.__new__(kind)
    object.__setattr__(copy, "__dict__", {**vars(table), **changes})
    return copy


def state_from(state_class: Any, values: Mapping[str, Any]) -> Any:
    """Stored games outlive the code, so a field that is gone is skipped, and a new one takes its default."""
    known = _field_names(state_class)
    return state_class(**{name: value for name, value in values.items() if name in known})


@lru_cache
def _field_names(state_class: Any) -> frozenset[str]:
    return frozenset(each.name for each in fields(state_class))


def frozen(value: Any) -> Any:
    """`value` as it was before JSON turned its tuples into lists."""
    if isinstance(value, dict):
        return {key: frozen(item) for key, item in value.items()}
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def _move(piles: dict[str, Cards], event: Event) -> None:
    cards, source = tuple(event["cards"]), piles.pop(event["from"], ())
    if source[-len(cards) :] == cards:
        rest = source[: -len(cards)]
    else:
        rest = tuple(card for card in source if card not in cards)
    if len(rest) + len(cards) != len(source):
        raise ValueError(f"{event['from']} does not hold {' '.join(cards)}")
    if rest:
        piles[event["from"]] = rest
    target = piles.get(event["to"], ())
    piles[event["to"]] = cards + target if event.get("under") else target + cards
