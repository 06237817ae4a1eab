"""Does a run survive `kill -9`?

Run from the repository root: python -m benchmarks.kills [--kills 200] [--seed 1]

Half of the kills go to runs with 1 worker and half to runs with 4, side by side, each on a site of its own.
Every other kill comes while the site holds a submit, which it has stored or not by chance; the rest come at a
random moment, start-up included. Each run is the real command in a process of its own. To spare the imports,
it is forked from a process that has made them.
"""

import argparse
import asyncio
import multiprocessing
import os
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import showonce
from showonce.cli import main as command_line
from tests.apps.desk import Desk, add_order, order_rows, running
from tests.apps.support.web import Reply
from tests.support.jobs import read_csv, taught, write_csv

# The sheet grows as it is worked off, so that every kill hits a run which has rows left.
ROWS_AHEAD = 40
PATIENCE_S = 120


@dataclass
class Tally:
    workers: int
    kills: int = 0
    rows: int = 0
    uncertain: int = 0
    most_uncertain: int = 0
    """After any one kill."""
    twice: int = 0
    lost: int = 0
    """Neither stored nor uncertain at the end, or not stored after review."""

    @property
    def ok(self):
        return not self.twice and not self.lost and self.most_uncertain <= self.workers


class Holding(Desk):
    """Counts down to a submit, says that it has come, and may hold it."""

    def __init__(self):
        super().__init__()
        self._lock = threading.Lock()
        self.expect(0, hold=False, store=True)

    def expect(self, count, *, hold, store):
        self.come, self.release = threading.Event(), threading.Event()
        self._left, self._hold, self._store = count, hold, store

    def post_(self, request):
        with self._lock:
            self._left -= 1
            due, come, release = self._left == 0, self.come, self.release
            held = due and self._hold
            reply = Reply("Lost", 500) if held and not self._store else super().post_(request)
        if due:
            come.set()
        if held:
            release.wait(PATIENCE_S)
        return reply


def _quietly(arguments):
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
    command_line(arguments)


class Trial:
    def __init__(self, site, folder, workers, seed):
        self.site, self.workers, self.random = site, workers, random.Random(seed)
        self.program, self.sheet, self.out = folder / "p.yaml", folder / "rows.csv", folder / "out.csv"
        self.rows = order_rows(ROWS_AHEAD)
        self.start_up_s = 1.0
        asyncio.run(taught(site.url, self.rows, add_order)).save(self.program)

    def start(self):
        write_csv(self.sheet, self.rows)
        arguments = ["run", self.program, "--rows", self.sheet, "-o", self.out, "--workers", self.workers]
        process = multiprocessing.get_context("forkserver").Process(
            target=_quietly, args=[list(map(str, arguments))]
        )
        process.start()
        return process

    def kill_one(self, *, hold):
        site, chance = self.site, self.random
        self.rows = order_rows(max(len(self.rows), len(site.orders) + len(self.uncertain()) + ROWS_AHEAD))
        site.expect(chance.randint(1, 1 + self.workers), hold=hold, store=chance.random() < 0.5)
        began, process = time.monotonic(), self.start()
        try:
            if not hold and chance.random() < 0.2:
                site.come.wait(chance.uniform(0, self.start_up_s))
            else:
                assert site.come.wait(PATIENCE_S), "The run sent nothing."
                self.start_up_s = time.monotonic() - began
                time.sleep(chance.uniform(0, 0.02 if hold else 0.2))
            assert process.is_alive(), "The run ended before its kill."
        finally:
            process.kill()
            process.join()
            site.release.set()

    def uncertain(self):
        return [entry for entry in showonce.unsettled(self.program) if entry.state == "uncertain"]

    def finish(self):
        """Run to the end, and return how often the site has each item."""
        self.site.expect(0, hold=False, store=True)
        self.start().join()
        return Counter(order["Item"] for order in self.site.orders)


def measure(workers, kills, seed):
    tally = Tally(workers, kills)
    with tempfile.TemporaryDirectory() as folder, running(Holding()) as site:
        trial = Trial(site, Path(folder), workers, f"{seed}/{workers}")
        for number in range(kills):
            trial.kill_one(hold=number % 2 == 0)
            now = len(trial.uncertain())
            tally.most_uncertain, tally.uncertain = max(tally.most_uncertain, now - tally.uncertain), now
        stored = trial.finish()
        unflagged = {row["Item"] for row in read_csv(trial.out) if row["showonce_status"] != "uncertain"}
        lost = unflagged - stored.keys()
        for entry in trial.uncertain():
            showonce.settle(trial.program, entry, "done" if entry.cells["Item"] in stored else "again")
        stored = trial.finish()
    tally.rows = len(trial.rows)
    tally.twice = sum(count > 1 for count in stored.values())
    tally.lost = len(lost | ({row["Item"] for row in trial.rows} - stored.keys()))
    return tally


def measure_both(kills, seed):
    multiprocessing.set_forkserver_preload(
        ["showonce.api.running", "showonce.cli.progress", "tests.support.jobs"]
    )
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda workers: measure(workers, kills // 2, seed), (1, 4)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    tallies = measure_both(options.kills, options.seed)
    print("workers  kills   rows  sent twice  lost  uncertain  most after one kill")
    for one in tallies:
        print(
            f"{one.workers:7}{one.kills:7}{one.rows:7}{one.twice:12}{one.lost:6}{one.uncertain:11}"
            f"{one.most_uncertain:21}"
        )
    return 0 if all(tally.ok for tally in tallies) else 1


if __name__ == "__main__":
    sys.exit(main())
