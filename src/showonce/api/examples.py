"""One example, in a sheet, a calendar or a folder, made into a program."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from pathlib import Path

from showonce.api.programs import Program
from showonce.api.transferring import kind_of
from showonce.documents.events import LOCAL, Events, Span
from showonce.documents.folders import content_mark
from showonce.documents.reading import calendar_text, read_rows, read_whole
from showonce.documents.sheet import Sheet
from showonce.documents.targets.differences import Difference, calendar_difference, sheet_differences
from showonce.documents.targets.handling import Tree, example_files, handled_files
from showonce.errors import Ask, BadInput, Unanswered, nobody
from showonce.learn.states.events import without_redundant
from showonce.learn.states.fallback import Advice
from showonce.learn.states.filing import FileLearner
from showonce.learn.states.records import Index
from showonce.learn.states.rows import Match, RowLearner
from showonce.learn.states.ways import Source
from showonce.learn.table import Table
from showonce.program.model import FORMAT
from showonce.program.model import Program as Definition
from showonce.program.states import Cell, Into
from showonce.program.template import slots
from showonce.runner.batches import record_taught
from showonce.runner.folder import Folder
from showonce.runner.transfers.keeping import Kept, TargetBinding
from showonce.values.text import fold

_HANDICAPS = {
    "calendar": {
        "End date": 0.5,
        "End": 0.6,
        "Start": 0.1,
        "End time": 0.2,
        "Id": 2,
        "Description": 0.3,
        "URL": 1,
    },
    # A date in a file's name is the one that people file it by. Of two equal dates, that is the safer.
    "folder": {"Modified": 2.5, "Name": 0.1, "Path": 3, "Id": 5, "Extension": 0.2},
    "sheet": {},
}
# An endless series is searched this far past the last event that has a date of its own.
_HORIZON = timedelta(days=2 * 365)


class NotCopied(BadInput):
    """No record of the source is like the example."""


def _source(sheet: Sheet) -> Source:
    table = Table(sheet.columns, sheet.rows, sheet.date_orders, sheet.decimal_marks)
    return Source(table, _HANDICAPS[sheet.kind], datetime.now(), sheet.kind)


@dataclass
class Example:
    """Holds the target's earlier state, and learns from any later one."""

    source: Path
    before: Path
    after: Path
    advice: Advice
    worksheet: str | None = None
    time_zone: str | None = None
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.kind = kind_of(self.before)
        if (found := kind_of(self.after)) != self.kind:
            raise BadInput(
                f"{self.before} is a {self.kind}, but {self.after} is a {found}. Give two states of one."
            )
        if self.kind == "folder":
            self._tree = Tree.of(self.before)
            self._files, self._candidates = example_files(self.source, self._tree, self.after)
            self._any_file = self.source.is_dir()
        else:
            self._content = read_whole(self.before)
            self._sheets = self._readings()
            self._read = [next(self._sheets)]

    def _readings(self) -> Iterator[tuple[Sheet, dict[str, str]]]:
        """The source in each way that it may be meant, with what the program has to remember of that."""
        if text := calendar_text(self.source):
            events = Events(text, self.source.name)
            others = [*events.zones()[1:], LOCAL, "UTC"]
            last: date | None = events.latest() + _HORIZON if events.endless() is not None else None
            for zone in [self.time_zone] if self.time_zone else [None, *others]:
                sheet = events.rows(Span(last=last, time_zone=zone))
                yield sheet, {"source_time_zone": zone} if zone else {}
            return
        everything = {"hidden_rows": "include", "totals_row": "include"}
        try:
            sheet = read_rows(self.source, sheet=self.worksheet, time_zone=self.time_zone, **everything)  # type: ignore[arg-type]
        except Unanswered as several:
            names = list(several.question.choices)
        else:
            yield sheet, {"source_worksheet": sheet.worksheet} if sheet.worksheet else {}
            return
        sheets = []
        for name in names:
            with suppress(BadInput):
                sheets.append(read_rows(self.source, sheet=name, **everything))  # type: ignore[arg-type]
        if not sheets:
            raise BadInput(
                f"No worksheet of {self.source.name} has a header with rows under it. Check the file."
            )
        yield from ((sheet, {"source_worksheet": sheet.worksheet}) for sheet in sheets)

    def _sources(self) -> Iterator[tuple[Sheet, dict[str, str]]]:
        yield from list(self._read)
        for reading in self._sheets:
            self._read.append(reading)
            yield reading

    def learn(self, ask: Ask = nobody) -> Program:
        if self.kind == "folder":
            return self._filing(ask)
        states = self._content, self.before, read_whole(self.after), self.after
        differences = (
            [calendar_difference(*states)] if self.kind == "calendar" else sheet_differences(*states)
        )
        learned, errors = [], []
        for difference in differences:
            for sheet, remembered in self._sources():
                if self.source in (self.before, self.after) and sheet.worksheet == difference.into.worksheet:
                    continue
                try:
                    learned.append(self._transfer(difference, sheet, remembered, ask))
                    break
                except Unanswered:
                    raise
                except BadInput as error:
                    errors.append(error)
        if len(learned) > 1:
            raise BadInput(
                f"The record was copied into several worksheets of {self.after.name}. Show one at a time."
            )
        if not learned:
            raise min(
                errors,
                key=lambda error: isinstance(error, NotCopied),
                default=self._not_copied("the new row"),
            )
        return learned[0]

    def _not_copied(self, what: str) -> NotCopied:
        return NotCopied(
            f"No record of {self.source.name} is like {what}. Check --example, and copy one of its records."
        )

    def _check_advice(self, names: Sequence[str]) -> None:
        known = {"case", "format", *map(fold, names)}
        if unknown := [word for word in (*self.advice.heed, *self.advice.ignore) if word not in known]:
            raise BadInput(
                f'"{unknown[0]}" cannot be heeded or ignored. Name case, format, or one of: '
                f"{', '.join(dict.fromkeys(names))}."
            )

    def _transfer(
        self, difference: Difference, sheet: Sheet, remembered: dict[str, str], ask: Ask
    ) -> Program:
        self._check_advice([*sheet.columns, *difference.examples[0]])
        source, examples, into = _source(sheet), difference.examples, difference.into
        learner = RowLearner(source, self.advice, ask, sheet.own_id is not None, difference.earlier)
        index, matches = Index(source.table), list[Match]()
        for added in examples:
            if (match := learner.match(added, index)) is None:
                texts = " | ".join(shown.text for shown in added.values() if shown.text)
                raise self._not_copied(f'"{texts[:100]}"')
            matches.append(match)
        if any(len(text) > 2 and text in matches[-1].record.cells.values() for text in difference.prefilled):
            raise BadInput(
                "The example fills in a row that was there already, and only new rows are learned. Add one."
            )
        if into.kind == "calendar":
            examples = without_redundant(learner, examples, matches)
        counters = [name for name in difference.counters if learner.only_counts(examples, matches, name)]
        examples = [
            {name: shown for name, shown in added.items() if name not in counters} for added in examples
        ]
        counted = {
            name: into.cells.get(name, Cell()).model_copy(update={"counts": True}) for name in counters
        }
        learned = learner.learn(examples, matches)
        if not any(slots(str(step.value)) for step in learned.steps):
            raise self._not_copied("the example, apart from what is ignored")
        into = into.model_copy(update={"cells": {**into.cells, **counted}, **remembered})
        definition = Definition(
            showonce=FORMAT, into=into, steps=list(learned.steps), columns=learned.columns
        )
        self.notes = [*difference.notes, *learned.notes]
        program = self._program(definition, sheet, [match.index for match in matches if match.certain])
        Kept(program.folder).looks = difference.looks
        return program

    def _filing(self, ask: Ask) -> Program:
        self._check_advice(["Stem", "Type", "Date in name", "Modified"])
        candidates = [self._files.row(index) for index in self._candidates]
        handled, notes = handled_files(candidates, self._tree, Tree.of(self.after), any_file=self._any_file)
        learner = FileLearner(_source(self._files), ask, self.advice.ignore, self._tree.sizes)
        steps, columns = learner.learn(handled)
        self.notes = [*notes, *learner.chooser.notes]
        definition = Definition(showonce=FORMAT, into=Into(kind="folder"), steps=steps, columns=columns)
        sheet = replace(
            self._files, rows=[tuple(one.cells.values()) for one in handled], lines=range(len(handled))
        )
        program = self._program(definition, sheet, range(len(handled)))
        paths = [path for one in handled for path in (one.moved_to, *one.copies) if path]
        Kept(program.folder).add_made((content_mark(self.after / path), path) for path in paths)
        return program

    def _program(self, definition: Definition, sheet: Sheet, shown: Sequence[int]) -> Program:
        """With the examples in its ledger, as done for the target that they were shown in."""
        program = Program(definition, Folder(None))
        rows = replace(sheet, rows=[sheet.rows[at] for at in shown], lines=[sheet.lines[at] for at in shown])
        binding = TargetBinding(definition, rows if sheet.own_id else sheet, target=self.after)
        with suppress(BadInput):
            binding.settle(nobody)
        columns, cells, used = binding.for_ledger()
        done = range(len(shown)) if sheet.own_id else shown
        with program.folder.ledger() as ledger:
            if shown:
                record_taught(
                    ledger,
                    columns,
                    cells,
                    binding.sheet.lines,
                    used=used,
                    shown=dict.fromkeys(done, "done"),
                    canonical=binding.canonical,
                )
        return program
