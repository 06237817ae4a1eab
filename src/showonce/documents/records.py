"""Rows that come as objects: JSON, JSON Lines, and mappings in memory."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime, time
from decimal import Decimal

from showonce.documents.grid import Grid
from showonce.documents.header import count_expected
from showonce.documents.sheet import column_key
from showonce.errors import BadInput

_SPACE = re.compile(r"\s*")


class _Number(str):
    """A JSON number with its digits as written: a float would turn 1.50 into 1.5, and round a long id."""

    __slots__ = ()


def read_json(text: str, name: str, expected: Collection[str]) -> list[Grid]:
    """One grid, or one for each list in a wrapper such as {"orders": [...], "customers": [...]}."""
    values = _decode(text, name)
    first, second = next(values, None), next(values, None)
    if first is None:
        return [Grid(name)]
    if second is not None:
        return [read_records((pair for part in ([first, second], values) for pair in part), name)]
    document = first[1]
    if isinstance(document, list):
        return [_read_list(document, name)]
    is_wrapper = isinstance(document, dict) and not name.lower().endswith((".jsonl", ".ndjson"))
    lists = dict(_lists_in(document)) if is_wrapper else {}
    if isinstance(document, dict) and lists:
        inner = max(count_expected(list(items[0]), expected) for items in lists.values())
        if count_expected(list(document), expected) <= inner:
            return [read_records(enumerate(items, 1), name, worksheet=key) for key, items in lists.items()]
    return [read_records([first], name)]


def _decode(text: str, name: str) -> Iterator[tuple[int, object]]:
    """Each value in the text, with its line. JSON has one, and JSON Lines has many."""

    def unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(members := dict(pairs)) < len(pairs):
            keys = [key for key, _ in pairs]
            raise _twice(name, max(keys, key=keys.count))
        return members

    decoder = json.JSONDecoder(
        parse_int=_Number, parse_float=_Number, parse_constant=lambda _: None, object_pairs_hook=unique
    )
    line, start, end = 1, 0, 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line, start = line + text.count("\n", start, space.end()), space.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise BadInput(
                f"{name} is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}). "
                "Correct it there, or export the file again."
            ) from error
        yield line, value


def _lists_in(wrapper: object, prefix: str = "") -> Iterator[tuple[str, list[dict[str, object]]]]:
    for key, value in wrapper.items() if isinstance(wrapper, dict) else ():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield prefix + key, value
        yield from _lists_in(value, f"{prefix}{key}.")


def _read_list(items: list[object], name: str) -> Grid:
    if not all(isinstance(item, list) for item in items):
        return read_records(enumerate(items, 1), name)
    grid = Grid(name)
    for line, item in enumerate(items, 1):
        grid.add(line, list(map(cell_text, item)) if isinstance(item, list) else [])
    return grid


def read_records(records: Iterable[tuple[int, object]], name: str, *, worksheet: str = "") -> Grid:
    """A grid whose first row, on line 0, holds every key in order of appearance."""
    grid = Grid(name, worksheet, layout="records")
    header: list[str] = []
    columns: dict[str, int] = {}
    for line, record in records:
        if not isinstance(record, Mapping):
            raise BadInput(
                f"{grid.name}: row {line} is {_json_text(record)[:40]}, which has no column names. "
                'Write each row as an object, such as {"Name": "Ann"}.'
            )
        cells = _flatten(record, "", {}, name)
        if not cells.keys() <= columns.keys():
            _add_columns(cells, header, columns)
        row = [""] * len(header)
        for key, value in cells.items():
            column = columns[key]
            if row[column]:
                raise _twice(name, key)
            if type(value) is str:
                row[column] = grid.note_text(line, column, value)
                continue
            row[column] = cell_text(value)
            if isinstance(value, _Number | float | Decimal):
                grid.kinds[column, "point"] = line
        grid.add(line, row)
    if header:
        grid.rows.insert(0, tuple(header))
        grid.lines.insert(0, 0)
    return grid


def _add_columns(keys: Collection[str], header: list[str], columns: dict[str, int]) -> None:
    """A key joins the column that an earlier row spelled another way, unless this row has both."""
    free = {column_key(name): column for column, name in enumerate(header) if name not in keys}
    for key in keys:
        if key not in columns:
            columns[key] = free.pop(column_key(key), len(header))
            if columns[key] == len(header):
                header.append(key)


def _flatten(
    record: Mapping[object, object], prefix: str, cells: dict[str, object], name: str
) -> dict[str, object]:
    for key, value in record.items():
        path = f"{prefix}{key}"
        if not isinstance(value, str) and isinstance(value, Mapping):
            _flatten(value, f"{path}.", cells, name)
        elif path in cells:
            raise _twice(name, path)
        else:
            cells[path] = value
    return cells


def _twice(name: str, key: str) -> BadInput:
    return BadInput(f'{name}: one row has "{key}" twice. Rename or remove one of the two.')


def cell_text(value: object) -> str:
    """A Python value as the text of a cell."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list | tuple | Mapping):
        return _json_text(value)
    # Data frames mark a missing value with NaN, NaT or NA.
    if value is None or str(value) in ("nan", "NaN", "NaT", "<NA>"):
        return ""
    if isinstance(value, float):
        return f"{Decimal(str(value)):f}".removesuffix(".0")
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return f"{value:f}" if isinstance(value, Decimal) else str(value)


def _json_text(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_json_text(str(k))}: {_json_text(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_json_text, value)) + "]"
    return value if isinstance(value, _Number) else json.dumps(value, ensure_ascii=False, default=str)
