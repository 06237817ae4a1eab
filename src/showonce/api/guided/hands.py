"""Noticing what a person does in the page while a run waits for them."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TYPE_CHECKING

from showonce.browser.recorder import Recorder
from showonce.page.request import same_site
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.trace.events import Event
from showonce.values.text import fold

if TYPE_CHECKING:
    from playwright.async_api import Page

_ACTIONS = ("down", "activate", "key", "input")
# A click lands on the icon or the text inside a button.
_DEEPEST_IN_A_BUTTON = 4


class Hands:
    """Errs towards `may_have_saved`: a needless question costs a click, and a missed save a duplicate."""

    def __init__(self, program: Program, on_save: Callable[[], None]) -> None:
        self.may_have_saved = False
        self.left_the_page = False
        self._on_save = on_save
        self._acted_at = ""
        """The address of the page that they last touched."""
        self._can_save = s.any_commit(program.every_step())
        aimed = (step for step in program.every_step() if isinstance(step, s.Aimed))
        self._saving_words = {fold(step.words) for step in aimed if step.commits}

    @property
    def acted(self) -> bool:
        return bool(self._acted_at)

    def hear(self, event: Event) -> None:
        if self._saves(event) and self._can_save and not self.may_have_saved:
            self.may_have_saved = True
            self._on_save()

    def _saves(self, event: Event) -> bool:
        if request := event.request:
            self.left_the_page |= request.loads_page
            ours = request.loads_page or same_site(request.url, self._acted_at)
            return bool(self._acted_at) and request.writes and ours
        if event.type not in _ACTIONS or event.snapshot is None:
            return False
        self._acted_at = event.snapshot.url
        if event.type == "key":
            return event.value == "Enter"
        # A site may save through a socket or a plain address, which no request shows.
        node = event.snapshot.get(event.node)
        around = list(node.lineage())[:_DEEPEST_IN_A_BUTTON] if node else []
        return any(fold(one.words) in self._saving_words for one in around)


@asynccontextmanager
async def watching(page: "Page", hands: Hands) -> AsyncIterator[None]:
    """Let `hands` hear the page, and the tabs that it has opened."""
    async with AsyncExitStack() as stack:
        for tab in page.context.pages:
            recorder = await stack.enter_async_context(Recorder.on(tab, [], url=None, person=True))
            recorder.on_event = hands.hear
        yield
