"""Write transactions, and the one order in which they take their locks:

1. The site. Ordinary writers share it. One that deletes or merges users, or changes who is in a group,
   has it alone, so no user or group can vanish during anybody's transaction.
   On SQLite every writer has it alone.
2. Games, in order of id. A game's row also guards its seats, piles, moves, invitations and requests.
3. Users, in order of id. A user's row also guards their totals and standings.

Whatever was read before the transaction may be out of date. Nothing slow, such as a bot's thinking or a mail
server, goes inside one.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection, transaction

from accounts.models import User
from games.models import sql

SITE = (0, 3)  # a PostgreSQL advisory lock, numbered after those of config.hosting.database
BRIEF_WAIT_MS = 100

_sqlite_queue = threading.RLock()


@contextmanager
def writing(*, alone: bool = False) -> Iterator[None]:
    """A transaction that holds the site's lock. One that holds it `alone` must be the outermost."""
    if connection.vendor == "sqlite":
        # SQLite makes a second writer sleep and retry, so writers queue here instead.
        with _sqlite_queue, transaction.atomic():
            yield
    else:
        with transaction.atomic():
            sql.execute(f"SELECT pg_advisory_xact_lock{'' if alone else '_shared'}(%s, %s)", *SITE)
            yield


def lock_users(user_ids: Iterable[int]) -> None:
    if connection.features.has_select_for_update:  # SQLite has one writer at a time anyway.
        users = User.objects.filter(pk__in=user_ids).order_by("pk")
        list(users.select_for_update(no_key=True).values("pk"))


def write_unless_busy(write: Callable[[], object]) -> None:
    """For a write that can be done without, in a page that should not wait for it."""
    try:
        with _impatient():
            write()
    except TimeoutError, OperationalError:
        return


@contextmanager
def _impatient() -> Iterator[None]:
    if connection.vendor != "sqlite":
        with transaction.atomic():
            sql.execute(f"SET LOCAL lock_timeout = {BRIEF_WAIT_MS}")
            with writing():
                yield
        return
    ((usual_wait,),) = sql.select("PRAGMA busy_timeout")
    if not _sqlite_queue.acquire(timeout=BRIEF_WAIT_MS / 1000):
        raise TimeoutError
    try:
        sql.execute(f"PRAGMA busy_timeout = {BRIEF_WAIT_MS}")
        with writing():
            yield
    finally:
        _sqlite_queue.release()
        sql.execute(f"PRAGMA busy_timeout = {usual_wait}")
