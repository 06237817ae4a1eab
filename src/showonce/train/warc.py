"""Cutting a WARC file into records, and finding the next one after damage.

warcio parses each record. Its own iterator is not used, as it gives up at the first damaged record and
refuses a file that was gzipped whole.
"""

import re
import zlib
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from showonce.errors import BadInput
from showonce.train.data import check_is_file

LARGEST_RECORD_MB = 8
LARGEST_RECORD = LARGEST_RECORD_MB << 20
_GZIP = b"\x1f\x8b\x08"
_BLOCK = 1 << 16
_LONGEST_HEADER = 1 << 16
_BLOCKS_TRIED = 1024
"""A file with no record in this many blocks is no WARC."""
_START = re.compile(rb"WARC/(?:1\.[01]|0\.1[78])\r?\n")
_LONGEST_START = len(b"WARC/0.18\r\n")
_HEADER_END = re.compile(rb"\n\r?\n")
_LENGTH = re.compile(rb"\ncontent-length:[ \t]*(\d{1,18})[ \t]*\r?\n", re.IGNORECASE)
_PADDING = b"\r\n\0"
_BROKEN_RECORD = b"WARC/1.0\r\n\r\n"
"""Stands for what a gzip member failed to give. Having no length, it counts as one damaged record."""


class Dropped(StrEnum):
    """Why a record gave no example."""

    DAMAGED = "damaged"
    TOO_LARGE = "too large"
    NOT_A_PAGE = "not a page"
    UNDECODABLE = "undecodable"
    NO_MARKUP = "without markup"
    NO_LABEL = "without a labelled input"


def _member(file: BinaryIO) -> Iterator[bytes]:
    """Inflate one gzip member and stop just after it, or raise `zlib.error`.

    The checksum comes at a member's end, so its last record, as a rule its only one, is held back until then.
    """
    inflater = zlib.decompressobj(16 + zlib.MAX_WBITS)
    held = bytearray()
    while not inflater.eof:
        # A short read, as what lies beyond the member is read again.
        packed = inflater.unconsumed_tail or file.read(_BLOCK // 4)
        more = inflater.decompress(packed, 4 * _BLOCK)
        if not packed and not more:
            raise zlib.error("The member is cut short.")
        held += more
        last_record = held.rfind(b"\n\r\nWARC/", max(0, len(held) - len(more) - _LONGEST_START))
        cut = last_record + 3 if last_record >= 0 else len(held) if len(held) > LARGEST_RECORD else 0
        if cut:
            yield bytes(held[:cut])
            del held[:cut]
    file.seek(-len(inflater.unused_data), 1)
    yield bytes(held)


def _seek_member(file: BinaryIO, start: int) -> None:
    """Go to the first place from `start` on that looks like a gzip member, or to the end."""
    file.seek(start)
    while len(block := file.read(_BLOCK)) >= len(_GZIP):
        if (found := block.find(_GZIP)) >= 0:
            file.seek(found - len(block), 1)
            return
        file.seek(1 - len(_GZIP), 1)


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    opening = file.read(_BLOCK)
    file.seek(0)
    if not opening.startswith(_GZIP) and (_START.search(opening) or not file.name.endswith(".gz")):
        yield from iter(lambda: file.read(_BLOCK), b"")
        return
    while first := file.read(1):
        if first in _PADDING:
            continue
        start = file.seek(-1, 1)
        try:
            yield from _member(file)
        except zlib.error:
            yield _BROKEN_RECORD
            _seek_member(file, start + 1)


class _Cutter:
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._ahead = bytearray()

    def _has(self, count: int) -> bool:
        while len(self._ahead) < count:
            if (block := next(self._blocks, None)) is None:
                return False
            self._ahead += block
        return True

    def _skip_to_next_record(self) -> int:
        """Returns how far that was."""
        skipped, at = 0, 1
        while not (start := _START.search(self._ahead, at)):
            # The end may hold the first half of a start.
            gone = max(at, len(self._ahead) - _LONGEST_START)
            del self._ahead[:gone]
            skipped, at = skipped + gone, 0
            if not self._has(len(self._ahead) + 1):
                self._ahead.clear()
                return skipped
        del self._ahead[: start.start()]
        return skipped + start.start()

    def _claimed_size(self) -> int | None:
        """Of the record ahead, with its header, if that header is sound."""
        self._has(_LONGEST_HEADER)
        ahead = self._ahead
        end = _HEADER_END.search(ahead, 0, _LONGEST_HEADER)
        if not end or not _START.match(ahead) or _START.search(ahead, 1, end.end()):
            return None
        length = _LENGTH.search(ahead, 0, end.end())
        return end.end() + int(length[1]) if length else None

    def _ends_at(self, size: int) -> bool:
        self._has(size + _LONGEST_HEADER)
        after = bytes(self._ahead[size : size + 2 * _LONGEST_START])
        following = after.lstrip(_PADDING)
        if len(self._ahead) >= size and (not following or _START.match(following)):
            return True
        # The damage may be the next record's. But a length that is too great takes in that record's start.
        return after.startswith(b"\r\n\r\n") and not _START.search(self._ahead, 1, size)

    def __iter__(self) -> Iterator[bytes | Dropped]:
        while self._has(1):
            if self._ahead[0] in _PADDING:
                del self._ahead[0]
                continue
            size = self._claimed_size()
            if size and size <= LARGEST_RECORD and self._ends_at(size):
                yield bytes(self._ahead[:size])
                del self._ahead[:size]
            else:
                skipped = self._skip_to_next_record()
                yield Dropped.TOO_LARGE if size and LARGEST_RECORD < size <= skipped else Dropped.DAMAGED


def records(file: BinaryIO) -> Iterator[bytes | Dropped]:
    """Each record of a plain or gzipped WARC file, or else why it cannot be had."""
    return iter(_Cutter(_blocks(file)))


def check_is_warc(path: Path) -> None:
    check_is_file(path)
    with path.open("rb") as file:
        if not any(isinstance(record, bytes) for record in _Cutter(islice(_blocks(file), _BLOCKS_TRIED))):
            cause = "is no WARC file, or none of its records is whole" if path.stat().st_size else "is empty"
            raise BadInput(f"{path} {cause}. Give a .warc or .warc.gz file, as wget --warc-file writes them.")
