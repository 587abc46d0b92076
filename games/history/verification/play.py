"""Checks a record's play: each action is taken again under the rules, and must cause the events recorded."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, fields
from itertools import zip_longest
from types import UnionType
from typing import Any, TypeAliasType, get_args, get_origin

from games.engine import rules
from games.engine.actions import MAX_MOVES, Action, Deal, Gather, MoveLimit, Refusal, Resign, Stop, Switch
from games.engine.racing import AlsoRan, Race
from games.engine.shuffles import Shuffle
from games.engine.table import Event, Move, Table, frozen
from games.history.verification.shapes import Mismatch, require_known

SHARED_ACTIONS: tuple[type[Action], ...] = (Deal, Gather, Switch, Stop, Resign, MoveLimit)


class PlayCheck:
    def __init__(self, table: Table[Any], shuffle: Shuffle, moves: Iterable[Move]) -> None:
        self.table = table
        self._shuffle = shuffle
        self._actions = {action.type: action for action in (*SHARED_ACTIONS, *table.game.ACTIONS)}
        self._moves_made = 0
        self._callers: list[int] = []  # in the race that has just been run
        # What a game notes differs between releases, so only the fields that both keep are compared.
        notes = (event["state"] for move in moves for event in move.events if event["type"] == "noted")
        self._noted = vars(table.state).keys() & {name for note in notes for name in note}

    def follow(self, move: Move) -> None:
        action = self._read(move.action)
        self._check_marks(move.action)
        try:
            self.table, due = rules.apply(self.table, action, self._shuffle)
        except Refusal as refusal:
            raise Mismatch(f"the rules refuse its {action.type} ({refusal.code.replace('_', ' ')})") from None
        if isinstance(action, MoveLimit) and self._moves_made < MAX_MOVES:
            raise Mismatch(f"the limit is {MAX_MOVES:,} moves, and has not been reached")
        self._check_calls(action)
        compare("round", move.action.get("round"), due.action.get("round"))
        self._compare_events(action, self._comparable(move.events), self._comparable(due.events))
        self._moves_made += 1

    def _read(self, recorded: Mapping[str, Any]) -> Action:
        require_known(recorded["type"], self._actions, f"an action of {self.table.kind}")
        action, values = self._actions[recorded["type"]], {}
        for field in fields(action):
            value = values[field.name] = frozen(recorded.get(field.name, field.default))
            if value is MISSING:
                raise Mismatch(f'its {action.type} has no "{field.name}"')
            if not _is_a(value, field.type) or (field.name == "seat" and value not in self.table.seats):
                raise Mismatch(f'its {action.type} cannot have "{field.name}": {_json(value)}')
        return action(**values)

    def _check_marks(self, recorded: Mapping[str, Any]) -> None:
        """The keys that say who acted, if not the seat's player."""
        possible: dict[str, list[Any]] = {
            "stand_in": [True],
            "stand_ins": [self.table.resigned],
            "retired_by": [seat for seat in self.table.seats if seat != recorded.get("seat")],
        }
        for key in possible.keys() & recorded.keys():
            if _json(recorded[key]) not in map(_json, possible[key]):
                raise Mismatch(f'its {recorded["type"]} cannot have "{key}": {_json(recorded[key])}')

    def _check_calls(self, action: Action) -> None:
        """The rules take the referee's word for these."""
        if isinstance(action, Race):
            if list(action.times) != sorted(action.times, key=lambda call: call[1]):
                raise Mismatch("its times are not in order")
            self._callers = [seat for seat, _ in action.times]
        elif isinstance(action, AlsoRan):
            if not self._callers or action.seat in self._callers:
                raise Mismatch(f"there is no race for seat {action.seat} to be late in")
            self._callers.append(action.seat)
        else:
            self._callers = []

    def _comparable(self, events: Sequence[Event]) -> list[Event]:
        kept = []
        for event in events:
            if event["type"] != "noted":
                kept.append(event)
            elif state := {name: value for name, value in event["state"].items() if name in self._noted}:
                kept.append({**event, "state": state})
        return kept

    def _compare_events(self, action: Action, recorded: list[Event], caused: list[Event]) -> None:
        for event, due in zip_longest(recorded, caused):
            if not event or not due or event["type"] != due["type"]:
                found, wanted = (f'"{each["type"]}"' if each else "nothing" for each in (event, due))
                raise Mismatch(f"its events have {found} where its {action.type} causes {wanted}")
            # Other keys may have been added, and mean nothing here.
            for key in (*due, "under"):
                compare(key, event.get(key), due.get(key), f'its "{event["type"]}" event', action.type)


def compare(key: str, recorded: object, due: object, holder: str = "it", cause: str = "play") -> None:
    """As JSON, in which a tuple is a list and true is not 1."""
    if recorded is not due and (found := _json(recorded)) != (wanted := _json(due)):
        raise Mismatch(f'{holder} has "{key}": {found}, but its {cause} gives {wanted}')


_json = json.JSONEncoder(sort_keys=True).encode


def _is_a(value: object, annotation: Any) -> bool:
    """Whether `value` suits a field of an action. No number is negative, and no card in a list is blank."""
    if isinstance(annotation, TypeAliasType):
        return _is_a(value, annotation.__value__)
    parts = get_args(annotation)
    if isinstance(annotation, UnionType):
        return any(_is_a(value, part) for part in parts)
    if get_origin(annotation) is tuple and isinstance(value, tuple):
        parts = parts[:1] * len(value) if parts[-1] is ... else parts
        return len(parts) == len(value) and "" not in value and all(map(_is_a, value, parts, strict=True))
    return type(value) is annotation and not (isinstance(value, int) and value < 0)
