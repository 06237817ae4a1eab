"""What a caller sent, checked and made into rows and paths."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath
from typing import Any

from showonce.api.sources import rows_for
from showonce.documents.reading import read_rows
from showonce.documents.records import cell_text
from showonce.documents.sheet import Sheet
from showonce.engine.inputs import Inputs
from showonce.engine.stops import Stop
from showonce.errors import BadInput, nobody
from showonce.mcp.tools import FILES, MOST_ROWS, Tool
from showonce.program import steps as s
from showonce.program.template import slots
from showonce.values.dates import date_readings
from showonce.values.lists import split_list

_LONGEST_CELL = 100_000


@dataclass
class Call:
    sheet: Sheet | None
    into: Path | None = None
    again: bool = False
    dry_run: bool = False


def _inside(files: Path, name: object) -> Path:
    """The path that a caller may mean by the name. A link that leads out of the folder is refused too."""
    if isinstance(name, str) and name and not (name.startswith("~") or PureWindowsPath(name).anchor):
        with suppress(OSError, ValueError, RuntimeError):
            if (path := (files / name.replace("\\", "/")).resolve()).is_relative_to(files.resolve()):
                return path
    raise BadInput(
        f"{cell_text(name)[:80]!r} is not inside the folder {FILES}. Only a file in {files} can be named, "
        "by its path from there."
    )


def cells_of(tool: Tool, given: object) -> dict[str, str]:
    """One row under the program's own names. An argument may be spelled like its column."""
    if not isinstance(given, Mapping):
        raise BadInput("Each of `rows` is an object, with a value for each column.")
    spare = tool.definition.columns
    columns = {name: name for name in (*spare.unused, *spare.not_shown, *spare.left_alone)}
    columns |= {column: column for column in tool.columns.values()} | tool.columns
    spellings = Sheet(list(dict.fromkeys(columns.values())), [], [])
    cells = dict.fromkeys(tool.columns.values(), "")
    for key, value in given.items():
        column = columns.get(key) or spellings.column_named(key)
        if column is None:
            known = ", ".join(tool.schema["properties"]) or "no arguments"
            raise BadInput(f"{key[:80]!r} is no argument of {tool.name}, which takes: {known}.")
        text = ("yes" if value else "no") if isinstance(value, bool) else cell_text(value).strip()
        if len(text) > _LONGEST_CELL:
            raise BadInput(f"{column} is past the limit of {_LONGEST_CELL:,} characters. Shorten it.")
        if len(set(date_readings(text).values())) > 1 and "date" in tool.converted(column):
            raise BadInput(f'{column} is "{text}", which can be read as two days. Write it as YYYY-MM-DD.')
        cells[column] = text
    return cells


def _check_uploads(tool: Tool, sheet: Sheet, files: Path) -> None:
    uploads = [step for step in tool.definition.every_step() if isinstance(step, s.Upload)]
    for step in uploads:
        for template in (
            text for text in (step.value, *step.rivals) if isinstance(text, str) and slots(text)
        ):
            for index in range(len(sheet.rows)):
                try:
                    cell = Inputs(sheet.row(index)).render(template)
                except Stop as stop:
                    raise BadInput(str(stop)) from None
                for name in filter(None, (cell, *split_list(cell))):
                    _inside(files, name)


def _sheet(tool: Tool, rows: object, one: Mapping[str, Any], files: Path) -> Sheet:
    if rows is not None and one:
        cells_of(tool, one)
        raise BadInput("Give either `rows`, or the arguments for one row.")
    rows = [one] if rows is None else rows
    if not isinstance(rows, list) or not 0 < len(rows) <= MOST_ROWS:
        raise BadInput(f"`rows` is a list of 1 to {MOST_ROWS:,} objects. Send more in further calls.")
    cells = [cells_of(tool, row) for row in rows]
    if not all(any(row.get(column) for column in tool.columns.values()) for row in cells):
        raise BadInput(f"A row is empty. Give values for: {', '.join(tool.columns)}.")
    # Paths in cells count from the sheet's own folder.
    sheet = replace(read_rows(cells, totals_row="include"), path=files if files.is_dir() else files / "rows")
    _check_uploads(tool, sheet, files)
    return sheet


def read_call(tool: Tool, arguments: Mapping[str, Any], files: Path) -> Call:
    """Raises `BadInput` for whatever the tool's schema does not allow."""
    given = {key: value for key, value in arguments.items() if value is not None}
    own = {
        key: given.pop(key) for key in tool.schema["properties"].keys() - tool.columns.keys() if key in given
    }
    if not all(isinstance(own.get(key, False), bool) for key in ("again", "dry_run")):
        raise BadInput("`again` and `dry_run` are true or false.")
    call = Call(None, again=own.get("again", False), dry_run=own.get("dry_run", False))
    if missing := [key for key in tool.schema.get("required", ()) if key not in own]:
        raise BadInput(f"Give `{missing[0]}`, as a path inside {files}.")
    if "into" in own:
        call.into = _inside(files, own["into"])
    if "source" in own:
        if given or "rows" in own:
            raise BadInput("Give either `source` or the rows, and nothing else with it.")
        call.sheet = rows_for(tool.definition, _inside(files, own["source"]), ask=nobody)
    elif tool.columns:
        call.sheet = _sheet(tool, own.get("rows"), given, files)
    else:
        cells_of(tool, given)
        # As a row, a job without any is known to the ledger too, and so is not repeated.
        call.sheet = Sheet(["call"], [(tool.name,)], [1]) if tool.saves else None
    return call
