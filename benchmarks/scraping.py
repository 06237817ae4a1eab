"""How fast is a long table read, and does memory stay flat on a long job?

Run from the repository root: python -m benchmarks.scraping [speed | memory]
"""

import asyncio
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import showonce
from showonce.browser.launch import browsers
from tests.apps.support.web import Reply, serving

COLUMNS = ("Tree", "Home", "Age", "Planted")
TABLE_ROWS = 10_000
PAGE_ROWS = 1_000
# The locator loop needs many minutes for the whole table, so it is timed on rows spread evenly over it.
PEER_ROWS = 200
# Reports the peak of the showonce process alone. The browser holds one page whatever the length.
# `getrusage` would not do: a child inherits its parent's peak.
MEASURED = """import atexit, runpy
atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
runpy.run_module("showonce", run_name="__main__")"""


def cells(number):
    return f"Tree {number}", ("Kent", "Fife", "Cork")[number % 3], str(number % 97), str(1900 + number % 120)


def table(start, end, *, more=False):
    rows = "".join("<tr><td>" + "<td>".join(cells(number)) for number in range(start, end))
    onward = f"<a href='?from={end}'>Next</a>" * more
    return Reply(f"<table><thead><tr><th>{'<th>'.join(COLUMNS)}<tbody>{rows}</table>{onward}")


async def teach(url, page, *, pages):
    async with showonce.teach(url, page=page) as demo:
        for number, name in enumerate(COLUMNS):
            await demo.pick(page.locator("td").nth(number), name, every=True)
        if pages:
            await demo.all_pages()
        return await demo.finish()


async def speed(page):
    whole = table(0, TABLE_ROWS)
    with serving(lambda request: whole) as port:
        url = f"http://127.0.0.1:{port}/"
        program = await teach(url, page, pages=False)
        start = time.perf_counter()
        result = await showonce.run(program, page=page, timeout_s=60)
        ours_s = time.perf_counter() - start
        assert [tuple(record.values()) for record in result.records] == list(map(cells, range(TABLE_ROWS)))

        start = time.perf_counter()
        await page.goto(url)
        rows = await page.locator("tbody tr").all()
        loaded = time.perf_counter()
        read = [tuple(await row.locator("td").all_inner_texts()) for row in rows[:: TABLE_ROWS // PEER_ROWS]]
        peer_s = loaded - start + (time.perf_counter() - loaded) * TABLE_ROWS / PEER_ROWS
        assert read == list(map(cells, range(0, TABLE_ROWS, TABLE_ROWS // PEER_ROWS)))
    print(f"{TABLE_ROWS:,} rows with the page load: showonce {ours_s:.2f} s")
    print(f"locators, a call a row: {peer_s:.1f} s, scaled from {PEER_ROWS} rows; {peer_s / ours_s:.0f}x")


async def memory(page):
    def answer(request):
        start = int(request.query.get("from", 0))
        return table(start, start + PAGE_ROWS, more=start + PAGE_ROWS < total)

    total = 2 * PAGE_ROWS
    with serving(answer) as port, tempfile.TemporaryDirectory() as folder:
        path, out = Path(folder, "trees.yaml"), Path(folder, "trees.csv")
        (await teach(f"http://127.0.0.1:{port}/", page, pages=True)).save(path)
        for total in (10_000, 100_000):
            command = [sys.executable, "-c", MEASURED, "run", path, "-o", out]
            start = time.perf_counter()
            done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
            spent_s = time.perf_counter() - start
            assert done.returncode == 0, done.stdout + done.stderr
            assert len(out.read_text().splitlines()) == total + 1
            print(f"{total:,} records: peak {int(done.stdout.split()[-1]) / 1024:.0f} MB, {spent_s:.1f} s")


async def main(names):
    async with browsers(headless=True) as source:
        page = await (await source.get()).new_page()
        for name in names:
            await {"speed": speed, "memory": memory}[name](page)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or ["speed", "memory"]))
