"""Starting the browser, going through the rows, and writing the results."""

import argparse
import copy
import csv
import os
import shutil
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import Error, Page, sync_playwright

from showonce.browser.launch import _installed
from showonce.documents.formula_guard import guard
from showonce.interop.export.kit.acting import close_tabs, go
from showonce.interop.export.kit.cells import Row
from showonce.interop.export.kit.session import (
    JS_ENGINE,
    STILL_S,
    TIMEOUT_S,
    Failed,
    Halted,
    asks_password,
    check_replies,
    session,
    wait_until,
)

Steps = Callable[[Page, Row], None]


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("-o", "--out", type=Path, metavar="FILE.csv", help="instead of standard output")
    parser.add_argument("--timeout", type=float, default=TIMEOUT_S, metavar="SECONDS", help="for each step")
    parser.add_argument("--watch", action="store_true", help="show the browser")
    return parser


def require_secrets(*names: str) -> None:
    for variable in (f"SHOWONCE_SECRET_{name.upper()}" for name in names):
        if not os.environ.get(variable):
            raise Halted(f"Set the environment variable {variable}, and run again.")


@contextmanager
def browser_page(options: argparse.Namespace) -> Iterator[Page]:
    """A page in the browser that SHOWONCE_BROWSER names, else in an installed one, else in Playwright's."""
    path = os.environ.get("SHOWONCE_BROWSER") or next(_installed(headless=not options.watch), None)
    with sync_playwright() as playwright:
        playwright.selectors.register("js", JS_ENGINE)
        try:
            found = path and (shutil.which(path) or path)
            browser = playwright.chromium.launch(executable_path=found, headless=not options.watch)
        except Error as error:
            raise Halted(
                f"No browser started ({error.message.splitlines()[0]}). Set SHOWONCE_BROWSER to the path of "
                "Chrome, Edge or Chromium, or run: playwright install chromium"
            ) from None
        session.timeout_s = options.timeout
        session.follow(browser.new_context(storage_state=getattr(options, "session", None)).new_page())
        yield session.page


def explain(error: BaseException) -> str:
    """What went wrong, and at which line of the job. Playwright's further lines may hold what was typed."""
    text = (str(error).splitlines() or [type(error).__name__])[0]
    for name, value in os.environ.items():
        text = text.replace(value, "[secret]") if name.startswith("SHOWONCE_SECRET_") and value else text
    frames = [*traceback.extract_stack(), *traceback.extract_tb(error.__traceback__)]
    own = [frame for frame in frames if frame.name in ("sign_in", "before", "steps", "after")]
    return f"{text} (line {own[-1].lineno}: {own[-1].line})" if own else text


class Job:
    """The steps that are done once in a browser, and the way to where each row begins."""

    def __init__(self, page: Page, start: str, sign_in: Steps | None, before: Steps | None) -> None:
        self.page, self.start, self.sign_in, self.before = page, start, sign_in, before
        self.is_ready = self.has_password_field = self.repeats_before = False

    def open(self, row: Row) -> None:
        page, session.home = self.page, ""
        go(page, self.start)
        check_replies(may_not_exist=True)
        if self.sign_in:
            self.sign_in(page, row)
            typed, session.entries = [entry.locator for entry in session.entries[-2:]], []
            if not wait_until(lambda: not (asks_password() and all(one.count() for one in typed)), STILL_S):
                raise Failed("The site did not accept the sign-in. Check the user name and the password.")
        # A page that came as the reply to a form cannot be loaded by its address.
        is_reply = any(
            sent.method == "POST" and sent.url == page.url and status < 300
            for sent, status in session.requests.items()
        )
        home, saves = self.start if is_reply else page.url, session.saves
        if self.before:
            page.evaluate("globalThis.isSameLoad = true")
            self.before(page, row)
            # What was only set on the page is lost with each load.
            self.repeats_before = page.evaluate("globalThis.isSameLoad") and (page.url, session.saves) == (
                home,
                saves,
            )
            home = page.url
        session.home, self.is_ready, self.has_password_field = home, True, asks_password()

    def go_home(self, row: Row) -> None:
        if not self.is_ready:
            session.entries.clear()
            close_tabs()
            go(self.page, session.home)
            if self.sign_in and asks_password() > self.has_password_field:
                self.open(row)
            elif self.before and self.repeats_before:
                self.before(self.page, row)
        self.is_ready = False


