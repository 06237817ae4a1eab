"""One tab, with our scripts running in an isolated world of each of its frames."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playwright.async_api import CDPSession, Error, Frame, Page

from showonce.browser.listening import Listener
from showonce.browser.signal import Signal
from showonce.browser.sockets import Sockets
from showonce.engine.surface import BrowserGone, Point, SurfaceError

BINDING = "showonceEmit"
_IDS_A_DOCUMENT = 2**26
"""As in `dom.js`."""
_LOST_CONTEXT = ("context", "navigated", "was collected", "not attached to an active page")

_PLAYWRIGHTS_WORLD, _OUR_WORLD = "__playwright_utility_world", "showonce"

Message = dict[str, Any]


class Navigated(SurfaceError):
    """The document went away before it answered."""


@dataclass(eq=False)
class World:
    """Our scripts in one document."""

    session: CDPSession
    frame: str
    context: str
    local_context: int
    document: int = 0

    def holds(self, node_id: int) -> bool:
        return self.document // _IDS_A_DOCUMENT == node_id // _IDS_A_DOCUMENT


def _adding(source: str, world: str) -> tuple[str, Message]:
    return "Page.addScriptToEvaluateOnNewDocument", {
        "source": source,
        "worldName": world,
        "runImmediately": True,
    }


async def _join_playwrights_world(session: CDPSession, source: str, announced: list[Message]) -> str:
    """Run the scripts in the isolated world that each page has anyway, and return its name.

    Another world costs 2 ms a page. Older browsers keep the worlds of two sessions apart, and announce a new
    context of the same name; there we take a name of our own.
    """
    names = (message["context"]["name"] for message in announced)
    if theirs := next((name for name in names if name.startswith(_PLAYWRIGHTS_WORLD)), None):
        known = len(announced)
        added = await session.send(*_adding(source, theirs))
        if len(announced) == known:
            return str(theirs)
        await session.send("Page.removeScriptToEvaluateOnNewDocument", added)
    await session.send(*_adding(source, _OUR_WORLD))
    return _OUR_WORLD


class Window:
    def __init__(
        self,
        page: Page,
        *,
        depth: int,
        source: str,
        world: str,
        signal: Signal,
        frames: bool,
        prepare: Callable[["Window", CDPSession], None] | None = None,
    ) -> None:
        """`prepare` may add listeners to each CDP session; with it, the scripts can emit events.

        An empty `world` is whichever is cheapest.
        """
        self.page = page
        self.depth = depth
        self.worlds: dict[str, World] = {}
        self.navigating: dict[str, str] = {}
        """The address that each frame is on its way to."""
        self.loads = 0
        self.swept_at = 0
        """`loads` when the pages that were left were last freed."""
        self.main_frame = ""
        self.crashed = False
        self.sockets = Sockets(page)
        self._source = source
        self._world = world
        self._signal = signal
        self._frames = frames
        self._prepare = prepare
        self._parents: dict[str, str] = {}
        self._roots: dict[CDPSession, str] = {}
        self._remote: dict[Frame, CDPSession] = {}
        self._attaching: set[asyncio.Task[None]] = set()
        self.session: CDPSession

    @property
    def gone(self) -> bool:
        return self.crashed or self.page.is_closed()

    async def attach(self) -> None:
        self.page.on("close", self._signal.notify)
        self.page.on("crash", self._crashed)
        self.page.on("websocket", self.sockets.opened)
        self.session = await self.page.context.new_cdp_session(self.page)
        self.main_frame = await self._start(self.session)
        if self._frames:
            self.page.on("framenavigated", self._frame_navigated)
            for frame in self.page.frames:
                self._frame_navigated(frame)

    async def detach(self) -> None:
        if self._frames:
            self.page.remove_listener("framenavigated", self._frame_navigated)
        self.page.remove_listener("close", self._signal.notify)
        self.page.remove_listener("crash", self._crashed)
        self.page.remove_listener("websocket", self.sockets.opened)
        for session in list(self._roots):
            with suppress(Error):
                await session.detach()

    def _crashed(self, _: Page) -> None:
        self.crashed = True
        self._signal.notify()

    def _frame_navigated(self, frame: Frame) -> None:
        if frame.parent_frame is not None:
            task = asyncio.create_task(self._attach_frame(frame))
            self._attaching.add(task)
            task.add_done_callback(self._attaching.discard)

    async def _attach_frame(self, frame: Frame) -> None:
        # Playwright refuses for a frame in its parent's process, which the parent's session covers.
        with suppress(Error):
            session = await self.page.context.new_cdp_session(frame)
            if known := self._remote.get(frame):
                with suppress(Error):
                    await known.send("Page.enable")
                    await session.detach()
                    return
            self._remote[frame] = session
            await self._start(session)

    async def _start(self, session: CDPSession) -> str:
        announced: list[Message] = []

        def created(message: Message) -> None:
            context = message["context"]
            if not self._world:
                announced.append(message)
            elif context["name"] == self._world:
                frame = context["auxData"]["frameId"]
                self.worlds[frame] = World(session, frame, context["uniqueId"], context["id"])
                self._signal.notify()

        def destroyed(message: Message | None = None) -> None:
            context = (message or {}).get("executionContextUniqueId")
            for world in list(self.worlds.values()):
                if world.session is session and context in (None, world.context):
                    self.drop(world)

        handlers: dict[str, Callable[[Message], None]] = {
            "Runtime.executionContextCreated": created,
            "Runtime.executionContextDestroyed": destroyed,
            "Runtime.executionContextsCleared": destroyed,
            "Page.frameRequestedNavigation": self._leaving,
            "Page.frameStartedNavigating": self._leaving,
            "Page.frameNavigated": self._arrived,
            "Page.navigatedWithinDocument": self._moved_within,
            "Page.frameStoppedLoading": self._stayed,
            "Page.frameDetached": self._stayed,
            "Page.downloadWillBegin": self._stayed,
        }
        for event, handler in handlers.items():
            session.on(event, Listener(handler))
        commands: list[tuple[str, Message]] = [
            ("Page.enable", {}),
            ("Page.getFrameTree", {}),
            ("Runtime.enable", {}),
        ]
        if self._prepare:
            self._prepare(self, session)
            commands.append(("Runtime.addBinding", {"name": BINDING, "executionContextName": self._world}))
        if self._world:
            commands.append(_adding(self._source, self._world))
        replies = await asyncio.gather(*(session.send(*command) for command in commands))
        if not self._world:
            self._world = await _join_playwrights_world(session, self._source, announced)
            for message in announced:
                created(message)
        trees = [replies[1]["frameTree"]]
        for tree in trees:
            self._parents[tree["frame"]["id"]] = tree["frame"].get("parentId", "")
            trees += tree.get("childFrames", ())
        self._roots[session] = trees[0]["frame"]["id"]
        self._signal.notify()
        return self._roots[session]

    def _leaving(self, message: Message) -> None:
        here = message.get("disposition", "currentTab") == "currentTab"
        new_document = "samedocument" not in message.get("navigationType", "").lower()
        wanted = self._frames or message["frameId"] == self.main_frame
        if here and new_document and wanted and message["url"].startswith(("http", "file")):
            self.navigating[message["frameId"]] = message["url"]

    def _arrived(self, message: Message) -> None:
        frame = message["frame"]
        if "parentId" in frame:
            self._parents[frame["id"]] = frame["parentId"]
        else:
            self.loads += 1
            self.sockets.page_left()
            self.navigating.clear()
        self._stayed({"frameId": frame["id"]})

    def _moved_within(self, message: Message) -> None:
        if self.navigating.get(message["frameId"]) == message["url"]:
            self._stayed(message)

    def _stayed(self, message: Message) -> None:
        self.navigating.pop(message["frameId"], None)
        self._signal.notify()

    def drop(self, world: World) -> None:
        if self.worlds.get(world.frame) is world:
            del self.worlds[world.frame]
            self._signal.notify()

    async def top(self, timeout_s: float) -> World:
        """The world of the top document, once the tab has one that it is not about to leave."""
        arrived = await self._signal.until(
            lambda: self.gone or (self.main_frame in self.worlds and self.main_frame not in self.navigating),
            timeout_s,
        )
        if self.gone:
            raise BrowserGone("The browser or its tab was closed.")
        if not arrived:
            self.navigating.clear()
            raise SurfaceError(f"The page did not load within {timeout_s:g} s.")
        return self.worlds[self.main_frame]

    async def inner_worlds(self) -> list[World]:
        if not self._frames:
            return []
        await asyncio.gather(*self._attaching)
        return [world for frame, world in self.worlds.items() if frame != self.main_frame]

    async def evaluate(
        self, world: World, expression: str, timeout_s: float, *, by_hand: bool = False
    ) -> Message:
        """With `by_hand`, the browser takes what the expression does for a person's doing."""
        parameters = {
            "expression": expression,
            "uniqueContextId": world.context,
            "awaitPromise": True,
            "userGesture": by_hand,
        }
        try:
            async with asyncio.timeout(timeout_s):
                reply = await world.session.send("Runtime.evaluate", parameters)
        except TimeoutError:
            raise SurfaceError(f"The page did not respond within {timeout_s:g} s.") from None
        except Error as error:
            self.drop(world)
            if world.frame != self.main_frame or any(sign in error.message.lower() for sign in _LOST_CONTEXT):
                raise Navigated("The page was replaced.") from None
            raise BrowserGone("The browser or its tab was closed.") from None
        if "exceptionDetails" in reply:
            raise SurfaceError(f"showonce's page script failed: {reply['result'].get('description')}")
        result: Message = reply["result"]
        return result

    async def call(
        self, world: World, function: str, argument: object = None, *, timeout_s: float, by_hand: bool = False
    ) -> Any:
        """Call one of our page scripts. One JSON string crosses Playwright much faster than an object."""
        written = "" if argument is None else json.dumps(argument)
        expression = f"(async () => JSON.stringify(await showonce.{function}({written}) ?? null))()"
        return json.loads((await self.evaluate(world, expression, timeout_s, by_hand=by_hand))["value"])

    async def origin(self, world: World) -> Point:
        """Where a frame's top left corner lies in the tab, after bringing the frame into view."""
        x = y = 0.0
        frame = world.frame
        while frame != self.main_frame:
            session = self.worlds[self._parents[frame]].session
            owner = await session.send("DOM.getFrameOwner", {"frameId": frame})
            box = await session.send("DOM.getBoxModel", {"backendNodeId": owner["backendNodeId"]})
            # A box is measured from the outermost frame of its own process.
            x, y = x + box["model"]["content"][0], y + box["model"]["content"][1]
            frame = self._roots[session]
        return x, y
