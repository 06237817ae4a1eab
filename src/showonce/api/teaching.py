"""`teach`: record a demonstration and learn a program from it."""

import re
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from showonce.api.programs import Program, as_program
from showonce.api.running import Rows
from showonce.browser.launch import browsers
from showonce.browser.logins import keep_login, login_path, new_context, sign_in_window
from showonce.browser.recorder import Recorder
from showonce.documents.reading import read_rows
from showonce.documents.sheet import Sheet
from showonce.errors import BadInput, nobody
from showonce.learn.learning import Learned, learn
from showonce.learn.table import Table
from showonce.learn.taught import taught_items
from showonce.page.records import read
from showonce.program import steps as s
from showonce.program.model import Program as Definition
from showonce.runner.batches import record_taught
from showonce.runner.binding import Binding
from showonce.runner.folder import Folder
from showonce.runner.history import rows_so_far
from showonce.runner.ledger import State
from showonce.trace import trace as traces
from showonce.trace.events import Event, Picking
from showonce.trace.trace import Trace

if TYPE_CHECKING:
    from playwright.async_api import Locator, Page

# A script goes on the moment it has clicked Save, while a page can take this long to say that it worked.
_SLOWEST_MESSAGE_S = 1.5


class Demonstration:
    """Work in `page` as a person would, then call `finish`."""

    def __init__(self, page: "Page", sheet: Sheet | None, trace: Trace, base: Program | None) -> None:
        self.page = page
        self.sheet = sheet
        self.trace = trace
        self.on_event: Callable[[Event], None] = lambda event: None
        """Called for everything that the recorder hears."""
        self.recorder: Recorder
        self._base = base
        self._earlier = [traces.loads(text) for text in base.folder.traces()] if base else []
        self._table = self._as_table(sheet, base.definition if base else None)
        self._offered: list[int] = []
        self._done: list[int] = []

    @staticmethod
    def _as_table(sheet: Sheet | None, base: Definition | None) -> Table:
        if sheet is None:
            return Table()
        known = {sheet.column_named(name): name for name in (base.needed_columns() if base else ())}
        names = {column: known.get(column, column) for column in sheet.columns}
        dates = {names[column]: order for column, order in sheet.date_orders.items()}
        return Table(
            list(names.values()),
            sheet.rows,
            dates,
            {names[column]: mark for column, mark in sheet.decimal_marks.items()},
        )

    @property
    def row(self) -> dict[str, str]:
        """The row to show now. Empty for a job without rows."""
        return self.sheet.row(self._offered[-1]) if self.sheet else {}

    @property
    def row_index(self) -> int | None:
        return self._offered[-1] if self._offered else None

    def begin(self) -> None:
        """Offer the first row. When extending, that is one which waits for an answer, if there is one."""
        waiting: list[int] = []
        if self._base and self.sheet:
            binding = Binding(self._base.definition, self.sheet)
            with self._base.folder.ledger() as ledger:
                self._done, waiting = rows_so_far(ledger, binding)
        self._offer(waiting[0] if waiting else None)

    def _offer(self, index: int | None) -> None:
        if self.sheet:
            index = self._table.best_row_to_show([*self._done, *self._offered]) if index is None else index
            if index is None:
                raise BadInput(
                    "Every row of the sheet is done, so none is left to show. Add the row that you want to show."
                )
            self._offered.append(index)
            self.trace.rows.append(self._table.row(index))

    def show_row(self, index: int) -> None:
        """Show the row at this index of the sheet, instead of the one that was offered."""
        if self.sheet is None or not 0 <= index < len(self.sheet.rows):
            raise BadInput(f"The sheet has no row at index {index}.")
        self._offered[-1], self.trace.rows[-1] = index, self._table.row(index)

    def learned(self) -> Learned:
        """What has been understood so far."""
        base = self._base.definition if self._base else None
        return learn(self.trace, self._table, offered=self._offered, base=base, earlier=self._earlier)

    async def _end_pass(self) -> Learned:
        await self.recorder.rest()
        learned = self.learned()
        steps = [step for phase in learned.lessons[-1].steps.values() for step in s.walk(phase)]
        last = max((at for at, step in enumerate(steps) if s.any_commit([step])), default=None)
        told = last is None or any(
            isinstance(step, s.Expect) and isinstance(step.expect, str) for step in steps[last:]
        )
        if not told and await self.recorder.wait_for_news(_SLOWEST_MESSAGE_S):
            await self.recorder.rest()
            learned = self.learned()
        if refusal := learned.lessons[-1].refusal:
            raise BadInput(
                f"The site did not take the shown row: {refusal} Correct it in the page and save it again."
            )
        for at, lesson in enumerate(learned.lessons):
            if lesson.row_index is not None:
                self._offered[at], self.trace.rows[at] = lesson.row_index, self._table.row(lesson.row_index)
        return learned

    async def next_row(self) -> None:
        """End this row, and offer the one that fills most of the columns not shown yet."""
        await self._end_pass()
        self._offer(None)
        self.recorder.add(Event("next_row"))

    async def start_rows(self) -> None:
        """What was done so far, after the sign-in, is done once, before the rows."""
        await self.recorder.rest()
        self.recorder.add(Event("start_rows"))

    async def end_rows(self) -> None:
        """What is done from now on is done once, after the rows."""
        await self._end_pass()
        self.recorder.add(Event("end_rows"))

    async def pick(
        self, locator: "Locator", name: str, attribute: str | None = None, every: bool = False
    ) -> str:
        """Read a value, and return it. `every` reads it from each record of the list that it lies in.

        >>> await demo.pick(demo.page.get_by_role("link").first, "Link", attribute="href", every=True)
        """
        if not name.strip():
            raise BadInput("A picked value needs a name, which becomes its column in the results.")
        event = await self.recorder.pick(locator, Picking(name.strip(), attribute, every))
        node = event.snapshot.get(event.node) if event.snapshot else None
        if node is None:
            raise BadInput(f'What was picked as "{name}" is not a part of the page that can be read.')
        return read(node, attribute)

    async def all_pages(self) -> None:
        """Go through every page of the list on this page, by its pager or by scrolling."""
        await self.recorder.rest(patient=False)
        self.recorder.add(Event("all_pages", snapshot=await self.recorder.current_snapshot()))

    async def finish(self) -> Program:
        """Stop recording and return the program. The shown rows count as done."""
        learned = await self._end_pass()
        definition = learned.program
        if definition is None:
            raise BadInput(
                "Nothing was shown that could be repeated. Do the job once in the browser, then finish."
            )
        if definition.login:
            await keep_login(self.page.context, definition.login)
        await self.recorder.stop()
        folder = self._base.folder if self._base else Folder(None)
        codes = [move.element.id for lesson in learned.lessons for move in lesson.codes]
        folder.set_traces([*folder.traces(), traces.dumps(self.trace, never=codes)])
        folder.taught_items |= taught_items(learned)
        sent = [lesson.row_index for lesson in learned.lessons if any(move.commits for move in lesson.moves)]
        if self.sheet and sent:
            binding = Binding(definition, self.sheet)
            with suppress(BadInput):
                binding.settle(nobody)
            columns, rows, used = binding.for_ledger()
            shown: dict[int, State] = {index: "done" for index in sent if index is not None}
            with folder.ledger() as ledger:
                record_taught(
                    ledger,
                    columns,
                    rows,
                    self.sheet.lines,
                    used=used,
                    shown=shown,
                    canonical=binding.canonical,
                )
        return Program(definition, folder)


