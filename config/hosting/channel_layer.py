import asyncio
from collections import defaultdict
from contextlib import suppress
from itertools import count
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import BaseChannelLayer

type Message = dict[str, Any]


class LocalChannelLayer(BaseChannelLayer):
    """The channel layer for one process.

    Channels' InMemoryChannelLayer is meant for tests. It looks through every open socket on each send and
    receive, and it drops a socket from its groups after a day, when the page would silently stop updating.
    """

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self.groups: defaultdict[str, set[str]] = defaultdict(set)
        self.queues: defaultdict[str, asyncio.Queue[Message]] = defaultdict(asyncio.Queue)
        self._numbers = count()

    async def new_channel(self) -> str:
        return f"local.{next(self._numbers)}"

    async def send(self, channel: str, message: Message) -> None:
        if self.queues[channel].qsize() >= self.capacity:
            raise ChannelFull(channel)
        self.queues[channel].put_nowait(message)

    async def receive(self, channel: str) -> Message:
        queue = self.queues[channel]
        try:
            return await queue.get()
        finally:
            if queue.empty():
                self.queues.pop(channel, None)

    async def group_add(self, group: str, channel: str) -> None:
        self.groups[group].add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        """Our consumers leave their group only as they end, so their unread messages go too."""
        self.queues.pop(channel, None)
        self.groups[group].discard(channel)
        if not self.groups[group]:
            del self.groups[group]

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self.groups.get(group, ()):
            with suppress(ChannelFull):
                await self.send(channel, message)
