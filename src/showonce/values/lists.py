"""Cells that hold several values, such as `red, blue`."""

import json
import re
from collections.abc import Collection

from showonce.values.text import fold, squash

_SEPARATOR = re.compile(r"([,;|\n])")


def as_array(cell: str) -> list[object] | None:
    """The elements of a cell that holds a JSON array. Numbers keep their digits."""
    if not cell.startswith("["):
        return None
    try:
        array: list[object] = json.loads(cell, parse_float=str, parse_int=str)
    except ValueError:
        return None
    return array


def split_list(cell: str, known: Collection[str] = ()) -> list[str]:
    """The values, each once. One of the `known` labels is never cut, though it holds a comma."""
    if (array := as_array(cell)) is not None:
        return list(dict.fromkeys(squash(str(element)) for element in array))
    labels = set(map(fold, known))
    parts = _SEPARATOR.split(cell)
    values, start = [], 0
    while start < len(parts):
        ends = range(len(parts), start, -2) if labels else ()
        end = next((end for end in ends if fold("".join(parts[start:end])) in labels), start + 1)
        values.append(squash("".join(parts[start:end])))
        start = end + 1
    return list(dict.fromkeys(filter(None, values)))


def _flat(name: str, value: object) -> dict[str, str]:
    if isinstance(value, dict):
        return {
            key: text for part, inner in value.items() for key, text in _flat(f"{name}.{part}", inner).items()
        }
    return {name: "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value)}


def elements_of(column: str, cell: str) -> list[dict[str, str]]:
    """Each element of a cell as cells of its own: `Lines.Item` for an object, or the column's name."""
    array = as_array(cell)
    return [_flat(column, element) for element in (split_list(cell) if array is None else array)]


def number_column(column: str) -> str:
    """The cell that counts a column's elements, from 1."""
    return f"{column}.#"
