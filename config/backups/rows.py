"""Copying every row between a SQLite file and the site's PostgreSQL database."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction

from config import environment

ROWS_AT_ONCE = 2000


@contextmanager
def attached(path: Path) -> Iterator[str]:
    """Gives the alias under which Django can use this file for now."""
    alias = "backup"
    configured = connections.configure_settings({DEFAULT_DB_ALIAS: environment.sqlite(path)})
    connections.settings[alias] = configured[DEFAULT_DB_ALIAS]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def copy(source: str, target: str) -> None:
    """Make `target` hold just what `source` held at one moment. Both are aliases."""
    call_command("migrate", database=target, interactive=False, verbosity=0)
    reader, writer = connections[source], connections[target]
    models = apps.get_models(include_auto_created=True)
    models = [model for model in models if model._meta.managed and not model._meta.proxy]
    quote = writer.ops.quote_name
    with transaction.atomic(source), transaction.atomic(target), writer.cursor() as cursor:
        if reader.vendor == "postgresql":
            reader.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        # Migrating has made rows of its own, such as content types.
        for statement in writer.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            fields = model._meta.local_concrete_fields
            columns = ", ".join(quote(str(field.column)) for field in fields)
            blanks = ", ".join(["%s"] * len(fields))
            # Not bulk_create, which would give auto_now fields today's date.
            insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"  # noqa: S608
            stored = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
            rows = (
                [field.get_db_prep_save(value, writer) for field, value in zip(fields, row, strict=True)]
                for row in stored.iterator(ROWS_AT_ONCE)
            )
            while batch := list(islice(rows, ROWS_AT_ONCE)):
                cursor.executemany(insert, batch)
        for statement in writer.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