def _address(url: str) -> str:
    """People leave the scheme out, as they do in a browser."""
    if re.match(r"(https?|file)://", url, re.IGNORECASE):
        return url
    if not re.match(r"[\w.-]+(:\d+)?(/|\?|$)", url):
        raise BadInput(f'"{url}" is not a web address. Give one such as https://example.com/orders/new.')
    return f"http://{url}" if re.match(r"localhost\b|\d+\.\d+\.\d+\.\d+", url) else f"https://{url}"


@asynccontextmanager
async def teach(
    url: str | None = None,
    *,
    rows: Rows | None = None,
    headless: bool = False,
    page: "Page | None" = None,
    extend: Program | str | Path | None = None,
) -> AsyncIterator[Demonstration]:
    """Record what is done in a browser at `url`, or in the caller's Playwright `page` as it stands.

    `extend` makes this one more demonstration for that program.

    >>> async with showonce.teach(url, rows="people.csv", headless=True) as demo:
    ...     await demo.page.get_by_label("Name").fill(demo.row["Name"])
    ...     await demo.page.get_by_role("button", name="Save").click()
    ...     program = await demo.finish()
    """
    base = None if extend is None else as_program(extend)
    url = _address(url) if url else base.definition.start if base and page is None else None
    if url is None and page is None:
        raise BadInput("Give the address at which the job begins.")
    expected = base.definition.needed_columns() if base else ()
    sheet = rows if rows is None or isinstance(rows, Sheet) else read_rows(rows, expected=expected)
    trace = Trace(url, signed_in_by_hand=page is None and url is not None and login_path(url).exists())
    async with AsyncExitStack() as stack:
        if page is None:
            browser = await (await stack.enter_async_context(browsers(headless=headless))).get()
            person = not headless
            page = await (await new_context(browser, login=url, no_viewport=person or None)).new_page()
        else:
            person = False
        demo = Demonstration(page, sheet, trace, base)
        demo.begin()
        listening = Recorder.on(
            page, trace.events, url=url, person=person, on_event=lambda event: demo.on_event(event)
        )
        demo.recorder = await stack.enter_async_context(listening)
        yield demo


async def login(url: str, wait: Callable[[], None]) -> Path:
    """Open a window for the person to sign in, and keep that sign-in once `wait` returns."""
    return await sign_in_window(_address(url), wait)
