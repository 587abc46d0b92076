"""Commits every room's moves in batches, on a thread of its own so that no page's query can hold them up."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from django.db import Error as DatabaseError
from django.db import OperationalError, connection

from games.play import store
from games.play.store import Change

# A commit costs as much as several moves, so the busier the server, the longer it gathers the next batch.
REST_SECONDS_A_MOVE = 0.0012
MAX_REST_SECONDS = 0.015

type Outcome = bool | Exception
type Entry = tuple[Change, asyncio.Future[bool]]


class Writer:
    def __init__(self) -> None:
        self._waiting: SimpleQueue[Entry | None] = SimpleQueue()
        self._thread: Thread | None = None

    def save(self, change: Change) -> asyncio.Future[bool]:
        """Resolves once the change is on disk, or to False if it was stale. A database's error is raised."""
        loop = asyncio.get_running_loop()
        if not self._thread:
            self._thread = Thread(target=_write, args=(self._waiting, loop), name="live-writer", daemon=True)
            self._thread.start()
        saved: asyncio.Future[bool] = loop.create_future()
        self._waiting.put((change, saved))
        return saved

    async def close(self) -> None:
        """End the thread and its connection, once the writes before it are done."""
        if thread := self._thread:
            self._waiting.put(None)
            self._waiting, self._thread = SimpleQueue(), None
            await asyncio.to_thread(thread.join)


def _write(waiting: SimpleQueue[Entry | None], loop: asyncio.AbstractEventLoop) -> None:
    while True:
        # Whatever arrives during one commit and the rest after it makes up the next batch.
        entries = [waiting.get(), *(waiting.get() for _ in range(waiting.qsize()))]
        for batch in _batches(filter(None, entries)):
            changes, futures = zip(*batch, strict=True)
            loop.call_soon_threadsafe(_report, futures, _commit(changes))
        if not entries[-1]:
            connection.close()
            return
        time.sleep(min(REST_SECONDS_A_MOVE * len(entries), MAX_REST_SECONDS))


def _batches(entries: Iterable[Entry]) -> list[list[Entry]]:
    """Games are locked in order of id. One that ends locks its players too, so it is committed alone."""
    ordered = sorted(entries, key=lambda entry: entry[0].game_id)
    going_on = [entry for entry in ordered if not entry[0].after.over]
    endings = [[entry] for entry in ordered if entry[0].after.over]
    return [going_on, *endings] if going_on else endings


def _commit(changes: Sequence[Change]) -> list[Outcome]:
    """If a batch fails, each of its changes is tried alone, so that one game's fault stops only that game."""
    try:
        store.commit_all(changes)
    except Exception as error:  # noqa: BLE001 (its room raises it)
        is_stale = isinstance(error, store.StaleError)
        if not is_stale:
            with suppress(DatabaseError):
                connection.close()  # It may be broken, and the next commit opens another.
        if len(changes) == 1:
            return [False if is_stale else error]
        if isinstance(error, OperationalError):  # The database's own trouble, which each try would wait for.
            return [error] * len(changes)
        return [_commit([change])[0] for change in changes]
    return [True] * len(changes)


def _report(futures: Sequence[asyncio.Future[bool]], outcomes: Sequence[Outcome]) -> None:
    for saved, outcome in zip(futures, outcomes, strict=True):
        if saved.cancelled():
            continue
        if isinstance(outcome, Exception):
            saved.set_exception(outcome)
        else:
            saved.set_result(outcome)
