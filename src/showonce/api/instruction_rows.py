"""A sheet of sentences, as the rows that they stand for."""

from dataclasses import replace

from showonce.api.programs import Program
from showonce.documents.sheet import Sheet
from showonce.errors import BadInput
from showonce.program.model import Program as Definition
from showonce.runner.folder import Folder
from showonce.values.text import squash

COLUMN = "instruction"


def with_parameters(definition: Definition, sheet: Sheet) -> Sheet:
    """The sheet with a column for each parameter, if it has the sentences instead. Else as it is."""
    needed = definition.needed_columns()
    if not definition.instructions or not sheet.columns or any(map(sheet.column_named, needed)):
        return sheet
    column = sheet.column_named(COLUMN) or (sheet.columns[0] if len(sheet.columns) == 1 else None)
    if column is None:
        return sheet
    from showonce.api.choosing import Unclear, as_taught, best, reworded

    programs, at, rows = [Program(definition, Folder(None))], sheet.columns.index(column), []
    for line, row in zip(sheet.lines, sheet.rows, strict=True):
        sentence = squash(row[at])
        try:
            choice = best(list(as_taught(programs, sentence)), None) or reworded(programs, sentence, None)
        except Unclear as unclear:
            raise BadInput(f"Row {line}: {unclear}") from None
        if choice is None:
            raise BadInput(
                f"Row {line} is not an instruction of this program, which knows "
                f'"{definition.instructions[0].says}". '
                "Nothing was sent. Reword the row, or show it with teach --extend."
            )
        secret = any(choice.cells.get(name) for name in definition.secret_columns())
        said = choice.wording.says if secret else row[at]
        rows.append((*row[:at], said, *row[at + 1 :], *choice.cells.values()))
    return replace(sheet, columns=[*sheet.columns, *needed], rows=rows)
