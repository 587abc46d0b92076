"""Copying every row between a SQLite file and the site's PostgreSQL database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.backends.utils import CursorWrapper
from django.db.models.functions import Cast

from config.hosting import environment
from config.hosting.sqlite.base import DatabaseWrapper

ROWS_AT_ONCE = 2000
# A crash leaves the file unused, so it needs no log.
DRAFT = {"OPTIONS": {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}}
# As Django writes a moment in SQLite, where moments are compared as text.
SQLITE_MOMENT = (
    "replace(to_char(%(expressions)s AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS.US'), '.000000', '')"
)
SQLITE_INDEXES = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = %s AND sql NOT NULL"


@contextmanager
def attached(path: Path) -> Iterator[str]:
    """Gives the alias under which this thread can use the file for now."""
    alias = "backup"
    configured = connections.configure_settings({DEFAULT_DB_ALIAS: environment.sqlite(path) | DRAFT})
    # Not in the settings, through which a server's other threads would find it.
    connections[alias] = DatabaseWrapper(configured[DEFAULT_DB_ALIAS], alias)
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


def copy(source: str, target: str) -> None:
    """Make `target` hold just what `source` held at one moment. Both are aliases."""
    call_command("migrate", database=target, interactive=False, verbosity=0)
    reader, writer = connections[source], connections[target]
    every = apps.get_models(include_auto_created=True)
    tables = {model._meta.db_table: model for model in every if model._meta.managed and not model._meta.proxy}
    with transaction.atomic(source), transaction.atomic(target), writer.cursor() as cursor:
        if reader.vendor == "postgresql":
            reader.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        # Migrating has made rows of its own, such as content types.
        for statement in writer.ops.sql_flush(no_style(), list(tables)):
            cursor.execute(statement)
        for table, model in tables.items():
            fields = model._meta.local_concrete_fields
            stored = model._base_manager.using(source).order_by()
            rows = stored.values_list(*(_portable(field, reader.vendor) for field in fields))
            columns = [writer.ops.quote_name(str(field.column)) for field in fields]
            load = _load_postgresql if writer.vendor == "postgresql" else _load_sqlite
            load(cursor, table, columns, rows.iterator(ROWS_AT_ONCE))
        for statement in writer.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def _portable(field: models.Field[Any, Any], vendor: str) -> Any:
    """The column as the other database reads it. Converting each value in Python would double the time."""
    if isinstance(field, models.DateTimeField) and vendor == "postgresql":
        return models.Func(field.name, template=SQLITE_MOMENT, output_field=models.TextField())
    if isinstance(field, models.DateField | models.TimeField | models.JSONField):
        return Cast(field.name, models.TextField())
    return field.attname


def _load_postgresql(cursor: CursorWrapper, table: str, columns: list[str], rows: Any) -> None:
    with cursor.copy(f'COPY "{table}" ({", ".join(columns)}) FROM STDIN') as stream:
        for row in rows:
            stream.write_row(row)


def _load_sqlite(cursor: CursorWrapper, table: str, columns: list[str], rows: Any) -> None:
    """Building an index afterwards is much quicker than adding each row to it."""
    cursor.execute(SQLITE_INDEXES, [table])
    indexes = dict(cursor.fetchall())
    for name in indexes:
        cursor.execute(f'DROP INDEX "{name}"')
    insert = f'INSERT INTO "{table}" ({", ".join(columns)}) VALUES ({", ".join("?" * len(columns))})'  # noqa: S608
    cursor.db.connection.executemany(insert, rows)  # Django's cursor would keep every row until the last.
    for statement in indexes.values():
        cursor.execute(statement)
