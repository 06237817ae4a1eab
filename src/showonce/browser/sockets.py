"""A page's WebSockets to its own site, through which it may save without any request."""

from playwright import async_api as playwright

from showonce.engine.surface import SocketState
from showonce.page.request import same_site


class Sockets:
    def __init__(self, page: playwright.Page) -> None:
        self._page = page
        self._known: list[playwright.WebSocket] = []

    def _open(self) -> list[playwright.WebSocket]:
        return [socket for socket in self._known if not socket.is_closed()]

    @property
    def state(self) -> SocketState:
        return "open" if self._open() else "lost" if self._known else "none"

    def opened(self, socket: playwright.WebSocket) -> None:
        if same_site(socket.url, self._page.url):
            self._known = [*self._open(), socket]

    def page_left(self) -> None:
        self._known = []
