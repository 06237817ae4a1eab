"""`run`: carry a program out."""

import asyncio
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlsplit

from showonce.api import reporting
from showonce.api.instruction_rows import with_parameters
from showonce.api.programs import Program, as_program
from showonce.documents.reading import read_rows
from showonce.documents.results import check_output
from showonce.documents.sheet import Sheet
from showonce.engine.inputs import Inputs
from showonce.errors import BadInput
from showonce.runner import secrets
from showonce.runner.binding import Binding, no_rows
from showonce.runner.results import Reporter, Result
from showonce.runner.run import Run
from showonce.runner.sessions import Sessions
from showonce.runner.settings import DEFAULT_TIMEOUT_S, Observer, Settings
from showonce.runner.spread.refusals import check_job, check_ledger
from showonce.runner.traits import reads_values, sends_rows
from showonce.runner.undecided import decide, worth_checking
from showonce.values.conventions import DateOrder, DecimalMark

if TYPE_CHECKING:
    from playwright.async_api import Page

Rows = str | Path | Iterable[Mapping[str, object]] | Sheet
"""A file, mappings in memory, or what `read_rows` returned."""


async def run(
    program: Program | str | Path,
    rows: Rows | None = None,
    page: "Page | None" = None,
    workers: int | None = None,
    timeout_s: float = DEFAULT_TIMEOUT_S,
    *,
    into: str | Path | None = None,
    values: Mapping[str, str] | None = None,
    out: str | Path | None = None,
    report: str | Path | None = None,
    cluster: str | None = None,
    ledger: str | None = None,
    processes: int | None = None,
    limit: int | None = None,
    rate: float | None = None,
    dry_run: bool = False,
    watch: bool = False,
    batch: Literal["auto", "again", "continue"] = "auto",
    only_new: bool = False,
    dates: DateOrder | None = None,
    decimal: DecimalMark | None = None,
    keep_records: bool = True,
    observer: Observer | None = None,
) -> Result:
    """Run a program for each row that is not done yet, or once if there are no rows.

    A step that fails shows in the result and does not raise. `BadInput` is raised before anything is sent.
    With `page`, the run uses that Playwright page and leaves it open. The keywords are the options of
    `showonce run`; `values` is `--set`. Without `keep_records`, records go to `out` alone. Without `workers`,
    there is one, or one for each thread of the `cluster`.

    >>> result = await showonce.run(program, "people.csv")
    >>> result.ok, result.records[0]["showonce_status"]
    (True, 'done')
    """
    program, observer = as_program(program), observer or Observer()
    definition = program.definition
    settings = Settings(
        workers=workers,
        processes=processes,
        cluster=cluster,
        timeout_s=timeout_s,
        limit=limit,
        rate=rate,
        dry_run=dry_run,
        watch=watch,
        batch=batch,
        only_new=only_new,
    )
    report = reporting.checked(report)
    check_job(definition, settings, observer, has_page=page is not None)
    if into is not None or definition.into:
        if ledger is not None:
            raise BadInput("A job on files keeps its ledger beside the program. Leave out --ledger.")
        from showonce.api.transferring import run_into

        conventions = dates, decimal
        return run_into(
            program,
            rows,
            into,
            settings,
            observer,
            values or {},
            conventions,
            out,
            keep_records,
            report=report,
        )
    if page is None and definition.start is None:
        raise BadInput(
            "The program was taught on a page that was given to it. "
            "Pass `page=`, or add `start: ADDRESS` to it."
        )
    if only_new and not reads_values(definition):
        raise BadInput("--new is for programs that read values from pages, and this one reads none.")
    if rows is None or isinstance(rows, Sheet):
        sheet = rows or no_rows()
    else:
        sheet = read_rows(rows, expected=definition.needed_columns(), ask=observer.ask)
    sheet = with_parameters(definition, sheet)
    if out is not None:
        out = Path(out).expanduser()
        check_output(out, inputs=filter(None, (sheet.path, program.path)))
    binding = Binding(definition, sheet, values or {})
    binding.check()
    binding.settle(observer.ask, dates=dates, decimal=decimal)

    with program.folder.ledger(ledger, dry_run=dry_run) as opened:
        check_ledger(opened, settings)
        plan = binding.plan(
            opened,
            mode=batch,
            repeatable=rows is None or not sends_rows(definition),
            ask=observer.ask,
            dry_run=dry_run,
        )
        due = (
            (sheet.lines[at], Inputs(binding.cells(at), binding.dates, binding.decimals))
            for at in worth_checking(binding, plan.todo)
        )
        definition = decide(definition, due, observer.ask, program.amend)
        sessions = Sessions(definition, settings, observer, page=page, downloads=program.folder.downloads)
        if plan.todo and definition.request_column() and cluster is None:
            from showonce.meaning.matching import prepare

            await asyncio.to_thread(prepare)
        known = {}
        if (plan.todo or definition.after) and cluster is None:
            known = secrets.resolve(
                definition,
                site=urlsplit(definition.start or (page.url if page else "")).netloc,
                prompt=observer.ask_secret,
                signed_in=definition.login is not None or sessions.has_kept_sign_in,
            )
        this = Run(
            definition,
            binding,
            plan,
            ledger=opened,
            folder=program.folder,
            sessions=sessions,
            secrets=known,
            settings=settings,
            observer=observer,
            keep=program.keep,
        )
        await this.go()
        return reporting.added(_report(this, out=out, keep_records=keep_records), this, report)


def _report(finished: Run, *, out: Path | None, keep_records: bool) -> Result:
    try:
        return Reporter(finished).report(out=out, keep_records=keep_records)
    except BadInput as error:
        # Rows have been sent by now, so this is no longer bad input.
        finished.halted = f"{finished.halted} {error} No row is sent twice for that.".strip()
        return Reporter(finished).report(out=None, keep_records=keep_records)
