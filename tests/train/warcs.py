"""WARC files for tests, written by hand so that they can be wrong in any way."""

import gzip
from collections.abc import Iterable
from pathlib import Path


def record(block: bytes, *, kind: str = "response", headers: str = "", length: int | None = None) -> bytes:
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: http://shop.example/\r\n{headers}"
        f"Content-Length: {len(block) if length is None else length}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


def http(body: str | bytes, *headers: str, content_type: str = "text/html") -> bytes:
    lines = ["HTTP/1.1 200 OK", f"Content-Type: {content_type}", *headers, "", ""]
    return "\r\n".join(lines).encode() + (body.encode() if isinstance(body, str) else body)


def field(name: object) -> str:
    return f'<div><label for="f{name}">Field {name}</label><input id="f{name}"></div>'


def page(*parts: str) -> str:
    return f"<!doctype html><html><body><h1>Shop</h1><form>{''.join(parts)}</form></body></html>"


def write_warc(path: Path, pages: Iterable[str]) -> Path:
    """Gzipped record by record if the name ends in .gz."""
    pack = gzip.compress if path.suffix == ".gz" else bytes
    with path.open("wb") as file:
        file.writelines(pack(record(http(html))) for html in pages)
    return path
