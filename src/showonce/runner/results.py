"""What a run comes to: a record for every row, or for everything that was picked."""

import hashlib
import json
from array import array
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import escape
from itertools import islice
from pathlib import Path

from showonce.documents.atomic import write_atomically
from showonce.documents.results import write_results
from showonce.engine.interpreter import DOWNLOAD
from showonce.program import steps as s
from showonce.runner.files import spool_path
from showonce.runner.folder import Folder
from showonce.runner.ledger import Entry
from showonce.runner.run import Run
from showonce.runner.spool import read_spool

STATUS = "showonce_status"
NOTE = "showonce_note"
REQUESTS = "showonce_requests"
STATE_WORDS = {
    "done": "done",
    "earlier": "done earlier",
    "failed": "failed",
    "parked": "parked",
    "uncertain": "uncertain",
    "skipped": "skipped",
    "pending": "not sent",
    "running": "with another run",
    "committing": "being sent by another run",
}
_MOST_PROBLEMS = 20
_MOST_SHOWN = 20


@dataclass
class Result:
    """What happened in a run."""

    ok: bool
    """Whether all that was asked for is done."""
    records: list[dict[str, str]] = field(default_factory=list, repr=False)
    """As in the results file."""
    counts: Counter[str] = field(default_factory=Counter)
    """How many rows are in each state. Those done before this run count as `earlier`."""
    tried: int = 0
    """How many rows this run took up. After a dry run they are still `pending`."""
    picked: int = 0
    """How many records were read from pages."""
    problems: list[str] = field(default_factory=list)
    """What went wrong with the first few rows."""
    stopped: str = ""
    """Why the run ended early."""
    file: Path | None = None
    """Where the results were written."""
    changes: list[str] = field(default_factory=list)
    """What a job on files has changed; in a dry run, each change that it would make."""
    report: Path | None = None
    """Where the report was written."""

    def _repr_html_(self) -> str:
        """What a notebook shows: the counts, the problems and the first records."""
        counts = ", ".join(
            f"{self.counts[one]:,} {words}" for one, words in STATE_WORDS.items() if self.counts[one]
        )
        said = [f"{'Done' if self.ok else 'Not finished'}. {counts}", self.stopped, *self.problems]
        shown = self.records[:_MOST_SHOWN]
        names = list(dict.fromkeys(name for record in shown for name in record))
        table = [("th", names), *(("td", [record.get(name, "") for name in names]) for record in shown)]
        rows = "".join(
            f"<tr>{''.join(f'<{tag}>{escape(one)}</{tag}>' for one in cells)}</tr>" for tag, cells in table
        )
        more = len(self.records) - len(shown)
        # Without these classes, Jupyter takes the text between two dollar signs for a formula.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            + "".join(f"<p>{escape(line)}</p>" for line in said if line)
            + f"<table>{rows}</table>" * bool(shown)
            + f"<p>And {more:,} more in <code>records</code>.</p>" * bool(more)
            + "</div>"
        )


class _Novelty:
    """Tells the records that the last complete run did not have. It keeps eight bytes for each."""

    def __init__(self, earlier: bytes) -> None:
        self._earlier = Counter(array("Q", earlier))
        self.digests = array("Q")

    def is_new(self, record: Mapping[str, str]) -> bool:
        digest = int.from_bytes(hashlib.blake2b(json.dumps(record).encode(), digest_size=8).digest())
        self.digests.append(digest)
        if not self._earlier.get(digest):
            return True
        self._earlier[digest] -= 1
        return False


def _picked_columns(run: Run) -> dict[str, str]:
    """The column for each picked value. It leaves a filled input column of the same name as it is."""
    program, sheet = run.program, run.binding.sheet
    names = program.picks()
    filled = {
        name for at, name in enumerate(sheet.columns) if name in names and any(row[at] for row in sheet.rows)
    }
    downloads = any(isinstance(step, s.Click) and step.download is not None for step in program.every_step())
    return {
        name: f"{name} (picked)" if name in filled else name for name in [*names, *[DOWNLOAD] * downloads]
    }


def _previous(entry: Entry) -> dict[str, str]:
    return {f"previous {name}": old for name, old in entry.values.get("previous", {}).items()}


def records_of(entry: Entry, folder: Folder) -> Iterable[Mapping[str, str]]:
    """What the row has picked. The ledger has a few records, and a file any more."""
    kept = entry.values.get("records")
    return read_spool(spool_path(folder, entry.id)) if kept is None else kept


