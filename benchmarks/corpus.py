"""Time `showonce train corpus` on a small crawl and a large one: seconds, memory and cores used.

    python benchmarks/corpus.py [--pages 1000 10000] [--workers N]

The pages are generated, about 40 KB each, and gzipped record by record as Common Crawl's are. Each has a
search box that all share, and a form of its own.
"""

import argparse
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import psutil
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

FIELDS = 6
SEARCH = '<form role="search"><label for="q">Search</label><input id="q" name="q"></form>'


def page(number: int, cards: list[str]) -> str:
    fields = "".join(
        f'<div class="row"><label for="f{number}-{field}">Field {field} of form {number}</label>'
        f'<select id="f{number}-{field}" onchange="go()">{"<option>Choice</option>" * field}</select></div>'
        for field in range(FIELDS)
    )
    return (
        f"<!doctype html><html><head><script>{'track(1);' * 500}</script></head><body>{SEARCH}"
        f"<main>{''.join(random.Random(number).sample(cards, 120))}<form>{fields}</form></main></body></html>"
    )


def write_crawl(path: Path, pages: int) -> None:
    draw = random.Random(0)
    words = [draw.randbytes(3).hex() for _ in range(2000)]
    cards = [
        f'<article class="card"><h2><a href="/item/{number}">{draw.choice(words)}</a></h2>'
        f"<p>{' '.join(draw.choices(words, k=28))}</p></article>"
        for number in range(1000)
    ]
    with path.open("wb") as file:
        writer = WARCWriter(file)
        for number in range(pages):
            body = BytesIO(page(number, cards).encode())
            headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], protocol="HTTP/1.1")
            address = f"http://shop.example/{number}"
            writer.write_record(writer.create_warc_record(address, "response", body, http_headers=headers))


def processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def measure(command: list[str]) -> tuple[float, float, float, float]:
    """Seconds, the processor's seconds, those of the first process alone, and the peak MB of all together."""
    started, spent, peak, own = time.perf_counter(), processor_seconds(), 0, 0.0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children()]))
            own = sum(process.cpu_times()[:2])
        time.sleep(0.1)
    assert process.returncode == 0
    return time.perf_counter() - started, processor_seconds() - spent, own, peak / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--workers")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores")
    print("| Pages | Examples | Seconds | ms a page | Peak MB | Cores used | Reader's share of the work |")
    print("|---|---|---|---|---|---|---|")
    for pages in options.pages:
        with tempfile.TemporaryDirectory() as folder:
            crawl, out = Path(folder, "crawl.warc.gz"), Path(folder, "corpus.jsonl")
            write_crawl(crawl, pages)
            command = [sys.executable, "-m", "showonce", "train", "corpus", str(crawl), "-o", str(out)]
            seconds, worked, own, peak = measure(
                command + ["--workers", options.workers] * bool(options.workers)
            )
            examples = out.read_bytes().count(b"\n")
        assert examples == FIELDS * pages + 1
        print(
            f"| {pages:,} | {examples:,} | {seconds:.1f} | {1000 * seconds / pages:.2f} | {peak:.0f} "
            f"| {worked / seconds:.2f} | {own / worked:.0%} |"
        )


if __name__ == "__main__":
    main()
