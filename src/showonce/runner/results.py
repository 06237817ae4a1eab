"""What a run comes to: a record for every row, or for everything that was picked."""

import hashlib
import json
from array import array
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from showonce.documents.atomic import write_atomically
from showonce.documents.results import write_results
from showonce.engine.interpreter import DOWNLOAD
from showonce.program import steps as s
from showonce.runner.ledger import Entry
from showonce.runner.run import Run
from showonce.runner.spool import read_spool

STATUS = "showonce_status"
NOTE = "showonce_note"
_MOST_PROBLEMS = 20


@dataclass
class Result:
    """What happened in a run."""

    ok: bool
    """Whether all that was asked for is done."""
    records: list[dict[str, str]] = field(default_factory=list)
    """As in the results file."""
    counts: Counter[str] = field(default_factory=Counter)
    """How many rows are in each state. Those done before this run count as `earlier`."""
    picked: int = 0
    """How many records were read from pages."""
    problems: list[str] = field(default_factory=list)
    """What went wrong with the first few rows."""
    stopped: str = ""
    """Why the run ended early."""
    file: Path | None = None
    """Where the results were written."""


class Reporter:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._sheet = run.binding.sheet
        program = run.program
        downloads = any(
            isinstance(step, s.Click) and step.download is not None for step in program.every_step()
        )
        filled = {
            name
            for at, name in enumerate(self._sheet.columns)
            if name in program.picks() and any(row[at] for row in self._sheet.rows)
        }
        self._picks = {
            name: f"{name} (picked)" if name in filled else name
            for name in [*program.picks(), *[DOWNLOAD] * downloads]
        }
        self._only_picks = run.reads and not self._sheet.columns
        self._previous: dict[str, None] = {}
        self._seen_path = run.folder.path / "seen.bin" if run.reads else None
        self._digests = array("Q")

    def _entries(self) -> Iterator[tuple[int, Entry]]:
        run = self._run
        known = run.shared.ledger.entries(entry_id for entry_id in run.plan.ids if entry_id >= 0)
        for index, entry_id in enumerate(run.plan.ids):
            entry = next(known) if entry_id >= 0 else Entry(-1)
            yield index, run.rehearsed.get(index, entry)

    def _note(self, index: int, entry: Entry) -> str:
        earlier = entry.state == "done" and index not in self._run.tried and not entry.note
        note = f"Done earlier, on {entry.updated.astimezone():%Y-%m-%d}." if earlier else entry.note
        return (
            f"{note} Screenshot: {entry.screenshot}" if entry.screenshot and entry.state != "done" else note
        )

    def _picked(self, entry: Entry) -> Iterator[Mapping[str, str]]:
        records = entry.values.get("records") if self._run.reads else []
        return iter(records) if records is not None else read_spool(self._run.spool_path(entry.id))

    def records(self, result: Result) -> Iterator[dict[str, str]]:
        seen: Counter[int] = Counter()
        if self._run.settings.only_new and self._seen_path and self._seen_path.exists():
            seen.update(array("Q", self._seen_path.read_bytes()))
        self._digests, result.picked = array("Q"), 0
        blanks = dict.fromkeys([*self._picks.values(), *self._previous], "")
        for index, entry in self._entries():
            row = dict(zip(self._sheet.columns, self._run.binding.shown_row(index), strict=True))
            row |= {name: cell for name, cell in entry.corrections.items() if name in row}
            outcome = {f"previous {name}": old for name, old in entry.values.get("previous", {}).items()}
            outcome |= {} if self._only_picks else {STATUS: entry.state, NOTE: self._note(index, entry)}
            found = False
            for picked in self._picked(entry):
                found = True
                record = {
                    **row,
                    **blanks,
                    **{self._picks[name]: value for name, value in picked.items() if name in self._picks},
                }
                digest = int.from_bytes(hashlib.blake2b(json.dumps(record).encode(), digest_size=8).digest())
                self._digests.append(digest)
                if seen.get(digest):
                    seen[digest] -= 1
                else:
                    result.picked += 1
                    yield record | outcome
            if not found and not self._only_picks and not (seen and entry.state == "done"):
                yield {**row, **blanks, **outcome}

    def report(self, *, out: Path | None, keep_records: bool) -> Result:
        run = self._run
        result = Result(ok=not run.halted and not run.went_wrong, stopped=run.halted)
        left_out = set(run.plan.todo) - set(run.asked)
        failures = []
        for index, entry in self._entries():
            result.counts["earlier" if entry.state == "done" and index not in run.tried else entry.state] += 1
            self._previous |= dict.fromkeys(f"previous {name}" for name in entry.values.get("previous", {}))
            as_asked = index in left_out or (run.settings.dry_run and entry.state == "pending")
            if entry.state not in ("done", "skipped") and not as_asked:
                result.ok = False
                if entry.note and len(result.problems) < _MOST_PROBLEMS:
                    where = f"Row {self._sheet.lines[index]} ({entry.state}): " if self._sheet.columns else ""
                    result.problems.append(where + self._note(index, entry))
                    failures.append({STATUS: entry.state, NOTE: self._note(index, entry)})
        if run.program.after and not result.ok and not run.halted:
            result.stopped = "The steps after the rows wait until every row is done or skipped."
        if out:
            # A job that saves has its whole history in the ledger; one that reads has only this run's.
            spares_old = not result.ok and run.reads and not s.any_commit(run.program.steps) and out.exists()
            result.file = out.with_stem(f"{out.stem}.partial") if spares_old else out
            columns = [name for name in self._sheet.columns if name not in (STATUS, NOTE)]
            columns += [*self._picks.values(), *self._previous, *(() if self._only_picks else (STATUS, NOTE))]
            write_results(result.file, list(dict.fromkeys(columns)), self.records(result))
        if keep_records:
            result.records = [
                *self.records(result),
                *(failures if self._only_picks and not self._digests else ()),
            ]
        elif not out and run.reads:
            for _ in self.records(result):
                pass
        if result.ok and not (left_out or run.enough or run.settings.dry_run):
            self._completed()
        return result

    def _completed(self) -> None:
        run = self._run
        run.folder.taught_items = set()
        if self._seen_path:
            write_atomically(self._seen_path, self._digests.tobytes())
            if not s.any_commit(run.program.steps):
                current = {str(entry_id) for entry_id in run.plan.ids}
                for path in run.folder.part("records").iterdir():
                    if (
                        path.stem not in current
                        and path.suffix == ".jsonl"
                        and not path.with_suffix(".mark").exists()
                    ):
                        path.unlink()
