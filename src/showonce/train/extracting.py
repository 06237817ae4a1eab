"""The work that `build_corpus` spreads over the cores."""

import json
import multiprocessing
import os
import signal
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from threading import Thread

from showonce.errors import BadInput
from showonce.train.pages import Unusable, page_in
from showonce.train.subtrees import subtrees
from showonce.train.warc import Dropped

_WAITING_PER_WORKER = 3


@dataclass(frozen=True)
class Place:
    """How far the input has been read."""

    file: int = 0
    records: int = 0
    """Of that file."""
    bytes_read: int = 0
    """Of all the files."""


@dataclass(frozen=True)
class Extracted:
    lines: list[bytes]
    pages: int
    """Those that gave a line."""
    dropped: Counter[Dropped]


def _extract(records: list[bytes | Dropped]) -> Extracted:
    lines: list[bytes] = []
    dropped = Counter(record for record in records if isinstance(record, Dropped))
    for record in records:
        if isinstance(record, bytes):
            try:
                found = subtrees(page_in(record))
            except Unusable as unusable:
                dropped[unusable.why] += 1
            else:
                # In ASCII, since some readers take U+2028 and its like for the end of a line.
                lines += (json.dumps({"html": html}).encode() + b"\n" for html in found)
    return Extracted(lines, len(records) - dropped.total(), dropped)


def _live_with_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it: a pool's workers would wait for ever."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    Thread(target=follow, daemon=True).start()


def extract_all(
    parcels: Iterable[tuple[list[bytes | Dropped], Place]], *, workers: int
) -> Iterator[tuple[Extracted, Place]]:
    """In the order given, and reading only a few parcels ahead."""
    waiting: deque[tuple[Future[Extracted], Place]] = deque()
    # A forked worker would inherit the lock on the output.
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, context, _live_with_parent) as pool:
        try:
            for records, place in parcels:
                waiting.append((pool.submit(_extract, records), place))
                if len(waiting) >= _WAITING_PER_WORKER * workers:
                    future, reached = waiting.popleft()
                    yield future.result(), reached
            for future, reached in waiting:
                yield future.result(), reached
        except BrokenProcessPool:
            raise BadInput(
                "A worker process died, perhaps for want of memory. Run the command again to resume."
            ) from None
