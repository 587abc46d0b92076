import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from games.consumers.base import SEND_ERRORS

MAX_MESSAGES = 200


class Outbox:
    """One socket's ASGI messages, sent by a task of its own, so that a slow reader holds up no room."""

    def __init__(self, send: Any, on_flip: Callable[[int], None]) -> None:
        """`on_flip` is called just before a flip is sent, since a reaction is timed from that moment."""
        self._loop = asyncio.get_running_loop()
        # Not an asyncio.Queue, which costs twice as much for each frame.
        self._messages: deque[tuple[dict[str, Any], int | None]] = deque()
        self._wake_up = self._loop.create_future()
        self._task = self._loop.create_task(self._run(send, on_flip))

    @property
    def full(self) -> bool:
        return len(self._messages) >= MAX_MESSAGES

    def put(self, message: dict[str, Any], flip: int | None = None) -> None:
        self._messages.append((message, flip))
        if not self._wake_up.done():
            self._wake_up.set_result(None)

    def close(self) -> None:
        self._task.cancel()
        del self._task  # Its traceback refers back here, and a cycle waits for a full collection.

    async def _run(self, send: Any, on_flip: Callable[[int], None]) -> None:
        with suppress(*SEND_ERRORS):
            while True:
                await self._wake_up
                while self._messages:
                    message, flip = self._messages.popleft()
                    if flip is not None:
                        on_flip(flip)
                    await send(message)
                self._wake_up = self._loop.create_future()