class Reporter:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._sheet = run.binding.sheet
        self._picks = _picked_columns(run)
        self._only_picks = run.reads and not self._sheet.columns
        self._saves = s.any_commit(run.program.steps)
        self._chosen = [REQUESTS] if run.program.request_column() else []
        self._left_out = set(run.plan.todo) - set(run.asked)
        self._seen_path = run.folder.path / "seen.bin" if run.reads else None
        self._novelty = _Novelty(b"")

    def report(self, *, out: Path | None, keep_records: bool) -> Result:
        run = self._run
        result = Result(ok=not run.halted and not run.went_wrong, stopped=run.halted, tried=len(run.tried))
        failures = self._tally(result)
        if run.program.after and not result.ok and not run.halted:
            result.stopped = "The steps after the rows wait until every row is done or skipped."
        if out:
            self._write(result, out)
        if keep_records:
            result.records = list(self._records(result))
            if self._only_picks and not self._novelty.digests:
                result.records = failures
        elif not out and run.reads:
            deque(self._records(result), maxlen=0)
        if result.ok and not (self._left_out or run.enough or run.settings.dry_run):
            self._completed()
        return result

    def _entries(self, indexes: Sequence[int] | None = None) -> Iterator[tuple[int, Entry]]:
        """Of these rows, or of all. They lack their cells, which the sheet has."""
        run, ids = self._run, self._run.plan.ids
        indexes = range(len(ids)) if indexes is None else indexes
        known = run.shared.ledger.entries((ids[index] for index in indexes if ids[index] >= 0), cells=False)
        for index in indexes:
            entry = next(known) if ids[index] >= 0 else Entry(-1)
            yield index, run.rehearsed.get(index, entry)

    def _states(self) -> Iterator[str]:
        run = self._run
        known = run.shared.ledger.states(entry_id for entry_id in run.plan.ids if entry_id >= 0)
        for index, entry_id in enumerate(run.plan.ids):
            state = next(known) if entry_id >= 0 else "pending"
            yield run.rehearsed[index].state if index in run.rehearsed else state

    @cached_property
    def _previous(self) -> list[str]:
        return list(dict.fromkeys(name for _, entry in self._entries() for name in _previous(entry)))

    def as_in_the_sheet(self) -> Iterator[tuple[str, Entry]]:
        """Each row's state as it is counted, and its entry with the cells and the number that it has now."""
        sheet = self._sheet
        for index, entry in self._entries():
            cells = dict(zip(sheet.columns, self._run.binding.shown_row(index), strict=True))
            cells.pop(sheet.own_id or "", None)
            yield self._counted(index, entry.state), replace(entry, cells=cells, line=sheet.lines[index])

    def _counted(self, index: int, state: str) -> str:
        return "earlier" if state == "done" and index not in self._run.tried else state

    def _is_as_asked(self, index: int, state: str) -> bool:
        run = self._run
        held_back = state == "pending" and (run.settings.dry_run or run.enough)
        return state in ("done", "skipped") or index in self._left_out or held_back

    def _outcome(self, index: int, entry: Entry) -> dict[str, str]:
        note = entry.note
        if not note and self._counted(index, entry.state) == "earlier":
            note = f"Done earlier, on {entry.updated.astimezone():%Y-%m-%d}."
        if entry.screenshot and entry.state != "done":
            note = f"{note} Screenshot: {entry.screenshot}"
        chosen = "; ".join(f"{said} → {', '.join(names)}" for said, names in entry.values.get("requests", ()))
        return {**dict.fromkeys(self._chosen, chosen), STATUS: entry.state, NOTE: note}

    def _tally(self, result: Result) -> list[dict[str, str]]:
        """Count the rows, and return the outcomes of the first that went wrong."""
        undone, failures = [], []
        for index, state in enumerate(self._states()):
            result.counts[self._counted(index, state)] += 1
            if not self._is_as_asked(index, state):
                undone.append(index)
        result.ok = result.ok and not undone
        for index, entry in islice((one for one in self._entries(undone) if one[1].note), _MOST_PROBLEMS):
            failures.append(self._outcome(index, entry))
            where = f"Row {self._sheet.lines[index]} ({entry.state}): " if self._sheet.columns else ""
            result.problems.append(where + failures[-1][NOTE])
        return failures

    def _write(self, result: Result, out: Path) -> None:
        # A job that saves has its whole history in the ledger; one that reads has only this run's.
        whole = result.ok or self._saves or not self._run.reads
        result.file = out if whole or not out.exists() else out.with_stem(f"{out.stem}.partial")
        columns = [name for name in self._sheet.columns if name not in (REQUESTS, STATUS, NOTE)]
        columns += [
            *self._picks.values(),
            *self._previous,
            *self._chosen,
            *(() if self._only_picks else (STATUS, NOTE)),
        ]
        write_results(result.file, list(dict.fromkeys(columns)), self._records(result))

    def _picked(self, entry: Entry) -> Iterator[dict[str, str]]:
        for picked in records_of(entry, self._run.folder) if self._run.reads else ():
            yield {self._picks[name]: value for name, value in picked.items() if name in self._picks}

    def _records(self, result: Result) -> Iterator[dict[str, str]]:
        path = self._seen_path
        earlier = path.read_bytes() if self._run.settings.only_new and path and path.exists() else b""
        self._novelty, result.picked = _Novelty(earlier), 0
        blanks = dict.fromkeys([*self._picks.values(), *self._previous], "")
        for index, entry in self._entries():
            row = dict(zip(self._sheet.columns, self._run.binding.shown_row(index), strict=True))
            row |= {name: cell for name, cell in entry.corrections.items() if name in row} | blanks
            outcome = _previous(entry) | ({} if self._only_picks else self._outcome(index, entry))
            found = False
            for picked in self._picked(entry):
                found = True
                if self._novelty.is_new(row | picked):
                    result.picked += 1
                    yield row | picked | outcome
            if not (found or self._only_picks or (earlier and entry.state == "done")):
                yield row | outcome

    def _completed(self) -> None:
        run = self._run
        run.folder.taught_items = set()
        if self._seen_path is None:
            return
        write_atomically(self._seen_path, self._novelty.digests.tobytes())
        current = {str(entry_id) for entry_id in run.plan.ids}
        for path in () if self._saves else run.folder.part("records").glob("*.jsonl"):
            # One with a bookmark belongs to a run that can still be resumed.
            if path.stem not in current and not path.with_suffix(".mark").exists():
                path.unlink()
