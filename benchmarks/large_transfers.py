"""How long `showonce run --into` takes, start to end, for events into a sheet and for files into folders.

python -m benchmarks.large_transfers [--sizes 2500 5000 10000]
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from tests.states import making


def timed(*arguments):
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "showonce", *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def events_into_a_sheet(folder, size):
    start = datetime(2026, 1, 15, 9, 30)
    events = [
        making.Event(
            f"Match {n}", start + timedelta(hours=5 * n), 45 + n % 60, f"Field {n % 9}", "Bring boots"
        )
        for n in range(size)
    ]
    source = making.write_calendar(folder / "games.ics", events, zone=ZoneInfo("Europe/London"))
    header, first = ["Name", "Date", "Time", "Minutes", "Place", "Cost"], events[0]
    row = [first.title, first.day, first.start.time(), first.minutes, first.location, "=D2*0.5"]
    before = making.write_sheet(folder / "before.xlsx", [header])
    after = making.write_sheet(folder / "games.xlsx", [header, row])

    def check():
        assert [row[0] for row in making.read_sheet(after)[1:]] == [event.title for event in events]

    return source, before, after, source, check


def files_into_folders(folder, size):
    names = [f"Client{n % 100}_invoice_{n}.pdf" for n in range(size)]
    before = making.write_files(folder / "before", [f"Inbox/{name}" for name in names])
    after = shutil.copytree(before, folder / "after")
    making.handle(after, f"Inbox/{names[0]}", move=f"Clients/Client0/{names[0]}")

    def check():
        assert all((after / "Clients" / name.partition("_")[0] / name).is_file() for name in names)

    return before / "Inbox" / names[0], before, after, after / "Inbox", check


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", type=int, default=[2_500, 5_000, 10_000])
    sizes = parser.parse_args().sizes
    print(f"{'':22}{'size':>8}{'learn':>8}{'run':>8}{'again':>8}{'undo':>8}  (seconds)")
    for job in (events_into_a_sheet, files_into_folders):
        for size in sizes:
            with tempfile.TemporaryDirectory() as scratch:
                example, before, after, rows, check = job(Path(scratch), size)
                program = Path(scratch, "p.yaml")
                seconds = [
                    timed("learn", "--example", example, "--before", before, "--after", after, "-o", program)
                ]
                seconds += [timed("run", program, "--rows", rows, "--into", after) for _ in range(2)]
                check()
                seconds.append(timed("undo", program))
            print(f"{job.__name__:22}{size:8,}{''.join(f'{one:8.1f}' for one in seconds)}")


if __name__ == "__main__":
    main()
