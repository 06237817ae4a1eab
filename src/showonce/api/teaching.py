"""`teach`: record a demonstration and learn a program from it."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec

from showonce.api.demonstration import Demonstration
from showonce.api.programs import Program, as_program
from showonce.api.running import Rows
from showonce.api.shown_rows import ShownRows
from showonce.browser.launch import browsers
from showonce.browser.logins import login_path, new_context, sign_in_window
from showonce.browser.recorder import Recorder
from showonce.documents.reading import read_rows
from showonce.documents.sheet import Sheet
from showonce.errors import BadInput
from showonce.learn.instructed import to_teach
from showonce.learn.questions import asked
from showonce.runner.ledger import Entry
from showonce.trace.trace import Trace

if TYPE_CHECKING:
    from playwright.async_api import Page

__all__ = ["Demonstration", "login", "teach", "web_address"]

_WITH_SCHEME = re.compile(r"https?://[^/?#]|file://", re.IGNORECASE)
_BARE = re.compile(r"(?P<host>[\w.-]+)(:\d+)?(/|\?|$)")
_LOCAL = re.compile(r"([\w.-]+\.)?localhost|\d+\.\d+\.\d+\.\d+", re.IGNORECASE)
_Arguments = ParamSpec("_Arguments")


class Teaching:
    """For `async with`, or for `await` where the demonstration is spread over a notebook's cells."""

    def __init__(self, opening: AbstractAsyncContextManager[Demonstration]) -> None:
        self._opening = opening

    async def __aenter__(self) -> Demonstration:
        return await self._opening.__aenter__()

    async def __aexit__(self, *exception: Any) -> None:
        await self._opening.__aexit__(*exception)

    def __await__(self) -> Generator[Any, None, Demonstration]:
        return self._open().__await__()

    async def _open(self) -> Demonstration:
        demonstration = await self.__aenter__()
        demonstration.closing.push_async_exit(self.__aexit__)
        return demonstration


def _also_awaited(
    opening: Callable[_Arguments, AbstractAsyncContextManager[Demonstration]],
) -> Callable[_Arguments, Teaching]:
    return wraps(opening)(lambda *arguments, **options: Teaching(opening(*arguments, **options)))


def web_address(url: str) -> str:
    """People leave the scheme out, as they do in a browser."""
    url = url.strip()
    if _WITH_SCHEME.match(url):
        return url
    bare = _BARE.match(url)
    if bare is None:
        raise BadInput(f'"{url}" is not a web address. Give one such as https://example.com/orders/new.')
    if _LOCAL.fullmatch(bare["host"]):
        return f"http://{url}"
    # A browser would read "8000" or "10.1" as the number of some machine.
    if re.fullmatch(r"[\d.]+", bare["host"]):
        raise BadInput(f'"{url}" is not a web address. For a port of this machine, write localhost:PORT.')
    return f"https://{url}"


def _sheet(rows: Rows | None, base: Program | None, entry: Entry | None) -> Sheet | None:
    if entry is not None:
        if base is None or rows is not None:
            raise BadInput("An unsettled row is shown with `extend=` its program, and without `rows`.")
        cells = entry.cells | entry.corrections
        return Sheet(list(cells), [tuple(cells.values())], [entry.line])
    if rows is None or isinstance(rows, Sheet):
        return rows
    return read_rows(rows, expected=base.definition.needed_columns() if base else ())


@_also_awaited
@asynccontextmanager
async def teach(
    url: str | None = None,
    *,
    rows: Rows | None = None,
    question: str | None = None,
    example: Mapping[str, str] | None = None,
    when: str | None = None,
    requests: str | None = None,
    headless: bool = False,
    page: "Page | None" = None,
    extend: Program | str | Path | None = None,
    entry: Entry | None = None,
    replacing: Program | None = None,
    person: bool = False,
    instruction: str | None = None,
) -> AsyncIterator[Demonstration]:
    """Record what is done in a browser at `url`, or in the caller's Playwright `page` as it stands.

    `requests` names the column that holds free-text requests.
    `extend` makes this one more demonstration for that program, and `entry` shows one of its `unsettled`
    rows. The rows that the program `replacing` has done are not offered. `person` says that
    somebody sits at your `page`, and answers its dialogs. With `instruction`, the
    demonstration carries out that sentence, whose values become the program's parameters.

    `question` has its parameters in braces, and `example` gives the values that are shown. With `extend`,
    `when` names the parameter whose value needs other steps.

    >>> async with showonce.teach(url, rows="people.csv", headless=True) as demo:
    ...     await demo.page.get_by_label("Name").fill(demo.row["Name"])
    ...     await demo.page.get_by_role("button", name="Save").click()
    ...     program = await demo.finish()

    In a notebook, `demo = await showonce.teach(...)` keeps the browser open until `finish` or `close`.
    """
    base = None if extend is None else as_program(extend)
    if base and base.definition.into:
        raise BadInput("That program works on files. Show it more examples with showonce learn --replace.")
    url = web_address(url) if url else base.definition.start if base and page is None else None
    if url is None and page is None:
        raise BadInput("Give the address at which the job begins.")
    shown = ShownRows(_sheet(rows, base, entry), base.definition if base else None)
    trace = Trace(url, signed_in_by_hand=page is None and url is not None and login_path(url).exists())
    trace.instruction = to_teach(instruction, base.definition if base else None, has_rows=bool(shown.sheet))
    trace.question = asked(question, example, base.definition if base else None, when)
    if trace.question and rows is not None:
        raise BadInput("A question is shown for one `example`. Give the sheet of values to `run`.")
    trace.corrections.requests.column = await shown.take_requests(requests)
    if shown.sheet:
        for earlier in filter(None, (replacing, base) if entry is None else ()):
            shown.recall(earlier)
        shown.offered.append(shown.best())
        trace.rows.append(shown.table.row(shown.offered[0]))
    person |= page is None and not headless
    async with AsyncExitStack() as stack:
        if page is None:
            browser = await (await stack.enter_async_context(browsers(headless=headless))).get()
            page = await (await new_context(browser, login=url, no_viewport=person or None)).new_page()
        recorder = await stack.enter_async_context(Recorder.on(page, trace.events, url=url, person=person))
        yield Demonstration(page, recorder, trace, shown, base=base, entry=entry)


async def login(url: str, wait: Callable[[], Awaitable[bool]]) -> Path:
    """Open a window for the person to sign in, and keep that sign-in once it is closed or `wait` says so."""
    return await sign_in_window(web_address(url), wait)
