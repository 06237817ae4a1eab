"""`report`, and the same page at the end of a run."""

import os
from dataclasses import replace
from pathlib import Path

from showonce.api.programs import Program, as_program
from showonce.documents.atomic import cannot_write, write_atomically
from showonce.errors import BadInput
from showonce.runner import secrets
from showonce.runner.account import Account, of_ledger, of_run
from showonce.runner.results import Result
from showonce.runner.run import Run

_HEAD_BYTES = 1000


def checked(path: str | Path | None) -> Path | None:
    """Raise `BadInput` now, before anything is sent, if a report could not be written there later."""
    return None if path is None else _usable(path)


def _usable(path: str | Path) -> Path:
    from showonce.interop.report import MARK

    path = Path(path).expanduser()
    if path.suffix.lower() not in (".html", ".htm"):
        raise BadInput(
            f"A report is a web page, so its name ends in .html, and {path.name or path} does not."
        )
    try:
        folder = path.resolve().parent
        if not (folder.is_dir() and os.access(folder, os.W_OK)) or (path.exists() and not path.is_file()):
            raise BadInput(
                f"The report cannot be written to {path}. Name a file in a folder that you can write to."
            )
        if path.exists() and path.stat().st_size:
            with path.open("rb") as file:
                if MARK.encode() not in file.read(_HEAD_BYTES):
                    raise BadInput(
                        f"{path} is no showonce report, so it is not replaced. Choose another name."
                    )
    except OSError as error:
        raise cannot_write("The report", path, error) from None
    return path


def _write(path: Path, account: Account) -> None:
    from showonce.interop.report import render

    try:
        write_atomically(path.resolve(), "".join(render(account)).encode())
    except OSError as error:
        raise cannot_write("The report", path, error) from None


def added(result: Result, run: Run | Program, path: Path | None) -> Result:
    """The result, once the report is at `path`. Rows have been sent by now, so this does not raise.

    A program stands for a run that found no rows.
    """
    if path is None:
        return result
    try:
        if isinstance(run, Program):
            _write(path, Account(program=run.definition, folder=run.folder, rows=(), items=(), result=result))
        else:
            _write(path, of_run(run, result))
    except BadInput as error:
        return replace(result, ok=False, stopped=f"{result.stopped} {error}".strip())
    return replace(result, report=path)


def report(program: Program | str | Path, path: str | Path, *, ledger: str | None = None) -> Path:
    """Write the page for the batch that was last worked on, as the ledger has it now. Sends nothing.

    `ledger` is the address of a ledger in PostgreSQL, where that needs a password.

    >>> showonce.report("people.yaml", "people.html")
    """
    program, path = as_program(program), _usable(path)
    definition = program.definition
    # The ledger holds no secret, unless a cell of an ordinary column happens to be one.
    known = [os.environ.get(secrets.variable(name), "") for name in definition.secrets()]
    with program.folder.ledger(ledger, dry_run=True) as opened:
        account = of_ledger(definition, program.folder, opened, known)
        if account is None:
            raise BadInput("The program has not been run yet, so there is nothing to report. Run it first.")
        _write(path, account)
    return path
