"""The panel's window: passing what the person asks for to a scene, and keeping the window up to date."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from showonce.browser.side_window import SideWindow, side_window
from showonce.errors import ShowonceError
from showonce.panel.scene import Json, Scene
from showonce.trace.secrecy import redact

if TYPE_CHECKING:
    from playwright.async_api import Page

_SCRIPTS = ("common", "row", "steps", "pick", "review", "requests", "run", "question", "main")
_CODES = ("when", "columns", "scene", "status", "awaited", "key")


def _document() -> str:
    def read(name: str) -> str:
        return (files(__package__) / "window" / name).read_text(encoding="utf-8")

    script = "\n".join(read(f"{name}.js") for name in _SCRIPTS)
    style = read("panel.css") + read("stages.css")
    return f"{read('panel.html')}<style>{style}</style><script>{script}</script>"


def _redacted(value: Any, secrets: set[str]) -> Any:
    """The words that the person reads, without secrets. Names and codes that the panel acts on stay."""
    if isinstance(value, dict):
        return {key: inner if key in _CODES else _redacted(inner, secrets) for key, inner in value.items()}
    if isinstance(value, list):
        return [_redacted(inner, secrets) for inner in value]
    return redact(value, secrets) if isinstance(value, str) else value


async def attempt(scene: Scene, work: Callable[[], Awaitable[None] | None]) -> None:
    """Whatever goes wrong is shown, and teaching goes on: the person may have sent a row already."""
    try:
        if (pending := work()) is not None:
            await pending
    except ShowonceError as error:
        scene.error = str(error)
    except Exception as error:
        scene.error = f"showonce could not follow that ({error!r}). Undo the last step, and try another way."


class Panel:
    def __init__(self) -> None:
        self.closed = asyncio.Event()
        """Set when a window is closed. Setting it ends the scene."""
        self._window: SideWindow
        self._messages: asyncio.Queue[Json] = asyncio.Queue()
        self._working = asyncio.Lock()
        self._answered = 0

    @asynccontextmanager
    async def beside(self, page: "Page") -> AsyncIterator[None]:
        opening = side_window(
            page, _document(), on_message=self._messages.put_nowait, on_close=self.closed.set
        )
        async with opening as self._window:
            yield

    async def play(self, scene: Scene) -> None:
        """Until the scene is over, or the panel closed."""
        scene.stale.set()
        work = asyncio.ensure_future(scene.work())
        others = (self.closed.wait(), self._follow(scene), self._obey(scene))
        tasks = [asyncio.ensure_future(one) for one in others]
        await asyncio.wait([work, *tasks], return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        scene.stop()
        for outcome in await asyncio.gather(work, *tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def _show(self, scene: Scene, state: Json) -> None:
        said = {"notice": scene.notice, **state, "error": scene.error or state.get("error", "")}
        # The row's cells are dragged from the panel, so they stay whole; the secret ones show as dots.
        own = {"scene": scene.name, "answered": self._answered, "row": state.get("row")}
        await self._window.show(_redacted(said, scene.secrets()) | own)

    async def _follow(self, scene: Scene) -> None:
        while True:
            await scene.wait_for_news()
            async with self._working:
                await scene.refresh(partial(self._show, scene))

    async def _obey(self, scene: Scene) -> None:
        while not scene.over.is_set():
            message = await self._messages.get()
            async with self._working:
                scene.notice = scene.error = ""
                try:
                    # A second click can arrive after the scene that it was meant for.
                    if message.pop("scene") == scene.name:
                        await attempt(scene, partial(scene.commands[message.pop("command")], **message))
                finally:
                    self._answered += 1
                if not scene.over.is_set():
                    await scene.refresh(partial(self._show, scene))
