"""A long sheet against one a tenth as long: the time for a row, and the memory of all the run's processes."""

import subprocess
import sys
from collections import Counter
from contextlib import suppress

import psutil

from benchmarks.speed.sites import Form
from tests.support.jobs import write_csv

USUAL_ROWS = 10_000
LOOK_EVERY_S = 1


def _memory_mb(run):
    """Proportional set sizes, so that what the browser's processes share is counted once."""
    sizes = Counter()
    with suppress(psutil.NoSuchProcess):
        for process in (run, *run.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                # The browser is started by the driver, and the driver by Python.
                part = "Python" if process is run else "driver" if process.ppid() == run.pid else "browser"
                sizes[part] += process.memory_full_info().pss / 2**20
    return sizes


def _run(site, count, folder):
    rows, log = site.rows(count), folder / "output.txt"
    options = "--rows", write_csv(folder / "rows.csv", rows), "--again", "-o", folder / "results.csv"
    command = sys.executable, "-m", "showonce", "run", folder / "program.yaml", *options
    samples = []
    with log.open("w") as output, psutil.Popen(command, stdout=output, stderr=subprocess.STDOUT) as run:
        while run.poll() is None:
            samples.append(_memory_mb(run))
            with suppress(psutil.TimeoutExpired):
                run.wait(LOOK_EVERY_S)
    assert run.returncode == 0, log.read_text()
    arrivals, peak = site.check(rows), max(samples, key=Counter.total)
    ms = 1000 * (arrivals[-1] - arrivals[0]) / (count - 1)
    parts = ", ".join(f"{part} {size:.0f}" for part, size in peak.items())
    print(f"  {count:>7,} rows: {ms:.1f} ms a row, at most {peak.total():.0f} MB ({parts})", flush=True)
    return ms, peak.total()


async def measure(options, folder):
    long = options.rows or USUAL_ROWS
    short = max(long // 10, 2)
    print(f"The form, {long:,} rows against {short:,}", flush=True)
    with Form.running() as site:
        await site.taught(site.rows(short), folder / "program.yaml")
        # The short run comes before and after the long one, which shows how much the machine drifts.
        before, middle, after = (_run(site, count, folder) for count in (short, long, short))
    for at, what in enumerate(("time a row", "memory")):
        low, high = sorted(middle[at] / other[at] for other in (before, after))
        print(f"  {what}: {low:.2f} to {high:.2f} times that of the short runs")
