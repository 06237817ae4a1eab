"""showonce beside Playwright and Selenium scripts, turn about, on the same browser and the same sites.

    python -m benchmarks.speed                      every job but `length`
    python -m benchmarks.speed form --pages 1 --rows 200 --without Selenium
    python -m benchmarks.speed length               10,000 rows against 1,000

Every side's results are checked after every turn. showonce runs a saved program, with its ledger on disk and
every check on. The floor is the same page loads with nothing else done. Each figure is the median of the
turns, with their range. CPU time is that of all processes, the browser's and the site's included.
"""

import argparse
import asyncio
import os
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.speed import entering, length, recording, scraping, sites, starting
from benchmarks.speed.turns import FLOOR, PLAYWRIGHT, SELENIUM

JOBS = {
    "form": partial(entering.measure, sites.Form),
    "form-scripted": partial(entering.measure, sites.ScriptedForm),
    "django": partial(entering.measure, sites.Django),
    "mui": partial(entering.measure, sites.Mui),
    "react-select": partial(entering.measure, sites.ReactSelect),
    "scrape": scraping.measure,
    "scrape-far": partial(scraping.measure, round_trip_ms=30),
    "start": starting.measure,
    "recording": recording.measure,
    "length": length.measure,
}


def main():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.speed", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=", ".join(JOBS))
    parser.add_argument("--rows", type=int, help="rows, items or actions in a turn; each job has its default")
    parser.add_argument("--turns", type=int, help="3 by default, and more for the short jobs")
    parser.add_argument("--pages", type=int, nargs="+", help="how many work at once, for entering rows")
    parser.add_argument("--without", nargs="+", default=[], choices=[PLAYWRIGHT, SELENIUM, FLOOR])
    options = parser.parse_args()
    if unknown := [name for name in options.jobs if name not in JOBS]:
        parser.error(f"there is no job {unknown[0]}; the jobs are {', '.join(JOBS)}")
    for name in options.jobs or [name for name in JOBS if name != "length"]:
        with tempfile.TemporaryDirectory() as folder:
            # Nobody's kept sign-ins are used.
            os.environ["SHOWONCE_HOME"] = folder
            asyncio.run(JOBS[name](options, Path(folder)))


if __name__ == "__main__":
    main()
