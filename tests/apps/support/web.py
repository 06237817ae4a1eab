"""A tiny threaded web server, for the applications that are a function from request to reply."""

import json
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: object
    body: bytes

    def form(self):
        return dict(parse_qsl(self.body.decode(), keep_blank_values=True))

    def json(self):
        return json.loads(self.body)

    def cookie(self, name):
        cookies = SimpleCookie(self.headers.get("Cookie", ""))
        return cookies[name].value if name in cookies else None


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    content_type: str = "text/html; charset=utf-8"
    headers: dict = field(default_factory=dict)


NOT_FOUND = Reply("Not found", 404)


def json_reply(value, status=200):
    return Reply(json.dumps(value), status, "application/json")


def redirect(location, *, cookie=None):
    headers = {"Location": location}
    if cookie:
        headers["Set-Cookie"] = f"{cookie}; Path=/; HttpOnly; SameSite=Lax"
    return Reply(status=303, headers=headers)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    # Headers and body are two writes; with Nagle on, the second waits 40 ms for an acknowledgement.
    disable_nagle_algorithm = True

    def do_GET(self):
        url = urlsplit(self.path)
        received = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), self.headers, received)
        reply = self.server.answer(request)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        headers = {
            "Content-Type": reply.content_type,
            "Content-Length": len(body),
            "Cache-Control": "no-store",
        }
        self.send_response(reply.status)
        for name, value in (headers | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, format, *args):
        pass


class _Server(ThreadingHTTPServer):
    # The default of 5 drops connections when several pages load at once, and each retry takes a second.
    request_queue_size = 128

    def handle_error(self, request, client_address):
        # Browsers hang up in mid-reply whenever a page closes.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


@contextmanager
def serving(answer):
    """Serve `answer(request) -> Reply` on a free loopback port, and yield the port."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.answer = answer
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
