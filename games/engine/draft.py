"""A move in the making: the verbs that games are written in. Each one emits an event and folds it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import cycle, islice
from typing import Any

from games.engine.cards import Card
from games.engine.shuffles import Shuffle
from games.engine.table import DECK, DISCARD, STOCK, Event, Table, fold, hand

# How well a seat stands among those with its score: more is better.
type Standing = Callable[[Table[Any], int], int]


class Draft[StateT]:
    def __init__(self, table: Table[StateT], shuffle: Shuffle, standing: Standing) -> None:
        self.table = table
        self.events: list[Event] = []
        self._shuffle = shuffle
        self._standing = standing

    def emit(self, event: Event) -> None:
        self.table = fold(self.table, (event,))
        self.events.append(event)

    def move(self, cards: Iterable[Card], source: str, target: str, *, under: bool = False) -> None:
        if cards := list(cards):
            event = {"type": "moved", "from": source, "to": target, "cards": cards}
            self.emit({**event, "under": True} if under else event)

    def move_top(self, source: str, target: str, *, under: bool = False) -> Card:
        card = self.table.pile(source)[-1]
        self.move([card], source, target, under=under)
        return card

    def move_all(self, source: str, target: str, *, under: bool = False) -> None:
        self.move(self.table.pile(source), source, target, under=under)

    def shuffle(self, pile: str) -> None:
        number = self.table.shuffles
        cards = self._shuffle(number, self.table.pile(pile))
        self.emit({"type": "shuffled", "pile": pile, "number": number, "cards": list(cards)})

    def deal(self, source: str, targets: Sequence[str], count: int) -> None:
        """Deal `count` cards in all, one at a time, round `targets`."""
        for target in islice(cycle(targets), count):
            self.move_top(source, target)

    def deal_hands(self, size: int) -> None:
        """Deal from the dealer's left, leave the rest as the stock, and turn up its top card."""
        seats = self.table.clockwise_from(self.table.dealer)
        self.deal(DECK, [hand(seat) for seat in seats], size * len(seats))
        self.move_all(DECK, STOCK)
        self.move_top(STOCK, DISCARD)

    def draw(self, seat: int) -> Card | None:
        """Draw from the stock, refilled from under the top discard if need be. None if nothing is left."""
        if not self.table.pile(STOCK):
            if not (buried := self.table.pile(DISCARD)[:-1]):
                return None
            self.move(buried, DISCARD, STOCK)
            self.shuffle(STOCK)
        return self.move_top(STOCK, hand(seat))

    def note(self, **fields: Any) -> None:
        """Change the game's own record. Everyone can read it."""
        if changed := {
            name: value for name, value in fields.items() if getattr(self.table.state, name) != value
        }:
            self.emit({"type": "noted", "state": changed})

    def announce(self, what: str, **values: Any) -> None:
        """Tell everyone something that changes nothing, for the log."""
        self.emit({"type": "announced", "what": what, **values})

    def give_turn(self, seat: int) -> None:
        self.emit({"type": "turn", "seat": seat})

    def end_round(self, winners: Sequence[int], *, points: int = 1, reason: str = "out") -> None:
        """Score the round and show every hand."""
        table = self.table
        self.emit(
            {
                "type": "round_over",
                "round": table.round,
                "reason": reason,
                "winners": list(winners),
                "scores": [score + points * (seat in winners) for seat, score in enumerate(table.scores)],
                "hands": [list(table.hand(seat)) for seat in table.seats],
            }
        )

    def end_game(self, *, by_score_alone: bool = False) -> None:
        """Place the seats by score, then by standing. Equals share a place, and the resigned come last."""
        table = self.table
        merits = [
            ()
            if seat in table.resigned
            else (table.scores[seat], 0 if by_score_alone else self._standing(table, seat))
            for seat in table.seats
        ]
        places = [1 + sum(other > merit for other in merits) for merit in merits]
        self.emit({"type": "game_over", "places": places})
