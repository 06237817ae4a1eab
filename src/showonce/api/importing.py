"""`import_recording`: a program from what another recorder wrote down."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from showonce.api.programs import Program
from showonce.api.running import Rows
from showonce.api.shown_rows import ShownRows
from showonce.documents.reading import read_rows
from showonce.documents.sheet import Sheet
from showonce.errors import Ask, BadInput, Question, Unanswered
from showonce.interop.recordings.lesson import Imported, learn_recording
from showonce.interop.recordings.reading import read_recording
from showonce.program import english
from showonce.program import steps as s
from showonce.program.model import Program as Definition
from showonce.program.template import slots
from showonce.runner.folder import Folder
from showonce.runner.settings import Observer
from showonce.trace.secrecy import redact

# A shorter password, or a plain word, turns up in addresses and selectors by chance.
_SHORTEST_TELLING_SECRET = 8


def _constants(definition: Definition) -> Iterator[str]:
    for step in definition.steps:
        if isinstance(step, s.Entering) and isinstance(step.value, str) and not slots(step.value):
            yield f"{english.words(step.words)} is {english.value(step.value)}"


def _remarks(imported: Imported, sheet: Sheet | None) -> Iterator[str]:
    definition = imported.program
    if constants := list(_constants(definition)):
        yield f"Constants, the same {'for every row' if sheet else 'in every run'}: {'; '.join(constants)}"
    if imported.idle:
        counted = (name + f" ({times} times)" * (times > 1) for name, times in Counter(imported.idle).items())
        yield f"Needs no step: {', '.join(counted)}"
    if imported.by_names:
        yield "The recorded values are in no row of the sheet, so fields and columns are paired by name."
    if any(target.may_save for target in definition.targets.values()):
        yield "A recording does not show which clicks save, so each one that may is guarded by the ledger."


def _was_sent(sheet: Sheet, index: int, sent: bool | None, ask: Ask) -> bool:
    if sent is None:
        text = f"The recording enters row {sheet.lines[index]}. Does the site have that row?"
        choices = {"yes": "Yes: count it as done", "no": "No: a run is to enter it"}
        with suppress(Unanswered):
            return ask(Question(text, choices, "")) == "yes"
    return bool(sent)


async def import_recording(
    recording: str | Path,
    rows: Rows | None = None,
    *,
    test: str | None = None,
    secret_fields: Collection[str] = (),
    sent: bool | None = None,
    observer: Observer | None = None,
) -> Program:
    """The program for a Chrome DevTools Recorder JSON file, or a Selenium IDE project. Opens no browser.

    With `rows`, the recorded values become columns. `test` names one test or suite of a project, and
    `secret_fields` the fields that hold secrets though their names do not say so. `sent` says that the site
    has the recorded row, which then counts as done. The observer is told the constants, and what is left
    out. An unsupported command raises `BadInput`, which names it.

    >>> program = await showonce.import_recording("add-customer.json", "customers.csv", sent=True)
    >>> program.save("customers.yaml")
    """
    observer = observer or Observer()
    recorded = read_recording(Path(recording).expanduser(), test=test, ask=observer.ask)
    sheet = rows if rows is None or isinstance(rows, Sheet) else read_rows(rows, ask=observer.ask)
    shown = ShownRows(sheet, None)
    imported = learn_recording(recorded, shown.table, secret_fields=secret_fields)
    program, index = Program(imported.program, Folder(None)), imported.row_index
    telling = [one for one in imported.secrets if len(one) >= _SHORTEST_TELLING_SECRET and not one.isalpha()]
    if redact(dumped := imported.program.model_dump_json(), telling) != dumped:
        raise BadInput(
            f"{recorded.name} has a password inside an address or another text, where it cannot be made a "
            "secret. Take it out there."
        )
    if sent and index is None:
        raise BadInput(
            "--sent is for a recording of one of the sheet's rows, and this is none. Leave it out."
        )
    for remark in _remarks(imported, sheet):
        observer.told(remark)
    if sheet and index is not None and s.any_commit(imported.program.steps):
        row = f"Row {sheet.lines[index]} is the recorded one"
        if _was_sent(sheet, index, sent, observer.ask):
            shown.sent[index] = "done"
            shown.record(program)
            observer.told(f"{row}, and counts as done.")
        else:
            advice = " If the site has it, import with --sent --replace." if sent is None else ""
            observer.told(f"{row}, and a run will enter it.{advice}")
    return program
