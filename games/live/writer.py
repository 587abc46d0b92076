"""Commits every room's moves in batches, on a thread of its own so that no page's query can hold them up."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from games import store
from games.store import Change

# A commit costs as much as several moves, so a busy server rests this long between two.
REST_SECONDS = 0.01


class Writer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="live-writer")
        self._waiting: list[tuple[Change, asyncio.Future[bool]]] = []
        self._flushing: asyncio.Task[None] | None = None

    def save(self, change: Change) -> asyncio.Future[bool]:
        """Resolves once the change is on disk, or to False if it was stale. A database's error is raised."""
        saved: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, saved))
        if not self._flushing or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return saved

    async def close(self) -> None:
        """Give up the thread's connection, once the writes before it are done."""
        if self._flushing and not self._flushing.done():
            await asyncio.wait([self._flushing])
        await asyncio.wrap_future(self._thread.submit(lambda: connection.close()))  # noqa: PLW0108

    async def _flush(self) -> None:
        # Whatever arrives during one commit and the rest after it makes up the next batch.
        while batch := self._waiting:
            self._waiting = []
            batch.sort(key=lambda entry: entry[0].game_id)  # Locking rows in one order avoids a deadlock.
            commit = asyncio.wrap_future(self._thread.submit(_commit, [change for change, _ in batch]))
            await asyncio.wait([commit])
            error = commit.exception()
            for index, (_, saved) in enumerate(batch):
                if saved.cancelled():
                    continue
                if error:
                    saved.set_exception(error)
                else:
                    saved.set_result(commit.result()[index])
            await asyncio.sleep(REST_SECONDS)


def _commit(changes: list[Change]) -> list[bool]:
    try:
        return [columns is not None for columns in store.commit_all(changes)]
    except Exception:
        connection.close()  # It may be broken, and the next batch opens another.
        raise
