"""Time and peak memory of reading a sheet of ten columns, beside a plain reader of the same file.

    python benchmarks/reading.py                      100,000 rows in every format
    python benchmarks/reading.py --rows 1000000       ten times that

Each reading runs in a fresh process, imports included, turn about with its peer. The peers only load the
raw cells: they apply no formats and look for no header or totals. The xls and ods files are converted by
LibreOffice, and left out without it. Linux and macOS only.
"""

import argparse
import csv
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

COLUMNS = ["Id", "Name", "Email", "City", "Zip", "Joined", "Amount", "Share", "Active", "Note"]
FORMATS = {"Zip": "00000", "Joined": "dd/mm/yyyy", "Amount": "#,##0.00", "Share": "0%"}
PEERS = {
    "csv": "csv",
    "xlsx": "openpyxl",
    "json": "json",
    "jsonl": "json",
    "xls": "xlrd",
    "ods": "ElementTree",
}
XLS_ROWS = 65_535


def people(count: int) -> Iterator[list[object]]:
    for n in range(count):
        who = [n, f"Zoë Peña {n}", f"user{n}@example.com", f"City {n % 500}", n * 7 % 100_000]
        joined = date(2000, 1, 1) + timedelta(days=n % 9_000)
        yield [*who, joined, n * 137 % 1_000_000 / 100, n % 100 / 100, n % 3 == 0, f"Call first, order {n}"]


def write(path: Path, count: int) -> None:
    if path.suffix == ".xlsx":
        write_xlsx(path, count)
    elif path.suffix in (".xls", ".ods"):
        write_xlsx(source := path.with_suffix(".xlsx"), count)
        command = ["soffice", "--headless", "--convert-to", path.suffix[1:], "--outdir", path.parent, source]
        subprocess.run(command, check=True, capture_output=True)
    elif path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerow(COLUMNS)
            csv.writer(file).writerows(people(count))
    else:
        records = (json.dumps(dict(zip(COLUMNS, row, strict=True)), default=str) for row in people(count))
        path.write_text("\n".join(records) if path.suffix == ".jsonl" else "[" + ",\n".join(records) + "]")


def write_xlsx(path: Path, count: int) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(COLUMNS)
    for row in people(count):
        for name, code in FORMATS.items():
            column = COLUMNS.index(name)
            row[column] = cell = WriteOnlyCell(sheet, row[column])
            cell.number_format = code
        sheet.append(row)
    book.save(path)


def read_ours(path: Path) -> int:
    from showonce.documents.reading import read_rows

    return len(read_rows(path, expected=COLUMNS).rows)


def read_plainly(path: Path) -> int:
    if path.suffix == ".xlsx":
        from openpyxl import load_workbook

        return len(list(load_workbook(path, read_only=True).worksheets[0].values)) - 1
    if path.suffix == ".xls":
        from xlrd import open_workbook

        return open_workbook(str(path)).sheet_by_index(0).nrows - 1
    if path.suffix == ".ods":
        from xml.etree.ElementTree import iterparse
        from zipfile import ZipFile

        rows = []
        with ZipFile(path) as archive, archive.open("content.xml") as content:
            for _, element in iterparse(content):
                if element.tag.endswith("}table-row"):
                    rows.append(["".join(cell.itertext()) for cell in element])
                    element.clear()
        return sum(map(any, rows)) - 1
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            return len(list(csv.reader(file))) - 1
        return len(json.load(file) if path.suffix == ".json" else list(map(json.loads, file)))


def work(job: str, path: Path, count: int) -> None:
    """In a process of its own, even for writing, because a child inherits its parent's peak memory."""
    start = time.perf_counter()
    if job == "write":
        write(path, count)
    elif (found := (read_ours if job == "ours" else read_plainly)(path)) != count:
        sys.exit(f"{job} read {found} rows of {path.name}, not {count}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(time.perf_counter() - start, peak / 1e6)


def measure(job: str, path: Path, count: int) -> tuple[float, float]:
    command = [sys.executable, __file__, "--rows", str(count), "--work", job, str(path)]
    seconds, peak_mb = subprocess.check_output(command).split()
    return float(seconds), float(peak_mb)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--formats", nargs="+", choices=list(PEERS), default=list(PEERS))
    parser.add_argument("--rounds", type=int, default=3, help="the fastest round counts")
    parser.add_argument("--work", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.work:
        work(options.work[0], Path(options.work[1]), options.rows)
        return
    print("| Format | Rows | Seconds | Peak MB | Peer | Peer's seconds | Our time / peer's |")
    print("|---|---|---|---|---|---|---|")
    for suffix in options.formats:
        if suffix in ("xls", "ods") and not shutil.which("soffice"):
            continue
        count = min(options.rows, XLS_ROWS) if suffix == "xls" else options.rows
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"people.{suffix}")
            measure("write", path, count)
            rounds = [
                (measure("ours", path, count), measure("peer", path, count)) for _ in range(options.rounds)
            ]
        (seconds, peak_mb), (peer_seconds, _) = map(min, zip(*rounds, strict=True))
        print(
            f"| {suffix} | {count:,} | {seconds:.2f} | {peak_mb:.0f} "
            f"| {PEERS[suffix]} | {peer_seconds:.2f} | {seconds / peer_seconds:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
