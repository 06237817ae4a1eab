"""Deciding which batches a sheet continues. Nothing here writes.

1. Every batch that the sheet holds whole is continued, the best fit first. A later one supplies the rows
   that are still open, so a row that was sent from a side sheet counts as sent.
2. Any other batch is a doubt if it sent an open row, if it fits better than the whole ones, or if the new
   rows resemble its sent ones. A person must say whether the sheet continues it.
3. A new row that looks like a sent row which has left a continued batch is held for review.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from showonce.runner.batching import lookalikes
from showonce.runner.batching.history import Batch, Known, pair, stored
from showonce.runner.batching.lookalikes import Likeness
from showonce.runner.batching.sheet import Positions, Sheet, picker
from showonce.runner.store.database import Database

# A batch with which the sheet shares no sent row is judged on a sample, so that a long history stays cheap.
SAMPLE_OF_HISTORY, LEAST_SAMPLE_OF_BATCH = 20_000, 25


@dataclass
class Match:
    """What the sheet's rows are, given the batches that it continues."""

    rows: list[Known | None]
    """The entry of each row; None for a new row."""
    batches: list[Batch] = field(default_factory=list)
    """The first takes the new rows. With none, they start a batch."""
    unchecked: dict[int, Known] = field(default_factory=dict)
    """Untried entries that were registered by teaching or saving. Their rows are judged as new ones."""
    corrected: dict[int, Known] = field(default_factory=dict)
    """New rows that look like a correction, each with the sent entry that it would repeat."""
    redone: list[Batch] = field(default_factory=list)
    """The batches that a new one sends again in full."""

    def new_rows(self) -> list[int]:
        return [row for row, entry in enumerate(self.rows) if entry is None]

    def is_open(self, row: int, offered: Known) -> bool:
        """Whether an entry of a further batch may stand for this row."""
        present = self.rows[row]
        if present is None:
            return True
        if present.sent:
            return False
        if not offered.sent:
            return offered.listed and not (present.listed or present.held)
        if offered.batch.whole and not offered.batch.redone:
            return True
        # What was sent before this batch was last checked was known then, and ruled to be another row.
        return not present.listed or offered.sent_at is None or offered.sent_at >= present.batch.checked


