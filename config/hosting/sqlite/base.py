import logging
import sqlite3
from pathlib import Path
from typing import Any
from weakref import WeakSet

from django.db import connection
from django.db.backends.sqlite3 import base

from config.hosting.data_folder import private_file

logger = logging.getLogger(__name__)

_of_every_thread: WeakSet[DatabaseWrapper] = WeakSet()


class DatabaseWrapper(base.DatabaseWrapper):
    """Django's SQLite backend, whose file is made on first use and can be read by its owner only."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        private_file(Path(self.settings_dict["NAME"]))
        opened: sqlite3.Connection = super().get_new_connection(conn_params)
        _of_every_thread.add(self)
        return opened


def empty_the_log() -> None:
    """Move the write-ahead log into the database."""
    with connection.cursor() as cursor:
        # This waits for any read or write that is still under way.
        is_busy = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    if is_busy:
        logger.warning("The database is still in use, so its latest moves stay in the -wal file beside it.")


def close_all() -> None:
    """SQLite deletes the log as the last connection closes.

    Call it only at exit, once the other threads have ended: closing a connection in use crashes Python.
    """
    for wrapper in list(_of_every_thread):
        wrapper.inc_thread_sharing()
        wrapper.close()
