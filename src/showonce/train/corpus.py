"""From WARC files to a corpus for pre-training.

This process cuts the files into records, and workers turn those into examples. The examples are taken back
in the order of the input, so the corpus is the same for any number of workers.
"""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from showonce.errors import BadInput
from showonce.system import cores
from showonce.train.corpus_file import CorpusFile, Counts
from showonce.train.extracting import Place, extract_all
from showonce.train.settings import Progress, Tell, unheard
from showonce.train.warc import Dropped, check_is_warc, records

_PARCEL_BYTES = 1 << 19
_PARCEL_RECORDS = 256


def _parcels(warcs: Sequence[Path], start: Place) -> Iterator[tuple[list[bytes | Dropped], Place]]:
    """Records from `start` on, a few at a time, with the place that they lead to."""
    earlier_bytes = sum(path.stat().st_size for path in warcs[: start.file])
    for number, path in islice(enumerate(warcs), start.file, None):
        count = start.records if number == start.file else 0
        parcel: list[bytes | Dropped] = []
        size = 0
        with path.open("rb") as file:
            # A gzip stream cannot be entered in the middle, so the records that are done are cut again.
            for record in islice(records(file), count, None):
                parcel.append(record)
                count, size = count + 1, size + len(record)
                if size >= _PARCEL_BYTES or len(parcel) >= _PARCEL_RECORDS:
                    yield parcel, Place(number, count, earlier_bytes + file.tell())
                    parcel, size = [], 0
        earlier_bytes += path.stat().st_size
        yield parcel, Place(number + 1, 0, earlier_bytes)


def _is_drawn(line: bytes, sample: float, seed: int) -> bool:
    return sample >= 1 or int.from_bytes(hashlib.sha256(b"%d %b" % (seed, line)).digest()) < sample * 2**256


def build_corpus(
    warcs: Sequence[Path],
    out: Path,
    *,
    workers: int | None = None,
    sample: float = 1.0,
    seed: int = 0,
    replace: bool = False,
    progress: Progress = unheard,
    tell: Tell = unheard,
) -> Counts:
    """Write the examples in `warcs` to `out`, or resume doing so. `seed` draws the share `sample` of them."""
    for path in warcs:
        check_is_warc(path)
        if out.exists() and out.samefile(path):
            raise BadInput(f"{out} is one of the WARC files. Name another file with -o.")
    files = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in warcs]
    total = sum(size for _, size, _ in files)
    source = repr((files, (sample, seed) if sample < 1 else None))
    with CorpusFile.opened(out, source=source, replace=replace) as corpus:
        if corpus.is_finished:
            tell("This corpus had been finished already.")
            return corpus.counts
        if corpus.place != Place():
            tell(f"Resuming after {corpus.counts.examples:,} examples.")
        for extracted, place in extract_all(_parcels(warcs, corpus.place), workers=workers or cores()):
            corpus.counts.pages += extracted.pages
            corpus.counts.dropped.update(extracted.dropped)
            corpus.add((line for line in extracted.lines if _is_drawn(line, sample, seed)), place)
            progress(place.bytes_read >> 10, total >> 10, f"KB, {corpus.counts.examples:,} examples")
        if not corpus.counts.examples:
            corpus.discard()
            raise BadInput(
                f"No example was found, so {out} was not written. {corpus.counts.describe()} "
                + ("Raise --sample." if corpus.counts.pages else "Give pages whose forms use <label for>.")
            )
        corpus.finish()
        return corpus.counts
