"""A player's games as files, a few at a time."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo

from accounts.models import User
from games import records, store, turns
from games.history import listing
from games.models import Game, Seat, names_at

RECORDS_AT_ONCE = 10
RESULTS_AT_ONCE = 200
COLUMNS = ("finished", "game", "result", "place", "players", "score", "rating", "rating_change", "opponents")


def record_line(game: Game, seats: Sequence[Seat]) -> str:
    log = store.log(game)
    record = records.record(turns.table_at(game, seats, log), game.secret, names_at(seats), log)
    record["finished_at"] = game.finished_at and game.finished_at.isoformat()
    return json.dumps(record, separators=(",", ":")) + "\n"


def all_records(user: User) -> Iterator[str]:
    for seats in listing.pages(user, RECORDS_AT_ONCE):
        yield "".join(record_line(seat.game, list(seat.game.seats.all())) for seat in seats)


def all_results(user: User) -> Iterator[str]:
    # Without the byte order mark, Excel garbles accents.
    yield "\N{BYTE ORDER MARK}" + _csv([COLUMNS])
    for seats in listing.pages(user, RESULTS_AT_ONCE):
        yield _csv(_row(seat, user.zone) for seat in seats)


def _row(seat: Seat, zone: tzinfo) -> Sequence[object]:
    result = seat.result
    names = names_at(seat.game.seats.all())
    del names[seat.position]
    return (
        f"{result.finished_at.astimezone(zone):%Y-%m-%d %H:%M}",
        result.kind,
        "resigned" if seat.resigned else result.outcome,
        seat.place,
        seat.game.size,
        seat.score,
        result.rating and round(result.rating),
        result.rating_change,
        _as_text(", ".join(names)),
    )


def _as_text(names: str) -> str:
    """A spreadsheet would run "=1+1" and turn "007" into 7, but leaves alone what follows an apostrophe."""
    return names if names[0].isalpha() else f"'{names}"


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()
