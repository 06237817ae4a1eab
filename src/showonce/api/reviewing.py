"""`review`: settle the rows that a run could not."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from showonce.api.programs import Program, as_program
from showonce.errors import BadInput
from showonce.program.requests import Answer, wording
from showonce.program.steps import Go
from showonce.runner.ledger import Entry, Ledger
from showonce.runner.traits import has_one_commit, steps_done_by


def _opened(program: Program, url: str | None) -> AbstractContextManager[Ledger]:
    if url is not None and program.definition.into:
        raise BadInput("A job on files works on one machine, and keeps its ledger there. Leave out --ledger.")
    return program.folder.ledger(url)


def unsettled(program: Program | str | Path, *, ledger: str | None = None) -> list[Entry]:
    """The parked, uncertain, failed and partly sent rows, each with its cells, reason and screenshot.

    `ledger` is the address of a PostgreSQL database, as for `run`.
    """
    with _opened(as_program(program), ledger) as opened:
        return opened.unsettled()


def may_have_more_to_send(program: Program, entry: Entry) -> bool:
    """Whether the row is uncertain at a commit that other commits may follow."""
    definition = program.definition
    is_last = steps_done_by(definition, entry.commits + 1) == len(definition.steps)
    return entry.state == "uncertain" and not (has_one_commit(definition) or is_last)


def _next_step(program: Program, entry: Entry, *, commit_finished: bool) -> int | None:
    """Where a partly sent row goes on, if the ledger does not know the way there by itself."""
    commits = entry.commits + (commit_finished and entry.state == "uncertain")
    known = entry.resume.get("commits") == commits and entry.resume.get("next") is not None
    if known and entry.resume.get("of") == len(program.definition.steps):
        return None
    return steps_done_by(program.definition, commits)


def _begins_on_a_page(program: Program, index: int) -> bool:
    rest = program.definition.steps[index:]
    return bool(rest) and not isinstance(rest[0], Go)


def needs_address(program: Program, entry: Entry, *, commit_finished: bool) -> bool:
    """Whether `settle` has to be told the page on which the rest of the row begins."""
    index = _next_step(program, entry, commit_finished=commit_finished)
    return index is not None and _begins_on_a_page(program, index)


def _resume(program: Program, entry: Entry, address: str | None, *, finished: bool) -> dict[str, Any] | None:
    index = _next_step(program, entry, commit_finished=finished)
    if index is None or (address is None and _begins_on_a_page(program, index)):
        return None
    if address and urlsplit(address).scheme not in ("http", "https"):
        raise BadInput(f'"{address}" is not a web address. Copy the whole of it from the browser.')
    picked = entry.resume.get("picked", {})
    return {
        "next": index,
        "of": len(program.definition.steps),
        "url": address or "",
        "picked": picked,
        "requests": entry.resume.get("requests"),
    }


def answer(
    program: Program | str | Path,
    entry: Entry,
    request: str,
    *,
    choose: str | Sequence[str] = (),
    say: str = "",
    memo: bool = False,
    leave_out: bool = False,
    keep: bool = False,
    ledger: str | None = None,
) -> None:
    """Say what one of a parked row's `doubts` means. Once all are answered, the next run sends the row.

    Give one of: the options to `choose`, other words to `say`, `memo` for the memo box, or `leave_out`.
    The answer holds for this row. With `keep` it joins the program, for every row with that wording.

    >>> entry = showonce.unsettled(program)[0]
    >>> doubt = entry.doubts[0]
    >>> showonce.answer(program, entry, doubt.request, choose=doubt.candidates[0].name)
    """
    program, said = as_program(program), wording(request)
    doubts = entry.values.get("doubts", []) if entry.doubts else []
    left = [doubt for doubt in doubts if wording(doubt[0]) != said]
    if len(left) == len(doubts):
        waiting = ", ".join(f'"{doubt.request}"' for doubt in entry.doubts) or "none"
        raise BadInput(
            f'Row {entry.line} waits for no answer about "{request}". Its open requests: {waiting}.'
        )
    try:
        names = [choose] if isinstance(choose, str) else list(choose)
        given = Answer(choose=list(filter(None, names)), say=say, memo=memo, leave_out=leave_out)
    except ValueError:
        raise BadInput("Answer with exactly one of choose=, say=, memo=True and leave_out=True.") from None
    with _opened(program, ledger) as opened:
        opened.answer(entry, {said: given}, values={**entry.values, "doubts": left})
    if keep:
        program.keep(program.definition.requests.keeping(request, given))
    if not left:
        settle(program, entry, "again", ledger=ledger)


def settle(
    program: Program | str | Path,
    entry: Entry,
    action: Literal["done", "again", "skip"],
    *,
    corrections: Mapping[str, str] | None = None,
    from_start: bool = False,
    commit_finished: bool = False,
    address: str | None = None,
    ledger: str | None = None,
) -> None:
    """Mark a row done, skip it, or let the next run send it, with corrected cells if any are given.

    A partly sent row goes on after its finished commits, unless `from_start`. `commit_finished` says that
    the site has an uncertain row's doubtful commit. `address` is the page on which the rest of the row
    begins, where the run did not get to see it; an empty one stands for the page on which rows begin.

    >>> for entry in showonce.unsettled(program):
    ...     showonce.settle(program, entry, "skip")
    """
    program = as_program(program)
    if action not in ("done", "again", "skip"):
        raise BadInput(f'A row is settled as "done", "again" or "skip", not as "{action}".')
    if unknown := set(corrections or ()) - entry.cells.keys():
        raise BadInput(f"The row has no column {', '.join(unknown)}. It has: {', '.join(entry.cells)}.")
    if secret := set(corrections or ()) & program.definition.secret_columns():
        raise BadInput(
            f"{', '.join(secret)} is a secret, which the ledger does not keep. Correct it in the sheet."
        )
    resume = _resume(program, entry, address, finished=commit_finished) if action == "again" else None
    with _opened(program, ledger) as opened:
        opened.settle(
            entry,
            action,
            corrections=corrections,
            from_start=from_start,
            commit_finished=commit_finished,
            resume=resume,
        )
