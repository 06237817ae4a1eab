"""What the interpreter needs from a browser."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Literal, Protocol

from showonce.errors import ShowonceError
from showonce.page.finding import Locator
from showonce.page.glance import Glance
from showonce.page.request import Request
from showonce.page.snapshot import Snapshot

At = Locator | int
"""A description that the page evaluates, or the id of a node in a snapshot."""

SocketState = Literal["none", "open", "lost"]
Point = tuple[float, float]

Answerer = Callable[[str, str], bool | str]
"""Given a dialog's kind and message: whether to accept it, or the text to accept it with."""


class SurfaceError(ShowonceError):
    """The browser could not do it."""


class Unreachable(SurfaceError):
    """A page did not load."""


class BrowserGone(SurfaceError):
    """The browser or the tab has died."""


@dataclass(slots=True)
class Op:
    """One thing to do to one element. `aim` and `tick` only find the point to click."""

    do: Literal["read", "focus", "type", "select", "tick", "aim", "scroll", "reveal"]
    at: At
    value: str = ""
    indexes: list[int] | None = None
    """The options to select, where their labels are not exactly `value`."""
    typed: bool = False
    loose: bool = False
    """The frame around the element is as good to click as the element itself."""


@dataclass(slots=True)
class Report:
    status: Literal["ok", "missing", "several", "disabled", "covered", "options", "later"]
    id: int = 0
    value: str | None = None
    before: str | None = None
    was_checked: bool | None = None
    point: Point | None = None
    pressable: bool = False
    """The page has no script that could tell whether a pointer clicks the point."""
    detail: str = ""


@dataclass(slots=True)
class Contents:
    """What the top document shows and holds."""

    fields: list[tuple[bool, str, str]]
    """For each: whether it is a hidden input, its name, and its whole state as text."""
    lines: list[str]


class Surface(Protocol):
    """One person's tabs. Everything applies to the current one."""

    requests: list[Request]
    """Those since `forget`, apart from images, styles and the like."""
    dialogs: list[str]
    """The messages of the browser's own dialogs since `forget`."""
    marked: Glance
    """What the page said at the last `operate` with `mark`."""
    answerer: Answerer
    selectors: list[str]
    """Each snapshot says what these match."""
    pages_ahead: int
    """How many pages further tabs may ask the site for at once."""
    passes_faded: bool
    """Whether a click may go through an overlay that has just faded out."""
    has_passed: bool
    """Set when one does."""

    @property
    def url(self) -> str: ...

    @property
    def loads(self) -> int:
        """How many pages the current tab has loaded."""

    @property
    def window(self) -> int: ...

    @property
    def socket(self) -> SocketState:
        """Whether the page has, or has had, a WebSocket to its own site."""

    def forget(self) -> None: ...

    def scripts_made_to_order(self) -> list[str]:
        """The addresses of the scripts since `forget` that do not say that they are the same each time."""

    def has_late_scripts(self) -> bool:
        """Whether a script of the site's own is on its way, or has just come, though the page has loaded."""

    async def wait_for_late_scripts(self) -> None: ...

    def use_window(self, depth: int) -> bool:
        """Turn to the newest tab that is `depth` openings away from the first. False if there is none."""

    async def close_windows(self, *, newest_only: bool = False) -> None:
        """Close tabs other than the first, and turn to the one that opened them."""

    async def go(self, url: str, *, fresh: bool = False, referrer: str = "") -> None:
        """`fresh` loads the page anew even where only the fragment differs."""

    async def renew_if_worn(self) -> bool:
        """Free what a much-used tab holds on to. If so, a blank one with the same session takes its place."""

    async def tab_storage(self) -> dict[str, str]:
        """What the site has stored for this tab alone."""

    def beside(self, storage: Mapping[str, str]) -> AbstractAsyncContextManager["Surface"]:
        """A further tab of the same session, which starts with that `tab_storage`."""

    async def back(self) -> None: ...

    async def settle(self) -> None:
        """Wait for the page loads and requests that are under way."""

    async def changed(self, timeout_s: float) -> bool:
        """Wait until the page differs from when it was last looked at."""

    async def snapshot(self, *, or_last: bool = False) -> Snapshot:
        """With `or_last`, one that was taken a moment ago will do, if nothing has been done since."""

    async def contents(self) -> Contents: ...

    async def stamp(self) -> str:
        """The same text for as long as the page does not change."""

    async def glance(self, *, thorough: bool = False, containing: str = "", mark: bool = False) -> Glance: ...

    async def operate(self, ops: Sequence[Op], *, leave: bool = False, mark: bool = False) -> list[Report]:
        """Do the ops in order, up to the first that cannot be done. `leave` first drops the focus."""

    async def click(self, aimed: Sequence[Report], *, twice: bool = False) -> bool:
        """Click the points that `operate` just gave. False if the page moved and a click was withheld."""

    async def next_click_is_plain(self, href: str) -> bool | None:
        """Whether the page leaves the next click, on this link, to the browser. None if it did not say."""

    async def hover(self, aimed: Report) -> None: ...

    async def highlight(self, node_ids: Sequence[int]) -> None:
        """Mark these elements for a person who is watching, and no others."""

    async def drag(self, source: Report, destination: Callable[[], Awaitable[Report]]) -> None: ...

    async def press(self, *keys: str) -> None: ...

    async def type_keys(self, text: str) -> None: ...

    async def insert(self, text: str) -> None:
        """Put text at the caret in one piece, as pasting does."""

    async def upload(self, node_id: int, paths: Sequence[str]) -> None: ...

    async def download(self, name: str) -> str | None:
        """Keep the file that the last click fetched and return its path, or None if there is none yet."""
