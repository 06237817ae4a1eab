"""What the ledger costs, on SQLite and on PostgreSQL.

    python -m benchmarks.ledger resume    from the command to the first row sent, with 1,000,000 rows
    python -m benchmarks.ledger rate      the rows a second that one ledger sustains, by number of processes
    python -m benchmarks.ledger flat      time and memory for each row of a real run, at 1,000 and 10,000 rows

`resume` teaches a form of ten fields and has the command register the sheet. It then marks nine rows in ten
done, as sending them would take a day, and times the command again: with the same sheet, and with one more
row. `rate` takes each row through claim, committing and done, with no browser. PostgreSQL is started here,
with its default settings, so it waits for the disk and shares the processor with its clients.
Linux and macOS only.
"""

import argparse
import asyncio
import csv
import multiprocessing
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from pathlib import Path

import psutil
from sqlalchemy import update

from showonce.runner.batches import plan
from showonce.runner.folder import Folder
from showonce.runner.ledger import Ledger
from showonce.runner.store.sharing import Request
from showonce.runner.store.tables import NOW, entries
from tests.support.jobs import taught
from tests.support.postgres import Postgres
from tests.support.sites import field, form, site, types

COLUMNS = ["Number", "Name", "Email", "City", "Zip", "Joined", "Amount", "Team", "Desk", "Note"]


def person(n):
    joined = date(2000, 1, 20) + timedelta(days=n % 9_000)
    who = [
        str(n + 7_000_001),
        f"Zoë Peña {n}",
        f"user{n}@example.com",
        f"City {n % 500}",
        f"{n * 7 % 10**5:05}",
    ]
    amount = f"{1234.5 + n * 1.37:,.2f}"
    return [*who, f"{joined:%d/%m/%Y}", amount, f"Team {n % 12}", f"D-{n % 90}", f"Call first, order {n}"]


def write_sheet(path, count):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerow(COLUMNS)
        csv.writer(file).writerows(map(person, range(count)))
    return path


@contextmanager
def job(folder):
    """A taught program and its site. It converts the date and the amount, so their columns are examined."""
    with site(form(*map(field, COLUMNS))) as people:
        people.times, keep = [], people.keep
        people.keep = lambda request: (people.times.append(time.perf_counter()), keep(request))
        texts = {name: f"{{{name}}}" for name in COLUMNS} | {
            "Joined": lambda row: "-".join(reversed(row["Joined"].split("/"))),
            "Amount": lambda row: row["Amount"].replace(",", ""),
        }
        program = asyncio.run(taught(people.url, write_sheet(folder / "shown.csv", 3), types(**texts)))
        program.save(folder / "job.yaml")
        yield program.path, people


def run(program, sheet, url, *options, sample=lambda process: None):
    """The command's start and end, and the most memory that its own process had."""
    command = [sys.executable, "-m", "showonce", "run", program, "--rows", sheet, *options]
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as output:
        process = psutil.Popen([*command, *(["--ledger", url] if url else [])], stdout=output, stderr=output)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
                sample(process)
            with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                process.wait(0.1)
        output.seek(0)
        assert process.returncode == 0, output.read().decode()
    return started, time.perf_counter(), peak / 10**6


def resume(options, folder, url):
    count = options.rows[0] if options.rows else 1_000_000
    with job(folder) as (program, people):
        sheet = write_sheet(folder / "people.csv", count)

        def timed(label, expected):
            started, ended, peak = run(program, sheet, url, "--limit", "1")
            assert people.stored[-1]["number"] == person(expected)[0], people.stored[-1]
            first = people.times[-1] - started
            print(
                f"  {label}: first row after {first:.1f} s, end after {ended - started:.1f} s, {peak:.0f} MB"
            )

        timed(f"registering {count:,} rows", 1)
        done = count * 9 // 10
        with Folder(program).ledger(url) as ledger:
            sent = update(entries).where(entries.c.line < done + 2)
            ledger.database.execute(sent.values(state="done", commits=1, sent_at=NOW, finished_at=NOW))
        for turn in range(options.turns):
            timed("resuming", done + turn)
        write_sheet(sheet, count + 1)
        timed("resuming with a row added", done + options.turns)


def flat(options, folder, url):
    with job(folder) as (program, people):
        for count in options.rows or [1_000, 10_000]:
            samples = []

            def sample(process, samples=samples, count=count):
                # Ten samples a run. Pss counts once what the browser's processes share.
                if len(people.times) >= (len(samples) + 1) * count / 10.5:
                    family = [one.memory_full_info() for one in (process, *process.children(recursive=True))]
                    samples.append(sum(getattr(one, "pss", one.uss) for one in family) / 10**6)

            people.times.clear()
            people.stored.clear()
            _, _, peak = run(
                program, write_sheet(folder / "people.csv", count), url, "--again", sample=sample
            )
            assert people.column("number") == [person(n)[0] for n in range(count)]
            each = (people.times[-1] - people.times[0]) / (count - 1)
            print(
                f"  {count:,} rows: {1000 * each:.1f} ms a row; Python {peak:.0f} MB; "
                f"with the browser {samples[0]:.0f} MB early and {samples[-1]:.0f} MB late"
            )


def work(address, ids, gate, seconds, results):
    with Ledger.join(address) as ledger:
        gate.wait()
        started, done = time.perf_counter(), 0
        for id in ids:
            entry = ledger.claim(id)
            ledger.committing(entry)
            ledger.finish(entry, "done", values={"previous": {}})
            done += 1
            if time.perf_counter() - started > seconds:
                break
        results.put((done, time.perf_counter() - started))


def rate(options, folder, url):
    count, context = options.rows[0] if options.rows else 100_000, multiprocessing.get_context("spawn")
    with Ledger.open(folder, Request(url)) as ledger:
        ids = plan(ledger, COLUMNS, list(map(person, range(count))), range(count), used=COLUMNS).ids
        for processes in options.processes:
            rates = []
            for _ in range(options.turns):
                left = [id for id, state in zip(ids, ledger.states(ids), strict=True) if state == "pending"]
                gate, results = context.Barrier(processes), context.Queue()
                shares = [(ledger.address, left[n::processes], gate, 2, results) for n in range(processes)]
                workers = [context.Process(target=work, args=share) for share in shares]
                for worker in workers:
                    worker.start()
                for worker in workers:
                    worker.join()
                    assert worker.exitcode == 0
                done, seconds = zip(*(results.get() for _ in workers), strict=True)
                assert list(ledger.states(left)).count("done") == sum(done)
                rates.append(sum(done) / max(seconds))
            usual = statistics.median(rates)
            print(
                f"  {processes} process(es): {usual:,.0f} rows a second "
                f"({min(rates):,.0f} to {max(rates):,.0f}), "
                f"enough for {usual:,.0f} pages that take a second a row, or {usual / 10:,.0f} at 100 ms"
            )


def main():
    parts, databases = {"resume": resume, "rate": rate, "flat": flat}, ["sqlite", "postgresql"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--on", nargs="+", choices=databases, default=databases)
    parser.add_argument("--rows", type=int, nargs="+")
    parser.add_argument("--turns", type=int, default=2)
    parser.add_argument("--processes", type=int, nargs="+", default=[1, 4])
    options = parser.parse_args()
    for database in options.on:
        print(database)
        with tempfile.TemporaryDirectory() as folder:
            if database == "sqlite":
                parts[options.part](options, Path(folder), None)
            else:
                with Postgres() as server:
                    parts[options.part](options, Path(folder), server.new_database())


if __name__ == "__main__":
    main()
