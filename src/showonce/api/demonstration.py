"""A demonstration while it is being recorded."""

from collections.abc import Collection, Iterable
from contextlib import AsyncExitStack
from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING

from showonce.api.programs import Program
from showonce.api.reviewing import settle
from showonce.api.shown_rows import ShownRows
from showonce.browser.logins import keep_login
from showonce.browser.recorder import Recorder
from showonce.errors import BadInput
from showonce.learn.evidence import looks_sent
from showonce.learn.instructed import learn_instructions
from showonce.learn.learning import Learned, learn
from showonce.learn.lesson import Lesson
from showonce.learn.questions import unused_parameters
from showonce.learn.taught import taught_items
from showonce.page.records import read
from showonce.program import steps as s
from showonce.program.model import Program as Definition
from showonce.program.rules import TOTALS
from showonce.runner.folder import Folder
from showonce.runner.ledger import Entry
from showonce.trace import trace as traces
from showonce.trace.events import Event, Picking
from showonce.trace.secrecy import HIDDEN, may_be_secret, redact
from showonce.trace.trace import Corrections, Trace

if TYPE_CHECKING:
    from playwright.async_api import Locator, Page

# A script goes on the moment it has clicked Save, while a page can take this long to say that it worked.
_SLOWEST_MESSAGE_S = 1.5


def _saves(lesson: Lesson) -> bool:
    return s.any_commit([*lesson.steps["steps"], *lesson.steps["after"]])


def _after_last_commit(lesson: Lesson) -> list[s.Step] | None:
    steps = [step for phase in lesson.steps.values() for step in s.walk(phase)]
    last = max((at for at, step in enumerate(steps) if s.any_commit([step])), default=None)
    return None if last is None else steps[last + 1 :]


def _awaits_sign(lesson: Lesson) -> bool:
    later = _after_last_commit(lesson)
    return later is not None and not any(isinstance(step, s.Expect) for step in later)


def _may_save_by_itself(lesson: Lesson) -> bool:
    """A page that saves as you type does so after a pause."""
    return lesson.row_index is not None and any(isinstance(x, s.Entering) for x in lesson.steps["steps"][-1:])


def _ends_in_success(lesson: Lesson) -> bool:
    later = _after_last_commit(lesson) or []
    return (
        bool(later) and isinstance(later[0], s.Expect) and not any(isinstance(x, s.Entering) for x in later)
    )


def _ignoring(definition: Definition, names: Collection[str]) -> Definition:
    """The program, with these columns no longer a reason to park a row."""
    known = definition.columns
    changes = {
        "unused": [*known.unused, *(name for name in (*known.not_shown, *known.left_alone) if name in names)],
        "not_shown": [name for name in known.not_shown if name not in names],
        "left_alone": {name: said for name, said in known.left_alone.items() if name not in names},
    }
    return definition.model_copy(update={"columns": known.model_copy(update=changes)})