@contextmanager
def results_file(
    options: argparse.Namespace, columns: Sequence[str]
) -> Iterator[Callable[[dict[str, str]], object]]:
    """Results are written as they come. They replace an earlier file only after a run without a fault."""
    out, source = options.out, getattr(options, "rows", None)
    if out and (out.suffix.lower() != ".csv" or (source and out.exists() and out.samefile(source))):
        raise Halted(f"The results cannot go to {out}. Name a .csv file other than the rows.")
    path = out.with_stem(f"{out.stem}.partial") if out and out.exists() else out
    if path and path != out and source and path.exists() and path.samefile(source):
        raise Halted(f"The results would pass through {path}, which holds the rows. Name another file.")
    # Excel needs the byte-order mark.
    encoding = "utf-8-sig" if path else "utf-8"
    with open(path or sys.stdout.fileno(), "w", 1, encoding, newline="", closefd=bool(path)) as file:
        writer = csv.writer(file)
        writer.writerow(map(guard, columns))
        yield lambda record: writer.writerow(guard(record.get(name, "")) for name in columns)
    if path:
        path.replace(out)


def attempt(row: Row, *work: Callable[[Row], None]) -> tuple[str, str]:
    """The row's status and note."""
    saves, status = session.saves, "done"
    try:
        for stage in work:
            stage(row)
    except (Failed, Error) as error:
        status = getattr(error, "status", "failed")
        row.problems.append(explain(error) + " An earlier step has saved." * (session.saves > saves))
        row.picked = row.picked if row.records else {}
    return "failed" if row.problems and status == "done" else status, " ".join(row.problems)


def run(
    options: argparse.Namespace,
    start: str,
    steps: Steps,
    rows: Sequence[Row] = (),
    *,
    picks: Sequence[str] = (),
    hidden: Sequence[str] = (),
    sign_in: Steps | None = None,
    before: Steps | None = None,
    after: Steps | None = None,
) -> None:
    """Do the steps for each row, or once. The cells of `hidden` columns are passwords."""
    rows = rows or [Row({})]
    taken = {name for row in rows for name, cell in row.original.items() if cell}
    names = {name: f"{name} (picked)" if name in taken else name for name in picks}
    outcome = ["showonce_status", "showonce_note"] if rows[0].original or not picks else []
    columns = list(dict.fromkeys([*rows[0].original, *names.values(), *outcome]))
    counts: Counter[str] = Counter()
    with browser_page(options) as page, results_file(options, columns) as write_result:
        job = Job(page, start, sign_in, before)
        _, stop = attempt(copy.deepcopy(rows[0]), job.open)
        for row in rows:
            status, note = ("pending", "") if stop else attempt(row, job.go_home, partial(steps, page))
            counts[status] += 1
            if note:
                print(f"Row {row.line} ({status}): {note}" if row.line else note, file=sys.stderr)
            secrets = {row[name] for name in hidden} - {""}
            cells = {name: "[secret]" if cell in secrets else cell for name, cell in row.original.items()}
            cells |= dict(zip(outcome, (status, note), strict=False))
            for found in row.results() or ([{}] if outcome else []):
                write_result(cells | {names[name]: text for name, text in found.items()})
            if page.is_closed() or counts["uncertain"] >= 5:
                stop = "The other rows were not tried."
        if after and set(counts) == {"done"}:
            _, stop = attempt(rows[-1], partial(after, page))
        print(
            ", ".join(f"{count} {status}" for status, count in counts.items()) + f". {stop}", file=sys.stderr
        )
        if stop or set(counts) != {"done"}:
            raise SystemExit(1)


def exit_on_bad_input(main: Callable[[], None]) -> None:
    try:
        main()
    except (Halted, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        raise SystemExit(2) from None
    except KeyboardInterrupt:
        raise SystemExit("Stopped. The row after the last result may have been sent.") from None
