"""What a run says when it is over."""

from pathlib import Path
from typing import TYPE_CHECKING

from showonce.cli.terminal import count, quoted, say

if TYPE_CHECKING:
    from showonce.runner.results import Result

_MOST_PROBLEMS = 10
_MOST_RECORDS = 20


def duration(seconds: float) -> str:
    if seconds < 60:
        return f"{seconds:.1f} s"
    minutes = round(seconds / 60)
    return f"{minutes} min" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"


def preview(result: "Result") -> None:
    for record in result.records[:_MOST_RECORDS]:
        say("; ".join(f"{name}: {value}" for name, value in record.items() if value))
    if len(result.records) > _MOST_RECORDS:
        say(f"… and {len(result.records) - _MOST_RECORDS:,} more. Add -o results.csv to keep them all.")


def _headline(result: "Result", *, has_rows: bool) -> str:
    from showonce.runner.results import STATE_WORDS

    if not has_rows:
        return "Done" if result.ok else "Not finished"
    states = [f"{result.counts[one]:,} {words}" for one, words in STATE_WORDS.items() if result.counts[one]]
    return f"{count(result.counts.total(), 'row')}: {', '.join(states)}"


def summarise(result: "Result", *, program: Path, has_rows: bool, dry_run: bool, seconds: float) -> None:
    counts, problems = result.counts, result.problems[:_MOST_PROBLEMS]
    troubled = counts["failed"] + counts["parked"] + counts["uncertain"]
    if result.changes:
        say("\n".join(result.changes))
    for problem in problems:
        say(problem.replace(" Screenshot: ", "\n    Screenshot: "))
    if troubled > _MOST_PROBLEMS:
        say(f"… and {troubled - _MOST_PROBLEMS:,} more.")
    if problems:
        say()
    if result.stopped and not any(result.stopped in problem for problem in problems):
        say(result.stopped)
    if dry_run:
        of_rows = f" of {count(result.tried, 'row')}" if has_rows else ""
        say(f"Dry run{of_rows}: nothing was sent{', and nothing went wrong' if result.ok else ''}.")
    read = (
        f" {count(result.picked, 'record')} read." if result.picked or (result.file and not has_rows) else ""
    )
    say(f"{_headline(result, has_rows=has_rows)} ({duration(seconds)}).{read}")
    if result.file:
        spared = result.file.stem.endswith(".partial")
        say(f"Results: {result.file}{' (the earlier file was left as it was)' if spared else ''}")
    if result.report:
        say(f"Report: {result.report}")
    if dry_run:
        return
    if troubled and (has_rows or counts["uncertain"]):
        say(f"Look at what went wrong with: showonce review {quoted(program)}")
    if troubled and not result.report:
        say(f"For a page with every row and the screenshots: showonce report {quoted(program)}")
    if counts["pending"]:
        say("To go on, run the command again (without --again).")
    elif has_rows and counts["earlier"] == counts.total():
        say("Nothing was left to send. To send every row once more, add --again.")