class Demonstration:
    """Work in `page` as a person would, then call `finish`."""

    def __init__(
        self,
        page: "Page",
        recorder: Recorder,
        trace: Trace,
        rows: ShownRows,
        *,
        base: Program | None = None,
        entry: Entry | None = None,
    ) -> None:
        self.page = page
        self.recorder = recorder
        self.trace = trace
        self.rows = rows
        self.base = base
        """The program that is being extended."""
        self._entry = entry
        self._earlier = [traces.loads(text) for text in base.folder.traces()] if base else []
        self._before_undo: Corrections | None = None
        """The corrections with which the trace last showed a row being sent."""
        self._program: Program | None = None
        self.closing = AsyncExitStack()
        """Holds the browser of a demonstration that no `async with` ends."""

    def __repr__(self) -> str:
        row = {name: HIDDEN if may_be_secret(name) else cell for name, cell in self.row.items()}
        said = "finished" if self._program else f"at {self.page.url}" + f", row to show: {row}" * bool(row)
        return f"<Demonstration {redact(said, self.trace.secrets())}>"

    async def close(self) -> None:
        """End a demonstration that was begun with `await teach(...)`. `finish` does this too."""
        await self.closing.aclose()

    @property
    def row_index(self) -> int | None:
        return self.rows.offered[-1] if self.rows.offered else None

    @property
    def row(self) -> dict[str, str]:
        """The row to show now, or a question's example. Empty for a job without rows."""
        if self.trace.question:
            return dict(self.trace.question.example)
        return self.rows.sheet.row(self.rows.offered[-1]) if self.rows.sheet else {}

    def show_row(self, index: int) -> None:
        """Show the row at this index of the sheet, instead of the one that was offered."""
        if not 0 <= index < len(self.rows.table.rows):
            raise BadInput(f"The sheet has no row at index {index}.")
        self.rows.offered[-1], self.trace.rows[-1] = index, self.rows.table.row(index)

    def learned(self) -> Learned:
        """What has been understood so far. It works on a copy of the trace, so a thread may call it."""
        trace = replace(self.trace, events=list(self.trace.events))
        base = self.base.definition if self.base else None
        if trace.instruction:
            return learn_instructions(trace, base=base, earlier=self._earlier)
        return learn(trace, self.rows.table, offered=self.rows.offered, base=base, earlier=self._earlier)

    def learned_so_far(self) -> tuple[Learned, str]:
        """Like `learned`, but where the last row contradicts the others, that row alone, and the reason.

        A row that is half typed often does.
        """
        try:
            return self.learned(), ""
        except BadInput as conflict:
            known = self.trace.corrections
            alone = replace(known, undone=known.undone | set(range(self._last_mark())))
            trace = replace(self.trace, events=list(self.trace.events), corrections=alone)
            return learn(trace, self.rows.table, offered=self.rows.offered), str(conflict)

    def _last_mark(self) -> int:
        """The index of the event at which the last row began."""
        return max((at for at, event in enumerate(self.trace.events) if event.type == "next_row"), default=0)

    async def settled(self) -> Learned:
        """What is understood once the site has answered. Raises `BadInput` if it refused the row."""
        await self.recorder.rest()
        learned = self.learned()
        unfinished = _awaits_sign(learned.lessons[-1]) or _may_save_by_itself(learned.lessons[-1])
        if unfinished and await self.recorder.wait_for_news(_SLOWEST_MESSAGE_S):
            await self.recorder.rest()
            learned = self.learned()
        if refusal := learned.lessons[-1].refusal:
            raise BadInput(
                f"The site did not take the shown row: {redact(refusal, self.trace.secrets())} "
                "Correct it in the page and save it again."
            )
        for at, lesson in enumerate(learned.lessons):
            if lesson.row_index is not None:
                self.rows.offered[at] = lesson.row_index
                self.trace.rows[at] = self.rows.table.row(lesson.row_index)
        return learned

    def undo(self, actions: Iterable[int], learned: Learned) -> None:
        """Forget these actions of what is now `learned`. A row that they sent stays sent."""
        last = learned.lessons[-1]
        if looks_sent(last, self.trace.corrections) or s.any_commit(last.steps["after"]):
            self.rows.note_sent(learned)
        if _saves(learned.lessons[-1]) and not learned.lessons[-1].refusal:
            self._before_undo = deepcopy(self.trace.corrections)
        self.trace.corrections.undone.update(actions)

    async def next_row(self) -> None:
        """End this row, and offer the one that fills most of the columns not shown yet."""
        self.rows.note_sent(await self.settled())
        if self.rows.sheet:
            self.rows.offered.append(self.rows.best())
            self.trace.rows.append(self.rows.table.row(self.rows.offered[-1]))
        self.recorder.add(Event("next_row"))

    async def start_rows(self) -> None:
        """What was done so far, after the sign-in, is done once, before the rows."""
        await self.recorder.rest()
        self.recorder.add(Event("start_rows"))

    async def end_rows(self) -> None:
        """What is done from now on is done once, after the rows."""
        await self.settled()
        self.recorder.add(Event("end_rows"))

    async def pick(
        self,
        locator: "Locator",
        name: str,
        attribute: str | None = None,
        every: bool = False,
        *,
        total: str | None = None,
    ) -> str:
        """Read a value, and return it. `every` reads it from each record of the list that it lies in.

        For a question, `total` gives the "count", "sum" or "average" of the records that fit.

        >>> await demo.pick(demo.page.get_by_role("link").first, "Link", attribute="href", every=True)
        """
        if not name.strip():
            raise BadInput("A picked value needs a name, which becomes its column in the results.")
        if total is not None and (total not in TOTALS or self.trace.question is None):
            raise BadInput(f"A total belongs to a question, and is one of: {', '.join(TOTALS)}.")
        event = await self.recorder.pick(locator, Picking(name.strip(), attribute, every, total=total))
        node = event.snapshot.get(event.node) if event.snapshot else None
        if node is None:
            raise BadInput(f'What was picked as "{name}" is not a part of the page that can be read.')
        return read(node, attribute)

    async def all_pages(self) -> None:
        """Go through every page of the list on this page, by its pager or by scrolling."""
        await self.recorder.rest(patient=False)
        self.recorder.add(Event("all_pages", snapshot=await self.recorder.current_snapshot()))

    async def finish(self, *, ignoring: Collection[str] = ()) -> Program:
        """Stop recording and return the program. The shown rows count as done.

        A row that fills a column which no shown row filled is parked, unless `ignoring` names the column.
        """
        if self._program is None:
            learned = await self.settled()
            if learned.program is None:
                raise BadInput(
                    "Nothing was shown that could be repeated. Do the job once in the browser, then finish."
                )
            if fault := unused_parameters(learned.program):
                raise BadInput(fault)
            if learned.program.login:
                await keep_login(self.page.context, learned.program.login)
            await self.recorder.stop()
            self.rows.note_sent(learned)
            self._program = self._new_program(_ignoring(learned.program, ignoring), learned)
            self._record_sent(self._program)
            await self.close()
        return self._program

    def break_off(self) -> Program | None:
        """A program whose ledger has the rows that were sent, or None if none was. Needs no browser.

        A program that was being extended stays as it was, since the new steps may be half of something.
        """
        if self._program:
            return self._program
        learned, conflict = self.learned_so_far()
        last = learned.lessons[-1]
        self.rows.note_sent(learned)
        if last.row_index in self.rows.sent and _saves(last) and not _ends_in_success(last):
            self.rows.sent[last.row_index] = "uncertain"
        if not self.rows.sent and not taught_items(learned):
            return None
        if self.base:
            self.base.folder.taught_items |= taught_items(learned)
            self._program = self.base
        else:
            if conflict or last.refusal or not _saves(last):
                learned = self._back_to_last_commit(learned, conflict=bool(conflict))
            assert learned.program is not None
            self._program = self._new_program(learned.program, learned)
        self._record_sent(self._program)
        return self._program

    def _back_to_last_commit(self, learned: Learned, *, conflict: bool) -> Learned:
        """Without a last row that is of no use, or with the commit back that was undone."""
        if self._last_mark() and (conflict or any(map(_saves, learned.lessons[:-1]))):
            del self.trace.events[self._last_mark() :]
        elif self._before_undo:
            self.trace.corrections = self._before_undo
        return self.learned()

    def trace_to_keep(self, learned: Learned) -> str:
        """As it is stored, without one-time codes."""
        codes = [move.element.id for lesson in learned.lessons for move in lesson.codes]
        return traces.dumps(self.trace, never=codes)

    def _new_program(self, definition: Definition, learned: Learned) -> Program:
        folder = self.base.folder if self.base else Folder(None)
        folder.set_traces([*folder.traces(), self.trace_to_keep(learned)])
        folder.taught_items |= taught_items(learned)
        return Program(definition, folder)

    def _record_sent(self, program: Program) -> None:
        if self._entry is None:
            self.rows.record(program)
        elif self.rows.sent.get(0) == "done":
            settle(program, self._entry, "done")
        elif self.rows.sent:
            with program.folder.ledger() as ledger:
                if claimed := ledger.claim(self._entry.id):
                    ledger.committing(claimed)
                    ledger.finish(claimed, "uncertain", note="Teaching ended before this row was confirmed.")
