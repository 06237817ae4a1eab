"""An office on loopback: a certificate authority, a proxy that wants a password, and servers behind it."""

import base64
import select
import socket
import socketserver
import ssl
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile
from urllib.parse import quote, urlsplit

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

USER, PASSWORD = "clerk", "p@ss:w/rd#1"


class Authority:
    def __init__(self, folder, name):
        self._folder, self._key = folder, ec.generate_private_key(ec.SECP256R1())
        self._name = _named(name)
        usage = x509.KeyUsage(False, False, False, False, False, True, True, False, False)
        self.certificate = self._signed(self._name, self._key, x509.BasicConstraints(True, None), usage)
        self.path = folder / f"{name}.pem"
        self.path.write_bytes(self.certificate.public_bytes(Encoding.PEM))

    def _signed(self, subject, key, *extensions):
        now = datetime.now(UTC)
        builder = x509.CertificateBuilder(
            self._name,
            subject,
            key.public_key(),
            x509.random_serial_number(),
            now - timedelta(1),
            now + timedelta(7),
        )
        ours = x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key())
        for extension in (*extensions, ours, x509.SubjectKeyIdentifier.from_public_key(key.public_key())):
            builder = builder.add_extension(extension, critical=isinstance(extension, x509.BasicConstraints))
        return builder.sign(self._key, hashes.SHA256())

    def context_for(self, host):
        key, path = ec.generate_private_key(ec.SECP256R1()), self._folder / "server.pem"
        certificate = self._signed(_named(host), key, x509.SubjectAlternativeName([x509.DNSName(host)]))
        private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        path.write_bytes(private + certificate.public_bytes(Encoding.PEM))
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(path)
        return context


def _named(name):
    return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])


@contextmanager
def _running(server):
    server.daemon_threads, server.handle_error = True, lambda *_: None
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()


class _Anything(BaseHTTPRequestHandler):
    """A page to a browser, a file to the model hub's client, and an answer to a model client."""

    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        is_model = self.command == "POST"
        body = b'{"choices": [{"message": {"content": "1"}}]}' if is_model else b"<title>Behind</title>"
        self.send_response(200)
        self.send_header("Content-Type", "application/json" if is_model else "text/html")
        for name, value in {"Content-Length": len(body), "ETag": '"e1"', "X-Repo-Commit": "c" * 40}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body * (self.command != "HEAD"))

    do_HEAD = do_POST = do_GET

    def log_message(self, format, *args):
        pass


@contextmanager
def anything(context=None):
    """Yields its port."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Anything)
    if context:
        server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    with _running(server):
        yield server.server_port


class _Relay(socketserver.StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        method, target, version = self.rfile.readline().decode().split()
        headers = list(takewhile(bytes.strip, self.rfile))
        url, given = urlsplit(f"//{target}" if method == "CONNECT" else target), b"".join(headers)
        # It leads nowhere but to the tests' own servers.
        if url.port not in self.server.ports:
            return self._refuse("502 Bad Gateway")
        if base64.b64encode(f"{USER}:{PASSWORD}".encode()) not in given:
            return self._refuse('407 Sign in\r\nProxy-Authenticate: Basic realm="office"')
        self.server.hosts.add(url.hostname)
        with socket.create_connection(("127.0.0.1", url.port)) as onward, suppress(OSError):
            if method == "CONNECT":
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                kept = b"".join(
                    line for line in headers if not line.lower().startswith((b"proxy-", b"connection"))
                )
                path = url._replace(scheme="", netloc="").geturl()
                onward.sendall(
                    f"{method} {path} {version}\r\nConnection: close\r\n".encode() + kept + b"\r\n"
                )
            other = {self.request: onward, onward: self.request}
            while (ready := select.select(list(other), [], [], 60)[0]) and (data := ready[0].recv(65536)):
                other[ready[0]].sendall(data)
        return None

    def _refuse(self, status):
        self.wfile.write(f"HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".encode())


@contextmanager
def proxy(*ports):
    """It takes any name for this machine, and keeps the `hosts` that were asked for."""
    with _running(socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Relay)) as server:
        server.ports, server.hosts = set(ports), set()
        server.url = f"http://{USER}:{quote(PASSWORD, safe='')}@127.0.0.1:{server.server_address[1]}"
        yield server
