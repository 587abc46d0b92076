"""All of a game's rng follows from its seed, so that it can be checked afterwards."""

import hashlib
import hmac
from collections.abc import Callable, Iterable
from random import Random

from games.engine.cards import Card, Cards

SEED_BYTES = 32

# Takes the shuffle's number in the game and the cards; returns them bottom first.
type Shuffle = Callable[[int, Iterable[Card]], Cards]


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def keyed_shuffle(seed: bytes) -> Shuffle:
    """A keyed sort, because `random.shuffle` may change between Pythons."""

    def shuffle(number: int, cards: Iterable[Card]) -> Cards:
        return tuple(sorted(cards, key=lambda card: _digest(seed, f"{number}:{card}")))

    return shuffle


def first_dealer(seed: bytes, seats: int) -> int:
    return int.from_bytes(_digest(seed, "dealer")) % seats


def seeded_random(seed: bytes, purpose: str) -> Random:
    """Repeatable randomness for bots, from which the seed cannot be worked out."""
    return Random(_digest(seed, f"seeded_random:{purpose}"))


def _digest(seed: bytes, message: str) -> bytes:
    return hmac.digest(seed, message.encode(), "sha256")
