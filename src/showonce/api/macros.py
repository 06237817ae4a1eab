"""Answering one instance of a program's question, with no ledger and nothing written."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

from showonce.api.programs import Program, as_program
from showonce.engine.choosing import Recall, only_looks
from showonce.engine.findings import Source, Unsure
from showonce.engine.inputs import Inputs
from showonce.engine.interpreter import Interpreter
from showonce.engine.job import Job
from showonce.engine.patience import Pace
from showonce.engine.stops import Failed, Stop
from showonce.engine.surface import SurfaceError
from showonce.errors import BadInput
from showonce.program.model import Program as Definition
from showonce.program.steps import any_commit
from showonce.runner import secrets
from showonce.runner.sessions import Sessions
from showonce.runner.settings import DEFAULT_TIMEOUT_S, Observer, Settings
from showonce.trace.secrecy import redact

if TYPE_CHECKING:
    from playwright.async_api import Page

# A caller's page keeps its snapshot from one question to the next.
_RECALLS: "WeakKeyDictionary[Page, Recall]" = WeakKeyDictionary()


@dataclass
class Reply:
    """What a macro made of one set of parameter values."""

    records: list[dict[str, str]] = field(default_factory=list)
    """The picked values: one record, or one for each of a tie or a list."""
    sources: list[Source] = field(default_factory=list)
    url: str = ""
    readings: dict[str, str] = field(default_factory=dict)
    """What each parameter was taken for."""
    problem: str = ""
    """Why there is no answer."""
    unsure: str | None = None
    """The parameter that named nothing, or more than one thing."""
    ambiguous: bool = False
    candidates: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def answers(self) -> list[str]:
        texts = (", ".join(filter(None, record.values())) for record in self.records)
        return list(filter(None, texts))

    @property
    def text(self) -> str | None:
        return "; ".join(dict.fromkeys(self.answers)) or None


class _Notes:
    """The books of a row that saves nothing. Implements `engine.journal.Journal`."""

    resume: Mapping[str, Any] | None = None
    bookmark: Mapping[str, Any] | None = None

    def __init__(self) -> None:
        self.records: list[dict[str, str]] = []

    def emit(self, record: Mapping[str, str]) -> None:
        self.records.append(dict(record))

    def restart(self) -> None:
        self.records.clear()

    def fell_short(self, reason: str) -> None:
        raise Failed(reason)

    def progressed(self) -> bool:
        return False

    def item(self, key: str, cells: Mapping[str, str]) -> None:
        return None

    async def committing(self) -> None:
        """Only a sign-in gets here."""

    def committed(self, resume: Mapping[str, Any]) -> None: ...

    def refused(self) -> None: ...

    def set_bookmark(self, bookmark: Mapping[str, Any]) -> None: ...

    async def ended(self, stop: Stop | None) -> None: ...


def _checked(program: Program, page: "Page | None") -> Definition:
    definition, name = program.definition, program.path or "This program"
    if definition.question is None:
        raise BadInput(f"{name} answers no question. Teach one with: showonce teach URL --question QUESTION")
    if any_commit([*definition.before, *definition.steps]):
        raise BadInput(f"{name} saves something on the site, so it needs the ledger. Use showonce run.")
    if page is None and definition.start is None:
        raise BadInput(
            f"{name} was taught on a page that was given to it. Pass `page=`, or add `start:` to it."
        )
    if page is not None and page.url == definition.start and only_looks(definition) and not definition.before:
        return definition.model_copy(update={"start": None})
    return definition


class Macro:
    """A program with a question, and a page on which it answers."""

    def __init__(self, interpreter: Interpreter, job: Job, known: Mapping[str, str]) -> None:
        self._interpreter = interpreter
        self._job = job
        self._secrets = known
        self._secret = secrets.teller(known)
        self._opened = False

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        program: Program | str | Path,
        page: "Page | None" = None,
        timeout_s: float = DEFAULT_TIMEOUT_S,
        *,
        stay: bool = False,
        observer: Observer | None = None,
    ) -> AsyncIterator[Self]:
        """A caller's page is put back where the macro begins, unless it is to `stay` at the answer."""
        program, observer = as_program(program), observer or Observer()
        definition, pace = _checked(program, page), Pace()
        settings = Settings(timeout_s=timeout_s)
        sessions = Sessions(definition, settings, observer, page=page, downloads=program.folder.downloads)
        home = definition.start or (page.url if page else "")
        known = secrets.resolve(
            definition,
            site=urlsplit(home).netloc,
            prompt=observer.ask_secret,
            signed_in=definition.login is not None or sessions.has_kept_sign_in,
        )
        try:
            async with sessions.open() as session:
                surface = session.surface
                run = Interpreter(definition, surface, timeout_s=timeout_s, pace=pace, files=lambda cell: [])
                if page is not None:
                    run.chooser.recall = _RECALLS.setdefault(page, Recall())
                macro = cls(run, Job(run, pace, session), known)
                yield macro
                moved = macro._opened and not run.chooser.stayed
                if page is not None and moved and not stay and not home.startswith("about:"):
                    with suppress(SurfaceError, Stop):
                        await surface.close_windows()
                        await run.actions.go(home, fresh=True)
                        await surface.stamp()
        finally:
            await sessions.close()

    def _inputs(self, values: Mapping[str, str]) -> Inputs:
        program = self._interpreter.program
        assert program.question is not None
        wanted = program.question.parameters.keys()
        if odd := wanted ^ values.keys():
            raise BadInput(
                f'The question "{program.question.asks}" needs a value for each of {", ".join(wanted)}, '
                f"and for nothing else. That is not so for: {', '.join(sorted(odd))}."
            )
        cells = {name: str(value).strip() for name, value in values.items()}
        return Inputs(cells, program.columns.dates, program.columns.decimals, secret=self._secret)

    async def answer(self, values: Mapping[str, str]) -> Reply:
        """A name that the page lacks, or a step that fails, shows in the reply and does not raise."""
        inputs, notes, run = self._inputs(values), _Notes(), self._interpreter
        reply = Reply()
        try:
            if not self._opened:
                await self._job.open(Inputs(secret=self._secret), _Notes())
                self._opened = True
            await self._job.row(inputs, notes, _Notes())
            reply.records, reply.sources = notes.records, run.chooser.findings.sources
        except Unsure as unsure:
            reply.problem, reply.unsure, reply.candidates = str(unsure), unsure.parameter, unsure.candidates
            reply.ambiguous = unsure.ambiguous
        except (Stop, SurfaceError) as stop:
            reply.problem = redact(str(stop), set(self._secrets.values()))
        findings = run.chooser.findings
        reply.readings = dict(values) | findings.readings
        reply.url = reply.sources[0].url if reply.sources else run.surface.url
        reply.notes = list(run.finder.notes)
        if not reply.problem and reply.text is None:
            reply.problem = "The record was found, but the page shows no such value for it."
        return reply


async def answer(
    program: Program | str | Path,
    values: Mapping[str, str],
    page: "Page | None" = None,
    timeout_s: float = DEFAULT_TIMEOUT_S,
    *,
    stay: bool = False,
) -> Reply:
    """Answer the program's question for these values of its parameters.

    >>> (await answer(program, {"stat": "hits", "player": "Rafael Devers"})).text
    '165'
    """
    async with Macro.open(program, page, timeout_s, stay=stay) as macro:
        return await macro.answer(values)
