"""One value on its way into one field."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime

from showonce.engine.finder import Finder
from showonce.engine.stops import Failed
from showonce.engine.surface import At
from showonce.page.finding import Query
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import counterpart
from showonce.program.steps import Entering


@dataclass(eq=False)
class Entry:
    step: Entering
    query: Query
    value: str
    from_row: bool = False
    """The field itself is chosen by a cell."""
    day: datetime | None = None
    """The date that the value spells, where it comes from a date cell."""
    at: At | None = None
    """Where the page can read it back. A widget has `check` instead."""
    wanted: str = ""
    """What reading it back must give."""
    ticks: bool = False
    check: Callable[[Snapshot], str | None] | None = None
    """What the widget shows, if that is not the value."""
    finished: Callable[[], Awaitable[None]] | None = None
    """Waits until the page has taken the value over."""
    before: str | None = None
    repaired: bool = False


async def click_when_free(finder: Finder, part: Node) -> None:
    """Click one part of a widget, as soon as nothing lies over it."""
    patience, attempts = finder.patience(), 0
    while not await finder.click_node(part):
        if part.disabled or not await patience.wait():
            raise Failed(f'"{part.words}" is disabled or covered.')
        attempts += 1
        await finder.obstacles.clear(attempts)
        part = counterpart(part, finder.snapshot) or part
