"""The table of rows and their requests, as JSON."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from showonce.api.guided.board import OPEN
from showonce.api.guided.run import GuidedRun
from showonce.engine.requests.reading import requests_in
from showonce.panel.scene import Json
from showonce.trace.secrecy import may_be_secret

# More would make each update of the panel slow, and nobody scrolls through them.
_MOST_ROWS = 200
_ROWS_BEHIND = 50
_NAMING_CELLS = 2
_WORDS = {"done": "done", "parked": "parked", "failed": "failed", "uncertain": "unsure", "skipped": "skipped"}


@lru_cache(maxsize=2 * _MOST_ROWS)
def _split(cell: str) -> tuple[str, ...]:
    return tuple(requests_in(cell))


def around(index: int | None, total: int) -> range:
    first = max(0, min((index or 0) - _ROWS_BEHIND, total - _MOST_ROWS))
    return range(first, min(total, first + _MOST_ROWS))


def label(cells: Mapping[str, str], without: Iterable[str | None]) -> str:
    hidden = set(without)
    telling = [
        cell for name, cell in cells.items() if cell and name not in hidden and not may_be_secret(name)
    ]
    return " · ".join(telling[:_NAMING_CELLS])


def request(text: str, chosen: Sequence[str] | None, status: str = "waiting") -> Json:
    """`chosen` is None until the request is met."""
    names = "" if chosen is None else ", ".join(chosen) or "nothing"
    return {"text": text, "status": status if chosen is None else "done", "chosen": names}


def _requests(run: GuidedRun, index: int, cell: str) -> list[Json]:
    entry, row = run.board.entries[index], run.row
    earlier = dict(entry.values.get("requests", ())) if entry.state == "done" else {}
    chosen = run.chosen.get(index, earlier) if entry.state != "pending" else {}
    if entry.state == "done":
        unmet = [request(text, None, "unsure") for text in run.unmet.get(index, ())]
        return [*(request(text, names) for text, names in chosen.items()), *unmet] or [
            request(text, None, "done") for text in _split(cell)
        ]
    if entry.state not in ("running", "committing") or row is None:
        unsure = {doubt.request for doubt in entry.doubts} if entry.state == "parked" else set()
        return [request(text, None, "unsure" if text in unsure else "waiting") for text in _split(cell)]
    asked = run.doubt.request if run.doubt else ""
    current = row.upcoming.request if row.upcoming and not asked else ""
    return [
        request(
            text, chosen.get(text), "unsure" if text == asked else "current" if text == current else "waiting"
        )
        for text in [slide.request for slide in row.slides if slide.request]
    ]


def _row(run: GuidedRun, index: int) -> Json:
    board = run.board
    entry, cells, column = board.entries[index], board.cells(index), board.request_column
    secret = map(board.sheet.column_named, board.program.definition.secret_columns())
    picked = "; ".join(f"{name}: {value}" for name, value in run.picked.get(index, {}).items())
    return {
        "index": index,
        "line": board.sheet.lines[index],
        "label": label(cells, [column, *secret]),
        "status": "current"
        if entry.state in ("running", "committing")
        else _WORDS.get(entry.state, "waiting"),
        "note": entry.note if entry.state in ("parked", "failed", "uncertain") else picked,
        "editable": column is not None and board.is_untouched(index),
        "showable": entry.state in ("parked", "failed") and board.is_untouched(index),
        "requests": _requests(run, index, cells[column]) if column else [],
    }


def counts(run: GuidedRun) -> str:
    states = run.board.counts()
    told = [f"{states[state]:,} {word}" for state, word in _WORDS.items() if states[state]]
    left = states["pending"] + states["running"] + states["committing"]
    return ", ".join([*told, *[f"{left:,} to do"] * bool(left)])


def of_run(run: GuidedRun) -> Json:
    total = len(run.board.entries)
    shown = around(run.row.index if run.row else None, total)
    return {
        "rows": [_row(run, index) for index in shown],
        "counts": counts(run),
        "more": total - len(shown),
        "open": any(entry.state in OPEN for entry in run.board.entries),
    }
