"""Plain SQL for what every request, move and joining socket runs.

The ORM takes several times longer to build these statements than the database takes to run them.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache, lru_cache
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

import orjson
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import DateTimeField, Field, JSONField, Model

MAX_PARAMETERS = 999  # in one statement, which is within any build of SQLite's limit


def select(statement: str, *values: object) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, list(map(_adapted, values)))
        return list(cursor.fetchall())


def first[M: Model](model: type[M], condition: str, *values: object) -> M | None:
    rows = select(f"SELECT {columns_of(model)} FROM {model._meta.db_table} WHERE {condition}", *values)
    return instance(model, iter(rows[0])) if rows else None


@cache
def columns_of(model: type[Model]) -> str:
    """What to select for `instance`."""
    return ", ".join(f'{model._meta.db_table}."{name}"' for name in _readers(model))


def instance[M: Model](model: type[M], row: Iterator[Any]) -> M:
    """It takes only its own columns, so the rest of `row` can make another model."""
    readers = _readers(model)
    values = [
        read(value) if read and value is not None else value
        for read, value in zip(readers.values(), row, strict=False)
    ]
    return model.from_db(DEFAULT_DB_ALIAS, list(readers), values)


def execute(statement: str, *values: object) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, list(map(_adapted, values)))


def insert(
    table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]], key: Sequence[str] = ()
) -> None:
    """A row replaces any that has the same values in the `key` columns."""
    head = f"INSERT INTO {table} ({_quoted(columns)}) VALUES "
    updates = ", ".join(f'"{name}" = excluded."{name}"' for name in columns if name not in key)
    tail = f" ON CONFLICT ({_quoted(key)}) DO UPDATE SET {updates}" if key else ""
    placeholders, at_once = f"({', '.join(['%s'] * len(columns))})", MAX_PARAMETERS // len(columns)
    for start in range(0, len(rows), at_once):
        some = rows[start : start + at_once]
        with connection.cursor() as cursor:
            cursor.execute(head + ", ".join([placeholders] * len(some)) + tail, list(chain(*some)))


def insert_models(objects: Iterable[Model], key: Sequence[str] = ()) -> None:
    """Like `bulk_create`, for objects of one model."""
    if objects := list(objects):
        database = connections[DEFAULT_DB_ALIAS]
        fields = [field for field in _stored_fields(type(objects[0])) if not field.primary_key]
        rows = [[f.get_db_prep_save(getattr(each, f.attname), database) for f in fields] for each in objects]
        insert(objects[0]._meta.db_table, [field.attname for field in fields], rows, key)


def update_games(updates: Iterable[tuple[int, int, Mapping[str, Any]]]) -> bool:
    """Set each game's columns, on condition that it is in play at that version. False if any is not."""
    statements = (
        (_conditional_update(tuple(columns)), [*map(_adapted, columns.values()), game_id, version])
        for game_id, version, columns in updates
    )
    with connection.cursor() as cursor:
        for statement, alike in groupby(statements, key=itemgetter(0)):
            games = [values for _, values in alike]
            cursor.executemany(statement, games)
            if cursor.rowcount != len(games):
                return False
    return True


def to_json(value: object) -> str:
    return orjson.dumps(value).decode()


@lru_cache(maxsize=1)  # Every row of a batch has the same one.
def timestamp(moment: datetime) -> Any:
    """As Django stores it: on SQLite, as text in UTC."""
    return str(moment.astimezone(UTC).replace(tzinfo=None)) if connection.vendor == "sqlite" else moment


def _adapted(value: Any) -> Any:
    if isinstance(value, datetime):
        return timestamp(value)
    return to_json(value) if isinstance(value, dict) else value


def _quoted(columns: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


@cache
def _stored_fields(model: type[Model]) -> list[Any]:
    return [each for each in model._meta.get_fields() if isinstance(each, Field) and not each.many_to_many]


@cache
def _readers(model: type[Model]) -> dict[str, Callable[[Any], Any] | None]:
    """Each column's name, and what its value still needs once the database driver has read it."""
    readers: dict[type, Callable[[Any], Any]] = {JSONField: orjson.loads, DateTimeField: _aware}
    return {field.attname: readers.get(type(field)) for field in _stored_fields(model)}


def _aware(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@cache
def _conditional_update(columns: tuple[str, ...]) -> str:
    assignments = ", ".join(f'"{column}" = %s' for column in columns)
    return f"UPDATE games_game SET {assignments} WHERE id = %s AND version = %s AND status = 'playing'"
