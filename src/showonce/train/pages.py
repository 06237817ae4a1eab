"""From a WARC record to the text of its page."""

import base64
import codecs
import hashlib
import logging
import re
import zlib
from io import BytesIO
from typing import Any

from warcio.bufferedreaders import ChunkedDataReader
from warcio.recordloader import ArcWarcRecordLoader

from showonce.extras import require
from showonce.train.warc import LARGEST_RECORD, Dropped

# It remarks on each address that holds a space.
logging.getLogger("warcio").setLevel(logging.ERROR)

_LOADER = ArcWarcRecordLoader(verify_http=False)
_PAGE_TYPES = ("text/html", "application/xhtml+xml", "")
_DIGESTS = ("md5", "sha1", "sha256")
_CHARSET = re.compile(r"""charset\s*=\s*["']?\s*([\w:.-]+)""", re.IGNORECASE)
_DECLARATION = re.compile(
    r"""<(?:meta\b[^<>]*?charset|\?xml\b[^<>]*?encoding)\s*=\s*["']?\s*([\w:.-]+)""", re.IGNORECASE
)
_DECLARED_WITHIN = 4096
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[!?a-zA-Z]")
_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
# Browsers read each of these as a larger set, and pages count on it: https://encoding.spec.whatwg.org/
_AS_BROWSERS_READ = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}


class Unusable(Exception):
    def __init__(self, why: Dropped) -> None:
        self.why = why


def _check_digest(stated: str, block: bytes) -> None:
    """Only the block's: crawlers disagree on whether the payload's is taken before or after decoding."""
    method, _, value = stated.partition(":")
    if method.lower() in _DIGESTS:
        digest = hashlib.new(method.lower(), block, usedforsecurity=False).digest()
        spellings = (base64.b32encode, base64.b16encode, base64.b64encode, base64.urlsafe_b64encode)
        if value.rstrip("=").upper() not in (
            spell(digest).decode().rstrip("=").upper() for spell in spellings
        ):
            raise Unusable(Dropped.DAMAGED)


def _whole(body: bytes, *, ended: bool) -> bytes:
    if len(body) >= LARGEST_RECORD:
        raise Unusable(Dropped.TOO_LARGE)
    if not ended:
        raise Unusable(Dropped.DAMAGED)
    return body


def _inflated(body: bytes, coding: str) -> bytes:
    """warcio would pass on a broken body in silence, and sets no limit to what it inflates."""
    if coding == "deflate":
        # Servers send it with zlib's wrapper and without.
        wrapped = len(body) > 1 and body[0] % 16 == zlib.DEFLATED and int.from_bytes(body[:2]) % 31 == 0
        inflater = zlib.decompressobj(zlib.MAX_WBITS if wrapped else -zlib.MAX_WBITS)
    else:
        inflater = zlib.decompressobj(16 + zlib.MAX_WBITS)
    try:
        inflated = inflater.decompress(body, LARGEST_RECORD)
    except zlib.error:
        raise Unusable(Dropped.DAMAGED) from None
    return _whole(inflated, ended=inflater.eof)


def _from_brotli(body: bytes) -> bytes:
    require("corpus", "brotli", purpose="A page compressed with Brotli")
    import brotli

    expander = brotli.Decompressor()
    try:
        expanded = expander.process(body, output_buffer_limit=LARGEST_RECORD)
    except brotli.error:
        raise Unusable(Dropped.DAMAGED) from None
    return _whole(expanded, ended=expander.is_finished())


def _body(record: Any, headers: Any) -> bytes:
    chunked = "chunked" in (headers.get_header("Transfer-Encoding") or "").lower()
    body: bytes = (ChunkedDataReader(record.raw_stream) if chunked else record.raw_stream).read()
    for coding in reversed(re.findall(r"[\w-]+", (headers.get_header("Content-Encoding") or "").lower())):
        # Some crawlers store the body decoded, and leave the header.
        if not body or _MARKUP.match(body):
            break
        if coding in ("gzip", "x-gzip", "deflate"):
            body = _inflated(body, coding)
        elif coding == "br":
            body = _from_brotli(body)
        elif coding in ("zstd", "compress"):
            raise Unusable(Dropped.UNDECODABLE)
    return body


def _codec(label: re.Match[str] | None) -> str | None:
    try:
        name = codecs.lookup(label[1]).name if label else None
    except LookupError:
        return None
    return name and _AS_BROWSERS_READ.get(name, name)


def _decoded(body: bytes, content_type: str) -> str:
    """By the mark, the server's word or the page's own, in a browser's order. Nothing is guessed."""
    marked = next((codec for mark, codec in _MARKS.items() if body.startswith(mark)), None)
    declared = _codec(_DECLARATION.search(body[:_DECLARED_WITHIN].decode("latin-1")))
    if declared and declared.startswith("utf-16"):
        # It could not have been read if that were true.
        declared = None
    try:
        return body.decode(marked or _codec(_CHARSET.search(content_type)) or declared or "utf-8")
    except (UnicodeError, LookupError):
        raise Unusable(Dropped.UNDECODABLE) from None


def page_in(raw: bytes) -> str:
    """Raises `Unusable` for a record that holds no page, or none that can be read."""
    record = _LOADER.parse_record_stream(BytesIO(raw), known_format="warc", no_record_parse=True)
    if record.length is None:
        raise Unusable(Dropped.DAMAGED)
    _check_digest(record.rec_headers.get_header("WARC-Block-Digest") or "", raw[len(raw) - record.length :])
    if record.rec_type not in ("response", "resource") or not record.length:
        raise Unusable(Dropped.NOT_A_PAGE)
    headers = record.rec_headers
    if raw.startswith(b"HTTP/", len(raw) - record.length):
        headers = _LOADER.http_parser.parse(record.raw_stream)
    elif (record.content_type or "").startswith("application/http"):
        raise Unusable(Dropped.DAMAGED)
    content_type = headers.get_header("Content-Type") or ""
    if content_type.partition(";")[0].strip().lower() not in _PAGE_TYPES:
        raise Unusable(Dropped.NOT_A_PAGE)
    return _decoded(_body(record, headers), content_type)
