"""Starting the browser, going through the rows, and writing the results."""

from __future__ import annotations

import argparse
import csv
import os
import shutil
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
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
    Uncertain,
    asks_password,
    check_replies,
    session,
    wait_until,
)

Steps = Callable[[Page, Row], None]


def command_line(start: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("-o", "--out", type=Path, metavar="FILE.csv", help="instead of standard output")
    parser.add_argument("--start", default=start, required=not start, metavar="URL", help="the first address")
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
    text = (str(error).splitlines() or ["It was stopped."])[0]
    for name, value in os.environ.items():
        text = text.replace(value, "[secret]") if name.startswith("SHOWONCE_SECRET_") and value else text
    frames = [*traceback.extract_stack(), *traceback.extract_tb(error.__traceback__)]
    own = [frame for frame in frames if frame.name in ("sign_in", "before", "steps", "after")]
    return f"{text} (line {own[-1].lineno}: {own[-1].line})" if own else text


def get_ready(page: Page, row: Row, start: str, sign_in: Steps | None, before: Steps | None) -> bool:
    """Sign in and do what is done once. True if that is lost with each page load, and so is done again."""
    go(page, start)
    check_replies(may_not_exist=True)
    if sign_in:
        sign_in(page, row)
        typed = [entry.locator for entry in session.entries]
        if not wait_until(lambda: not (asks_password() and all(one.count() for one in typed[-2:])), STILL_S):
            raise Failed("The site did not accept the sign-in. Check the user name and the password.")
    posted = any(
        sent.method == "POST" and sent.url == page.url and status < 300
        for sent, status in session.requests.items()
    )
    session.home, session.entries, saves = start if posted else page.url, [], session.saves
    page.evaluate("globalThis.isSameLoad = true")
    if before:
        before(page, row)
        stayed = page.evaluate("globalThis.isSameLoad") and page.url == session.home
        session.home = page.url
        return bool(stayed) and saves == session.saves
    return False


@contextmanager
def results_file(
    out: Path | None, source: Path | None, columns: Sequence[str]
) -> Iterator[csv.DictWriter[str]]:
    """Results are written as they come. They replace an earlier file only after a run without a fault."""
    if out and (out.suffix.lower() != ".csv" or (source and out.exists() and out.samefile(source))):
        raise Halted(f"The results cannot go to {out}. Name a .csv file other than the rows.")
    path = out.with_stem(f"{out.stem}.partial") if out and out.exists() else out
    try:
        target = path or sys.stdout.fileno()
        file = open(target, "w", 1, "utf-8-sig" if path else "utf-8", newline="", closefd=bool(path))  # noqa: SIM115
    except OSError as error:
        raise Halted(f"{path} cannot be written: {error.strerror}.") from None
    with file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()
        yield writer
    if path and out:
        path.replace(out)


def attempt(row: Row, work: Callable[[], None]) -> tuple[str, str]:
    """The row's status and note."""
    saves, status = session.saves, "done"
    try:
        work()
    except (Failed, Error, KeyboardInterrupt) as error:
        status = getattr(error, "status", "failed") if isinstance(error, Exception) else Uncertain.status
        row.problems.append(explain(error) + " An earlier step has saved." * (session.saves > saves))
        row.picked = row.picked if row.records else {}
    return "failed" if row.problems and status == "done" else status, " ".join(row.problems)


def run(
    options: argparse.Namespace,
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
    with (
        results_file(options.out, getattr(options, "rows", None), columns) as results,
        browser_page(options) as page,
    ):

        def begin(row: Row) -> None:
            session.memory["repeat"] = get_ready(page, row, options.start, sign_in, before)
            session.memory["asks"] = asks_password()

        def work(row: Row) -> None:
            if counts:
                session.entries.clear()
                close_tabs()
                go(page, session.home)
                if sign_in and asks_password() > bool(session.memory["asks"]):
                    begin(row)
                elif before and session.memory["repeat"]:
                    before(page, row)
            steps(page, row)

        status, stop = attempt(rows[0], lambda: begin(rows[0]))
        for row in rows:
            status, note = ("pending", "") if stop else attempt(row, lambda: work(row))  # noqa: B023
            counts[status] += 1
            secrets = {row[name] for name in hidden} - {""}
            if note:
                print(f"Row {row.line} ({status}): {note}" if row.line else note, file=sys.stderr)
            cells = {name: "[secret]" if cell in secrets else cell for name, cell in row.original.items()}
            for found in row.results() or ([{}] if outcome else []):
                record = cells | {names[name]: text for name, text in found.items()}
                record |= dict(zip(outcome, (status, note), strict=False))
                results.writerow({name: guard(text) for name, text in record.items()})
            if "It was stopped." in note or page.is_closed() or counts["uncertain"] >= 5:
                stop = stop or "The other rows were not tried."
        if after and not stop and set(counts) == {"done"}:
            last = Row(rows[-1].cells)
            stop = attempt(last, lambda: after(page, last))[1]
        print(
            ", ".join(f"{count} {status}" for status, count in counts.items()) + f". {stop}", file=sys.stderr
        )
        if stop or set(counts) != {"done"}:
            raise SystemExit(1)


def exit_on_bad_input(main: Callable[[], None]) -> None:
    try:
        main()
    except Halted as error:
        print(f"Error: {error}", file=sys.stderr)
        raise SystemExit(2) from None
