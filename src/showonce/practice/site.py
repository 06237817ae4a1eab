"""The server of the practice site."""

import re
import secrets
import sys
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self
from urllib.parse import parse_qsl, quote, urlsplit

from showonce.errors import BadInput
from showonce.practice import pages
from showonce.practice.customers import BOXES, FIELDS, Customer, faults
from showonce.practice.plants import PAGES, PLANTS

USER, PASSWORD = "clerk", "marigold42"
_FORM = "/customers/new"
_HINT = f"This is a practice site. Its user is {USER}, and the password is shown in the terminal."


@dataclass
class _Reply:
    body: str = ""
    status: HTTPStatus = HTTPStatus.OK
    headers: dict[str, str] = field(default_factory=dict)


def _redirect(to: str, **headers: str) -> _Reply:
    return _Reply(status=HTTPStatus.SEE_OTHER, headers={"Location": to, **headers})


def _number(pattern: str, text: str, *, at_most: int) -> int | None:
    found = re.fullmatch(pattern, text)
    return int(found[1]) if found and 1 <= int(found[1]) <= at_most else None


class PracticeSite:
    """Serves on loopback, in a thread, while it is entered. Port 0 is any free one.

    >>> with PracticeSite() as site:
    ...     ...  # work at site.form_url
    ...     site.customers
    """

    def __init__(self, *, port: int = 0, sign_in: bool = True) -> None:
        self.customers: list[Customer] = []
        """What was stored, in order."""
        self._emails: set[str] = set()
        self._needs_sign_in = sign_in
        self._lock = threading.Lock()
        try:
            self._server = _Server(self, port)
        except OSError as error:
            raise BadInput(
                f"The practice site cannot use port {port}: {error.strerror}. Name another."
            ) from None
        # Cookies are shared between the ports of a host.
        self._cookie = f"practice{self._server.server_port}={secrets.token_hex(16)}"
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.form_url = self.url + _FORM
        self.list_url = f"{self.url}/plants"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def answer(self, address: str, cookies: str, form: Mapping[str, str] | None) -> _Reply:
        """`form` is what was posted, if anything was."""
        parts = urlsplit(address)
        path, query = parts.path, dict(parse_qsl(parts.query))
        if path == "/sign-in":
            return self._sign_in(form, query.get("next", _FORM))
        if path.startswith("/plants"):
            return self._plants(path, query.get("page", "1"))
        if self._needs_sign_in and self._cookie not in cookies:
            return _redirect(f"/sign-in?next={quote(path)}")
        return self._customers(path, form)

    def _sign_in(self, form: Mapping[str, str] | None, then: str) -> _Reply:
        if form is None or (form.get("user_name"), form.get("password")) != (USER, PASSWORD):
            return _Reply(pages.sign_in(_HINT, refused=form is not None))
        cookie = {"Set-Cookie": f"{self._cookie}; Path=/; HttpOnly; SameSite=Lax"}
        return _redirect(then if re.fullmatch(r"(/\w+)+", then, re.ASCII) else _FORM, **cookie)

    def _customers(self, path: str, form: Mapping[str, str] | None) -> _Reply:
        if path == "/":
            return _redirect(_FORM)
        if path == _FORM:
            return _Reply(pages.customer_form({}, {})) if form is None else self._add(form)
        if path == "/customers":
            return _Reply(pages.customer_list(self.customers))
        if number := _number(r"/customers/(\d{1,9})/added", path, at_most=len(self.customers)):
            return _Reply(pages.customer_added(self.customers[number - 1]))
        return _Reply(pages.not_found(), HTTPStatus.NOT_FOUND)

    def _add(self, form: Mapping[str, str]) -> _Reply:
        customer: Customer = {label: form.get(pages.field_name(label), "").strip() for label in FIELDS}
        customer |= {label: pages.field_name(label) in form for label in BOXES}
        with self._lock:
            if found := faults(customer, self._emails):
                return _Reply(pages.customer_form(customer, found))
            self.customers.append(customer)
            self._emails.add(str(customer["Email"]))
            return _redirect(f"/customers/{len(self.customers)}/added")

    @staticmethod
    def _plants(path: str, page: str) -> _Reply:
        if path == "/plants" and (number := _number(r"(\d{1,9})", page, at_most=len(PAGES))):
            return _Reply(pages.plant_list(number))
        if number := _number(r"/plants/(\d{1,9})", path, at_most=len(PLANTS)):
            return _Reply(pages.plant_details(PLANTS[number - 1]))
        return _Reply(pages.not_found(), HTTPStatus.NOT_FOUND)


class _Server(ThreadingHTTPServer):
    # On Windows it would let a second server take a port that is in use.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, site: PracticeSite, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.site = site

    def handle_error(self, request: object, client_address: object) -> None:
        # A browser drops connections whenever it leaves a page or is closed.
        if not isinstance(sys.exception(), ConnectionError):
            print(f"The practice site failed on a request: {sys.exception()!r}", file=sys.stderr)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    # Headers and body go out in two writes, and the second would wait 40 ms for an acknowledgement.
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        self._reply(None)

    def do_POST(self) -> None:
        posted = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self._reply(dict(parse_qsl(posted.decode(errors="replace"))))

    def _reply(self, form: Mapping[str, str] | None) -> None:
        reply = self.server.site.answer(self.path, self.headers.get("Cookie", ""), form)
        body = reply.body.encode()
        self.send_response(reply.status)
        described = {"Content-Type": "text/html; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (described | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal belongs to showonce's own messages."""
