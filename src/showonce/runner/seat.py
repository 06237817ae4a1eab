"""A worker's browser session with the program at work in it. It is replaced when it dies."""

from contextlib import AsyncExitStack, suppress

from showonce.browser.logins import Login
from showonce.engine.interpreter import Interpreter
from showonce.engine.stops import Halted, Stop
from showonce.engine.surface import SurfaceError
from showonce.errors import BadInput
from showonce.runner.books import STOPPED, Books, Desk
from showonce.runner.notes import explained
from showonce.runner.pacing import Stopwatch
from showonce.runner.requesting import Requesting
from showonce.runner.sessions import Session
from showonce.runner.sharing import SharingJob
from showonce.runner.workshop import Workshop

# A browser that dies this often in a row, with no row done between, will not do better.
_MOST_RESTARTS = 3


class Seat:
    def __init__(self, shop: Workshop) -> None:
        self._shop = shop
        self._program = shop.terms.program
        self._desk = Desk(shop.new_files(), list(shop.secrets.values()))
        self._once = Books(shop.shared, self._desk)
        self._requests = Requesting(shop)
        self._stopwatch = Stopwatch(shop.pace)
        self._stack: AsyncExitStack | None = None
        self._restarts = 0
        self._interpreter: Interpreter
        self._job: SharingJob

    @property
    def session(self) -> Session:
        return self._desk.session

    @property
    def is_open(self) -> bool:
        return self._stack is not None

    def _explained(self, stop: Stop) -> str:
        return STOPPED if str(stop) == STOPPED else self._desk.clean(explained(stop, self._program))

    async def _open(self) -> str:
        """Get as far as the rows, in a new session if need be. Returns why the site would not let it."""
        while not self.is_open or self.session.gone or self._requests.is_spoilt:
            self._restarts -= self.is_open and self._requests.is_spoilt
            await self.close()
            if self._restarts > 0 and not self._shop.sessions.can_restart:
                raise BadInput("The page was closed. Run again with an open one.")
            if self._restarts > _MOST_RESTARTS:
                raise BadInput("The browser keeps dying. Check for free memory and disk space.")
            self._restarts = max(self._restarts, 0) + 1
            try:
                with suppress(SurfaceError):
                    await self._begin_session()
            except Halted as stop:
                return self._explained(stop)
        return ""

    async def _begin_session(self) -> None:
        shop, files = self._shop, self._desk.files
        async with AsyncExitStack() as stack:
            session = await stack.enter_async_context(shop.sessions.open(downloads=files.folder.downloads))
            shop.on_browser()
            self._desk.session = session
            self._interpreter = Interpreter(
                self._program,
                session.surface,
                timeout_s=shop.terms.settings.timeout_s,
                pace=self._stopwatch,
                files=files.uploads,
            )
            self._interpreter.gate, self._interpreter.deliver = shop.observer.gate, files.downloaded
            self._job = SharingJob(self._interpreter, self._stopwatch, session, lambda: shop.sign_in)
            await self._requests.session_begins(self._interpreter.requests, session.surface.page.context)
            try:
                await self._job.open(shop.inputs({}), self._once)
            except Halted:
                if session.gone:
                    return
                raise
            self._stack = stack.pop_all()
        shop.on_open()

    async def close(self, *, keep_sign_in: bool = False) -> None:
        stack, self._stack = self._stack, None
        if stack:
            with suppress(SurfaceError):
                async with stack:
                    if keep_sign_in and not self.session.gone:
                        await self.session.keep_sign_in()

    async def lend(self) -> Login | None:
        """This session's sign-in, as the first that is shared."""
        if not self.is_open:
            return None
        self._job.seen = 1
        return await self.session.login()

    async def was_signed_out(self) -> bool:
        """Open the job again, and say whether that took a sign-in."""
        sign_ins = self._job.sign_ins
        try:
            await self._job.open(self._shop.inputs({}), self._once)
        except Halted:
            await self.close()
        return self._job.sign_ins > sign_ins
