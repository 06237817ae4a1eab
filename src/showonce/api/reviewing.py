"""`review`: settle the rows that a run could not."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from showonce.api.programs import Program, as_program
from showonce.errors import BadInput
from showonce.runner.ledger import Entry


def unsettled(program: Program | str | Path) -> list[Entry]:
    """The parked, uncertain, failed and partly sent rows, each with its cells, reason and screenshot."""
    with as_program(program).folder.ledger() as ledger:
        return ledger.unsettled()


def settle(
    program: Program | str | Path,
    entry: Entry,
    action: Literal["done", "again", "skip"],
    *,
    corrections: Mapping[str, str] | None = None,
    from_start: bool = False,
) -> None:
    """Mark a row done, skip it, or let the next run send it, with corrected cells if any are given.

    A partly sent row goes on after its finished commits, unless `from_start`.
    """
    program = as_program(program)
    if unknown := set(corrections or ()) - entry.cells.keys():
        raise BadInput(f"The row has no column {', '.join(unknown)}. It has: {', '.join(entry.cells)}.")
    if secret := set(corrections or ()) & program.definition.secret_columns():
        raise BadInput(
            f"{', '.join(secret)} is a secret, which the ledger does not keep. Correct it in the sheet."
        )
    with program.folder.ledger() as ledger:
        ledger.settle(entry, action, corrections=corrections, from_start=from_start)
