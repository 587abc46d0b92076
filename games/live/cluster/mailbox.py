"""Messages between processes, in order and numbered, because Redis's pub/sub loses them without a word."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any

type Item = tuple[Any, ...]


class LostMessageError(Exception):
    """What this process believes about the others can no longer be trusted."""


class Mailbox:
    def __init__(self, layer: Any, name: str) -> None:
        self.name = name  # its channel
        self._layer = layer
        self._outbox: defaultdict[str, list[Item]] = defaultdict(list)
        self._has_messages = asyncio.Event()
        self._sent: Counter[str] = Counter()
        self._heard: Counter[str] = Counter()
        self._gone: set[str] = set()

    def post(self, to: str, *items: Item) -> None:
        """With no items, it still shows the receiver whether it has missed any."""
        if to not in self._gone:
            self._outbox[to] += items
            self._has_messages.set()

    @property
    def known_processes(self) -> set[str]:
        return {*self._outbox, *self._sent, *self._heard}

    @property
    def unheard_echoes(self) -> int:
        """How much of what it has posted to itself has yet to come back."""
        return self._sent[self.name] - self._heard[self.name]

    def forget(self, names: Iterable[str]) -> None:
        for name in names:
            self._gone.add(name)
            del self._sent[name], self._heard[name]

    async def keep_sending(self) -> None:
        # Whatever is posted during one round makes up the next, so a busy process sends few, large messages.
        while await self._has_messages.wait():
            self._has_messages.clear()
            for to in list(self._outbox):
                self._sent[to] += 1
                batch = {"from": self.name, "number": self._sent[to], "items": self._outbox.pop(to)}
                await self._layer.send(to, batch)

    async def keep_receiving(self, handle: Callable[..., None]) -> None:
        while True:
            batch = await self._layer.receive(self.name)
            if (sender := batch["from"]) in self._gone:
                continue
            self._heard[sender] += 1
            if batch["number"] != self._heard[sender]:
                raise LostMessageError("Redis lost a message")
            for item in batch["items"]:
                handle(sender, *item)
