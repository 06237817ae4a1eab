"""Does a cluster run survive the death of its workers and of its database?

Run from the repository root: python -m benchmarks.cluster [--rows 2000] [--kills 20] [--seed 1]

The real command spreads the rows over three `dask worker` processes. At random rows one of them gets
`kill -9` and is replaced, every other time while the site holds a submit that it has stored or not by chance.
At another random row PostgreSQL crashes and starts again. The uncertain rows are then settled by looking at
the site, as a person would in review, and the command is run once more.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import showonce
from benchmarks.kills import Holding
from tests.apps.desk import add_order, order_rows, running
from tests.runs.support import descendants, processes
from tests.support.cluster import Cluster
from tests.support.jobs import command, read_csv, start_command, taught, write_csv
from tests.support.postgres import Postgres

WORKERS = 3


@dataclass
class Tally:
    rows: int
    kills: int = 0
    restarts: int = 0
    uncertain: int = 0
    twice: int = 0
    lost: int = 0
    """Neither stored nor uncertain after the one run, or not stored after review."""
    browsers_left: int = 0
    """Processes that the killed workers had started, and that still live."""
    seconds: float = 0.0
    output: str = ""

    @property
    def ok(self):
        return not (self.twice or self.lost or self.browsers_left)


async def _disturb(run, site, cluster, postgres, tally, *, kills, chance):
    """Returns the processes that the killed workers had started."""
    orphans = set()
    # Enough rows are left over for the last moment to come while the run still works.
    moments = sorted(chance.sample(range(2, tally.rows - 35), kills + 1))
    restart = chance.choice(moments)
    for moment in moments:
        hold = moment != restart and tally.kills % 2 == 0
        site.expect(max(moment - len(site.orders), 1), hold=hold, store=chance.random() < 0.5)
        while not site.come.is_set():
            if run.returncode is not None:
                return orphans
            await asyncio.sleep(0.005)
        await asyncio.sleep(chance.uniform(0, 0.02 if hold else 0.1))
        if moment == restart:
            await asyncio.to_thread(postgres.restart, crash=True)
            tally.restarts += 1
        else:
            victim = chance.choice(
                [one for one in cluster.workers if descendants(one.pid)] or cluster.workers
            )
            orphans |= set(descendants(victim.pid))
            cluster.kill(victim)
            cluster.add_worker()
            tally.kills += 1
        site.release.set()
    return orphans


async def measure(folder, cluster, postgres, *, rows, kills, seed):
    tally, sheet = Tally(rows), order_rows(rows)
    program, out, ledger = folder / "p.yaml", folder / "out.csv", postgres.new_database()
    arguments = ["run", program, "--rows", write_csv(folder / "rows.csv", sheet), "-o", out]
    arguments += ["--cluster", cluster.address, "--ledger", ledger]
    while len(cluster.workers) < WORKERS:
        cluster.add_worker()
    with running(Holding()) as site:
        (await taught(site.url, sheet, add_order)).save(program)
        began, run = time.monotonic(), await start_command(*arguments)
        output = asyncio.create_task(run.communicate())
        orphans = await _disturb(run, site, cluster, postgres, tally, kills=kills, chance=random.Random(seed))
        tally.output, tally.seconds = (await output)[0].decode(), time.monotonic() - began
        stored = {order["Item"] for order in site.orders}
        lost = {row["Item"] for row in read_csv(out) if row["showonce_status"] != "uncertain"} - stored
        for entry in showonce.unsettled(program, ledger=ledger):
            tally.uncertain += 1
            showonce.settle(
                program, entry, "done" if entry.cells["Item"] in stored else "again", ledger=ledger
            )
        site.expect(0, hold=False, store=True)
        tally.output += (await command(*arguments)).output
        counts = Counter(order["Item"] for order in site.orders)
    tally.twice = sum(count > 1 for count in counts.values())
    tally.lost = len(lost | ({row["Item"] for row in sheet} - counts.keys()))
    tally.browsers_left = len(orphans & processes().keys())
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rows", type=int, default=2000)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres, Cluster() as cluster:
        tally = asyncio.run(measure(Path(folder), cluster, postgres, **vars(options)))
    print(tally.output)
    print(" rows  kills  restarts  sent twice  lost  uncertain  processes left  seconds")
    print(
        f"{tally.rows:5}{tally.kills:7}{tally.restarts:10}{tally.twice:12}{tally.lost:6}{tally.uncertain:11}"
        f"{tally.browsers_left:16}{tally.seconds:9.0f}"
    )
    return 0 if tally.ok else 1


if __name__ == "__main__":
    sys.exit(main())
