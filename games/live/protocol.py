"""What goes over a live table's socket. docs/live.md describes it."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any

import orjson

from games.catalog.shared import racing_text
from games.engine.racing import PENALTIES
from games.engine.table import Move, Table
from games.engine.view import redact, view
from games.live.flow import race_rules

MAX_MESSAGE_LENGTH = 256
LARGEST_NUMBER = 2**32

type Message = dict[str, Any]
type Scene = dict[str, Any]


class Close(IntEnum):
    FINISHED = 4000
    RECONNECT = 4001
    TAKEN_OVER = 4002
    ASLEEP = 4003
    GONE = 4004
    ABUSE = 4005


class MalformedError(Exception):
    """Its text tells a client's author what was wrong."""


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= LARGEST_NUMBER


# What a client may send: each type's fields, and a test for each.
MESSAGES: Mapping[str, Mapping[str, Any]] = {
    "call": {"flip": _is_number, "ms": _is_number},
    "pay": {"penalty": PENALTIES.__contains__},
    "pong": {"n": _is_number},
    **{name: {} for name in ("flip", "ready", "pause", "resume", "sync")},
}


def parse(text: str) -> Message:
    try:
        message = orjson.loads(text)
    except ValueError:
        raise MalformedError("not JSON") from None
    if not isinstance(message, dict) or not isinstance(kind := message.get("t"), str) or kind not in MESSAGES:
        raise MalformedError("unknown message")
    for name, is_valid in MESSAGES[kind].items():
        if not is_valid(message.get(name)):
            raise MalformedError(f"bad {name}")
    if "seat" in message and not _is_number(message["seat"]):
        raise MalformedError("bad seat")
    return message


def senders(message: Message, seats: Sequence[int]) -> Sequence[int]:
    """Which of a socket's `seats` a message speaks for."""
    if "seat" in message:
        return [seat for seat in seats if seat == message["seat"]]
    return seats if message["t"] in {"ready", "flip"} else seats[:1]


def encode(message: object) -> str:
    return orjson.dumps(message).decode()


def scene(table: Table[Any]) -> Scene:
    """All that is needed to draw a table. No seat sees more than a watcher does, so one scene serves all."""
    seen = view(table, None)
    still_in = race_rules(seen).still_in(seen)
    return {
        **{name: (len(cards), cards[-1]) for name, cards in seen.piles.items()},
        "turn": seen.turn,
        "out": [seat for seat in seen.seats if seat not in still_in],
        "owing": seen.state.owing,
        "resigned": seen.resigned,
        "places": seen.places,
    }


def move_frame(version: int, move: Move, before: Scene, after: Scene) -> Message:
    changed = {name: value for name, value in after.items() if before.get(name) != value}
    if emptied := before.keys() - after.keys():
        changed |= dict.fromkeys(sorted(emptied))
    action = dict(move.action)
    action.pop("played", None)
    frame = {"t": "move", "v": version, "do": action, "set": changed}
    events = redact(move.events, None)
    if news := [event for event in events if event["type"] == "announced"]:
        frame["news"] = news
    if action["type"] != "flip":
        frame["moved"] = list(
            dict.fromkeys((event["from"], event["to"]) for event in events if "from" in event)
        )
        frame["say"] = racing_text.lines(Move(action, events))
    return frame