class Matcher:
    def __init__(self, database: Database, sheet: Sheet, history: Sequence[Batch]) -> None:
        self._database, self._sheet, self._history = database, sheet, history
        self._counts: dict[int, Counter[str]] = {}
        self._edited: set[Batch] = set()
        self._replaced: set[Batch] = set()
        self.whole = [batch for batch in history if batch.whole]
        self._certain = self._assign(self.whole)
        self.doubts = self._find_doubts()
        """The batches that the sheet may or may not continue, the best fit first."""

    def without_doubts(self) -> Match:
        """The match if the sheet continues none of the doubts."""
        return self._hold_corrections(self._certain)

    def with_doubts(self) -> Match:
        """The match if the sheet is an edit of them."""
        return self._hold_corrections(self._assign([*self.whole, *self.doubts]))

    def _assign(self, batches: Iterable[Batch]) -> Match:
        match = Match([None] * len(self._sheet.rows))
        for batch in sorted(batches, key=_fit, reverse=True):
            pairs = batch.pairs
            if match.batches:
                # A batch that was sent again in full has nothing to add, not even for a further equal row.
                repeats = batch.whole and (batch.redone or not batch.checked)
                adds = not repeats or any(match.is_open(*paired) for paired in pairs.items())
                pairs = pair(batch.entries, match.is_open, match.rows) if adds else {}
            if pairs or not batch.checked or batch in self._edited:
                match.batches.append(batch)
            for row, entry in pairs.items():
                if batch.checked or entry.sent or entry.state != "pending":
                    match.rows[row] = entry
                else:
                    match.unchecked.setdefault(row, entry)
        return match

    def _find_doubts(self) -> list[Batch]:
        match = self._certain
        new = match.new_rows()
        best = max(((batch.fit, batch.id) for batch in self.whole if batch.checked), default=(0, 0))
        doubts, others = [], []
        for batch in self._history:
            if batch.whole:
                continue
            guarded = [entry for entry in batch.entries if entry.rows and (entry.sent or entry.held)]
            if new and self.whole and guarded and (batch.fit, batch.id) > best > (0, 0):
                self._edited.add(batch)
                doubts.append(batch)
            elif pair(guarded, match.is_open):
                doubts.append(batch)
            else:
                others.append(batch)
        if new and others:
            doubts += self._resembled(others, new)
        return sorted(doubts, key=_fit, reverse=True)

    def _resembled(self, batches: list[Batch], new: list[int]) -> list[Batch]:
        """Those of the batches whose sent rows may be among the new rows, in another form."""
        size = max(LEAST_SAMPLE_OF_BATCH, SAMPLE_OF_HISTORY // len(batches))
        samples = {
            batch: _sample([entry for entry in batch.missing if entry.sent], size)
            + _sample([entry for entry in batch.missing if entry.listed and not entry.sent], size)
            for batch in batches
        }
        fresh = set(new)
        found: dict[Batch, dict[int, tuple[Known, Likeness]]] = defaultdict(dict)
        for row, (entry, likeness) in self._lookalikes(
            new, [e for each in samples.values() for e in each]
        ).items():
            found[entry.batch][row] = entry, likeness

        doubts = []
        for batch, sample in samples.items():
            alike = found[batch]
            sent = sum(entry.sent and entry.listed for entry in batch.entries)
            gone = sum(entry.sent and entry.listed for entry in batch.missing)
            shared = sum(row in fresh for row in batch.pairs)
            if not any(entry.sent for entry in batch.entries):
                # Nothing can be sent twice, and continuing it clears its corrected failures from review.
                if 2 * (shared + len(alike)) > len(batch.pairs) + len(sample):
                    self._certain.batches.append(batch)
                continue
            of_sent = [likeness for entry, likeness in alike.values() if entry.sent]
            # Where most of a large sheet has a look-alike, the likeness need not rest on a telling value.
            crowd = len(of_sent) > 2 and 2 * len(alike) > min(len(new), len(sample)) >= len(new) / 2
            close = sum(each.striking or (crowd and each.score > 1 / 2) for each in of_sent)
            near_identical = 2 * close * gone > sum(entry.sent for entry in sample) * sent
            # The unsent rows are still there, and enough strange rows have come to be the sent ones, edited.
            strange = len(new) - shared - (len(alike) - len(of_sent))
            unsent = sum(entry.listed and not entry.sent for entry in batch.entries)
            if 0 < sent == gone <= strange and 2 * shared > unsent:
                self._replaced.add(batch)
            if near_identical or batch in self._replaced or any(each.respelled for each in of_sent):
                self._edited.add(batch)
                doubts.append(batch)
        return doubts

    def _hold_corrections(self, match: Match) -> Match:
        missing = [entry for batch in match.batches for entry in batch.missing if entry.sent or entry.listed]
        if not any(entry.sent for entry in missing) or not (new := match.new_rows()):
            return match
        # Unsent entries take part so that the correction of a failed row is not pinned on a sent one.
        alike = self._lookalikes(new, sorted(missing, key=lambda entry: not entry.sent))
        # A row that left the sheet long ago must not catch every later row that is a little like it.
        match.corrected = {
            row: entry
            for row, (entry, likeness) in alike.items()
            if entry.sent and (entry.listed or likeness.striking)
        }
        # Here the sheet was said to be an edit though no sent row is left in it, so go by place alone.
        explained = {entry for entry, _ in alike.values()}
        lost = [
            e for e in missing if e.batch in self._replaced and e.sent and e.listed and e not in explained
        ]
        strange = [row for row in new if row not in alike]
        if len(strange) == len(lost):
            match.corrected.update(zip(strange, lost, strict=True))
        else:
            on_line = {entry.line: entry for entry in lost}
            lines = self._sheet.lines
            match.corrected.update((row, on_line[lines[row]]) for row in strange if lines[row] in on_line)
        return match

    def _lookalikes(self, new: list[int], old: list[Known]) -> dict[int, tuple[Known, Likeness]]:
        groups: dict[Positions, list[Known]] = defaultdict(list)
        for entry in old:
            if entry.layout.comparable:
                groups[entry.layout.in_sheet].append(entry)
        found: dict[int, tuple[Known, Likeness]] = {}
        for positions, group in groups.items():
            for row, (place, likeness) in self._compare(new, group, positions).items():
                if row not in found or likeness.score > found[row][1].score:
                    found[row] = group[place], likeness
        return found

    def _compare(
        self, new: list[int], old: list[Known], positions: Positions
    ) -> dict[int, tuple[int, Likeness]]:
        sheet, pick = self._sheet, picker(positions)

        def unique(at: int, cell: str) -> bool:
            column = positions[at]
            if column not in self._counts:
                self._counts[column] = Counter(row[column] for row in sheet.rows)
            return self._counts[column][cell] == 1

        return lookalikes.find(
            {row: lookalikes.Row(sheet.lines[row], pick(sheet.rows[row])) for row in new},
            [
                lookalikes.Row(entry.line, entry.layout.pick(cells))
                for entry, cells, _ in stored(self._database, old)
            ],
            unique,
        )


def _fit(batch: Batch) -> tuple[bool, int, bool, int, int, int]:
    """The batch that knows the most rows is best, then the one with fewest left over, then the latest."""
    left_over = sum(entry.listed for entry in batch.missing) if batch.whole else 0
    return bool(batch.checked), batch.fit, batch.whole, -left_over, batch.checked, batch.id


def _sample(entries: list[Known], size: int) -> list[Known]:
    return entries[:: len(entries) // size + 1]
