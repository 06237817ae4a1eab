"""Reading the rows that a given program is to run on."""

from pathlib import Path
from typing import Any

from showonce.documents.folders import read_files
from showonce.documents.reading import calendar_text, read_rows
from showonce.documents.sheet import Sheet
from showonce.errors import Ask, Unanswered
from showonce.program.model import Program


def rows_for(program: Program, source: Any, *, ask: Ask, **reading: Any) -> Sheet:
    """`read_rows`, with the answers that the example settled. A job on files takes any file as one row."""
    into, expected = program.into, program.needed_columns()
    if into is None or not isinstance(source, str | Path):
        return read_rows(source, expected=expected, ask=ask, **reading)
    path = Path(source).expanduser()
    if into.kind == "folder":
        return read_files(path)
    if into.source_time_zone and not reading.get("time_zone") and calendar_text(path):
        reading["time_zone"] = into.source_time_zone
    if into.source_worksheet and not reading.get("sheet"):
        try:
            return read_rows(path, expected=expected, **reading)
        except Unanswered as open_:
            if into.source_worksheet in open_.question.choices:
                reading["sheet"] = into.source_worksheet
    return read_rows(path, expected=expected, ask=ask, **reading)
