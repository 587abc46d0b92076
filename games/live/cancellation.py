import asyncio
from collections.abc import Iterable
from typing import Any

SECONDS_BETWEEN_TRIES = 0.5


async def cancel(tasks: Iterable[asyncio.Task[Any]]) -> None:
    """Until all have ended: a task inside a library may swallow a cancellation."""
    running = set(tasks)
    while running := {task for task in running if task.cancel()}:
        await asyncio.wait(running, timeout=SECONDS_BETWEEN_TRIES)
