"""`run(..., into=...)` and `undo`: jobs on sheets, calendars and folders."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from showonce.api import reporting
from showonce.api.programs import Program, as_program
from showonce.api.sources import rows_for
from showonce.documents.reading import calendar_text
from showonce.documents.results import check_output
from showonce.documents.sheet import Sheet
from showonce.documents.targets.files import Filer
from showonce.engine.changes import CellInputs, PathInputs
from showonce.errors import BadInput
from showonce.program.states import Kind
from showonce.program.steps import MoveFile
from showonce.runner.results import Reporter, Result
from showonce.runner.sessions import Sessions
from showonce.runner.settings import Observer, Settings
from showonce.runner.transfers import last_run
from showonce.runner.transfers.keeping import Kept, TargetBinding, alone
from showonce.runner.transfers.last_run import Undone
from showonce.runner.transfers.run import TransferRun
from showonce.runner.undecided import decide
from showonce.values.conventions import DateOrder, DecimalMark

if TYPE_CHECKING:
    from showonce.api.running import Rows


def kind_of(path: Path) -> Kind:
    if not path.exists():
        raise BadInput(f"There is no file or folder {path}. Check the name.")
    return "folder" if path.is_dir() else "calendar" if calendar_text(path) else "sheet"


def _target(program: Program, into: str | Path | None) -> Path:
    wanted = program.definition.into
    if wanted is None:
        raise BadInput("--into is for programs made with showonce learn. This one works in a browser.")
    if into is None:
        raise BadInput(f"The program writes into a {wanted.kind}. Name it with --into.")
    target = Path(into).expanduser().resolve()
    if (found := kind_of(target)) != wanted.kind:
        raise BadInput(f"The program writes into a {wanted.kind}, and {into} is a {found}. Check --into.")
    return target


def _without_results(sheet: Sheet, program: Program, target: Path) -> Sheet:
    """A copy that lands beside its original is no new file to work on, and neither is the program."""
    if sheet.kind != "folder":
        raise BadInput("The program works on files. Give a file or a folder with --rows.")
    filer = Filer(target)
    made = {(mark, path) for mark, paths in Kept(program.folder).made.items() for path in paths}
    rows = [
        row
        for row in sheet.rows
        if (row[-1].rpartition("/")[2], filer.relative(row[-2])) not in made and row[-2] != str(program.path)
    ]
    # Recovery may have finished a move since the folder was read.
    rows = [row for row in rows if os.path.lexists(row[-2])]
    return replace(sheet, rows=rows, lines=range(1, len(rows) + 1))


def run_into(
    program: Program,
    rows: "Rows | None",
    into: str | Path | None,
    settings: Settings,
    observer: Observer,
    values: Mapping[str, str],
    conventions: tuple[DateOrder | None, DecimalMark | None],
    out: str | Path | None,
    keep_records: bool,
    report: Path | None = None,
) -> Result:
    target, definition, folder = _target(program, into), program.definition, program.folder
    if rows is None:
        raise BadInput("Say what to take the rows from, with --rows.")
    if settings.watch or settings.only_new:
        raise BadInput("--watch and --new are for jobs in a browser. Leave them out.")
    sheet = rows if isinstance(rows, Sheet) else rows_for(definition, rows, ask=observer.ask)
    if out is not None:
        out = Path(out).expanduser()
        check_output(out, inputs=filter(None, (sheet.path, program.path, target)))
    with alone(folder), folder.ledger() as ledger:
        if not settings.dry_run:
            last_run.recover(folder, ledger)
        if target.is_dir():
            sheet = _without_results(sheet, program, target)
        if not sheet.rows:
            last_run.finish(folder)
            result = Result(ok=True, changes=[f"{sheet.path} has no files left to work on."])
            return reporting.added(result, program, report)
        binding = TargetBinding(definition, sheet, values, target=target)
        binding.check()
        binding.settle(observer.ask, dates=conventions[0], decimal=conventions[1])
        plan = binding.plan(ledger, mode=settings.batch, ask=observer.ask, dry_run=settings.dry_run)
        if any(isinstance(step, MoveFile) for step in definition.every_step()):
            # A file that is still here has not been moved, whatever became of an earlier one like it.
            skipped = {
                one.id for one in ledger.entries(id for id in plan.ids if id >= 0) if one.state == "skipped"
            }
            plan.todo = [index for index, id in enumerate(plan.ids) if id not in skipped]
        kind = PathInputs if target.is_dir() else CellInputs
        due = (
            (sheet.lines[at], kind(binding.cells(at), binding.dates, binding.decimals)) for at in plan.todo
        )
        definition = decide(definition, due, observer.ask, program.amend)
        this = TransferRun(
            definition,
            binding,
            plan,
            ledger=ledger,
            folder=folder,
            # Never opened.
            sessions=Sessions(definition, settings, observer, page=None, downloads=folder.downloads),
            secrets={},
            settings=settings,
            observer=observer,
            keep=program.keep,
        )
        changes = this.carry_out(target)
        result = replace(Reporter(this).report(out=out, keep_records=keep_records), changes=changes)
        return reporting.added(result, this, report)


async def undo(program: Program | str | Path) -> Undone:
    """Take back the last run with `into` that changed something. What was changed since then stays.

    >>> (await showonce.undo("filing.yaml")).rows
    12
    """
    program = as_program(program)
    if program.definition.into is None:
        raise BadInput(
            "Only a job on a sheet, a calendar or a folder can be undone. This one works in a browser."
        )
    with alone(program.folder), program.folder.ledger() as ledger:
        return last_run.undo(program.folder, ledger)
