"""One run into a sheet, a calendar or a folder. Every row is worked out before anything is changed."""

from collections.abc import Iterator
from pathlib import Path

from showonce.documents.reading import read_whole
from showonce.documents.sheet import ID
from showonce.documents.targets import files
from showonce.documents.targets.calendars import CalendarTarget
from showonce.documents.targets.saving import check_free
from showonce.documents.targets.sheets import SheetTarget
from showonce.engine.changes import CellInputs, PathInputs, entered
from showonce.engine.inputs import Inputs
from showonce.engine.stops import Parked, Stop
from showonce.program import steps as s
from showonce.program.template import TODAY, slots
from showonce.runner.books import STOPPED
from showonce.runner.ledger import Entry, State
from showonce.runner.notes import explained
from showonce.runner.run import Run
from showonce.runner.transfers.keeping import Kept, Outcome, record
from showonce.runner.transfers.last_run import Filed, LastRun, drop_old_copies, write_document

_MOST_MENTIONED = 10
_THERE = "The target has it already."
_VERBS = {"copy_file": "copy", "move_file": "move", "make_folder": "folder"}


class TransferRun(Run):
    """It shares the plan, the ledger and the report with a run in a browser, but not the workers."""

    def carry_out(self, target: Path) -> list[str]:
        """Returns what was changed or, in a dry run, each change that would be made."""
        assert self.program.into is not None
        self._outcomes: list[Outcome] = []
        self.announce()
        try:
            return self._file(target) if self.program.into.kind == "folder" else self._add(target)
        finally:
            if not self.settings.dry_run:
                record(self.shared.ledger, self._outcomes)

    def _rows(self, indexes: list[int], kind: type[Inputs]) -> Iterator[tuple[int, Inputs]]:
        binding, ids = self.binding, self.plan.ids
        known = self.shared.ledger.entries([ids[index] for index in indexes if ids[index] >= 0])
        for index in indexes:
            cells = binding.cells(index, next(known).corrections if ids[index] >= 0 else None)
            yield index, kind(cells, binding.dates, binding.decimals, self._started)

    def _end(self, index: int, state: State, note: str = "", *, recorded: bool = False) -> None:
        line = self.binding.sheet.lines[index]
        self.tried.add(index)
        self.went_wrong += state in ("failed", "parked")
        if self.settings.dry_run:
            self.rehearsed[index] = Entry(-1 - index, state, line=line, note=note)
        elif not recorded:
            self._outcomes.append((self.plan.ids[index], state, note))
        self.observer.row_ended(line, state, note)

    def _stop(self, index: int, stop: Stop) -> None:
        name = self.binding.sheet.rows[index][0] if self.binding.sheet.own_id else ""
        self._end(index, stop.state, f"{name}: " * bool(name) + explained(stop, self.program))

    def _found(self, index: int) -> None:
        self._end(index, "done", _THERE)
        self.tried.discard(index)

    def _open(self, path: Path, content: bytes) -> SheetTarget | CalendarTarget:
        into = self.program.into
        assert into is not None
        steps = [step for step in self.program.every_step() if isinstance(step, s.Fill)]
        fields = list(dict.fromkeys(step.fill for step in steps))
        telling = [
            step.fill
            for step in steps
            if {slot.name for slot in slots(str(step.value))} - {TODAY} and step.codes is None
        ]
        if into.kind == "calendar":
            return CalendarTarget(path, content, into, fields, telling)
        return SheetTarget(path, content, into, fields, telling or fields, Kept(self.folder).looks)

    def _add(self, path: Path) -> list[str]:
        content = read_whole(path)
        target = self._open(path, content)
        asked, due = set(self.asked), set(self.plan.todo)
        # Rows that were added earlier come first, to account for their own lines among equal ones.
        earlier = [index for index in range(len(self.plan.ids)) if index not in due]
        new: dict[int, dict[str, str]] = {}
        differing = []
        for index, inputs in self._rows([*earlier, *self.asked], CellInputs):
            try:
                values = {step.words: text for step, text in entered(self.program.steps, inputs)}
                target.check(values)
                if not any(key := target.key(values)):
                    raise Parked("The row has nothing in the columns that are copied. Fill them, or skip it.")
            except Stop as stop:
                if index in asked:
                    self._stop(index, stop)
                continue
            if target.present[key] > 0:
                target.present[key] -= 1
                if index in asked:
                    self._found(index)
            elif index in asked:
                new[index] = values
            else:
                differing.append(index)
        return [*self._mention(differing, path), *self._write(path, content, target, new)]

    def _mention(self, differing: list[int], path: Path) -> list[str]:
        """Rows that were added once are not added again, but the user should know that they have drifted."""
        states = self.shared.ledger.entries(self.plan.ids[at] for at in differing if self.plan.ids[at] >= 0)
        if not (lines := [str(entry.line) for entry in states if entry.state == "done"]):
            return []
        return [
            f"Done earlier, but since changed in the source or in {path.name}, and not added again: "
            f"row {', '.join(lines[:_MOST_MENTIONED])}{' and more' * (len(lines) > _MOST_MENTIONED)}."
        ]

    def _write(
        self, path: Path, content: bytes, target: SheetTarget | CalendarTarget, new: dict[int, dict[str, str]]
    ) -> list[str]:
        if not new:
            return []
        changed = target.with_added(list(new.values()))
        if self.settings.dry_run:
            said = ("; ".join(f"{name}: {text}" for name, text in values.items()) for values in new.values())
            return self._rehearse({at: f"Would add: {text}" for at, text in zip(new, said, strict=True)})
        if self.observer.stopping:
            self.halt(STOPPED)
            return []
        check_free(path)
        write_document(
            self.folder, self.shared.ledger, path, content, changed, [self.plan.ids[at] for at in new]
        )
        for index in new:
            self._end(index, "done", recorded=True)
        return [f"Added {len(new):,} {target.thing}{'s' * (len(new) != 1)} to {path.name}."]

    def _rehearse(self, changes: dict[int, str]) -> list[str]:
        for index, change in changes.items():
            self._end(index, "pending", change)
        return list(changes.values())

    def _plan_filing(self, filer: files.Filer) -> dict[int, Filed]:
        sheet, made, planned = self.binding.sheet, Kept(self.folder).made, {}
        path_at, id_at = sheet.columns.index("Path"), sheet.columns.index(ID)
        given = {mark: set(paths) for mark, paths in made.items()}
        for index, inputs in self._rows(self.asked, PathInputs):
            source, mark = sheet.rows[index][path_at], sheet.rows[index][id_at].rpartition("/")[2]
            try:
                steps = [
                    (files.Deed(_VERBS[step.verb], text), step.beside)  # type: ignore[arg-type]
                    for step, text in entered(self.program.steps, inputs)
                    if isinstance(step, s.Filing)
                ]
                if deeds := filer.plan(source, steps, made=given.get(mark, ())):
                    planned[index] = Filed(self.plan.ids[index], source, mark, deeds)
                else:
                    self._found(index)
            except Stop as stop:
                self._stop(index, stop)
        return planned

    def _file(self, root: Path) -> list[str]:
        filer = files.Filer(root)
        planned = self._plan_filing(filer)
        if self.settings.dry_run:
            return self._rehearse({index: _would(filer, one) for index, one in planned.items()})
        last = LastRun.load(self.folder)
        run = last if last and last.stage == "cut off" and last.target == str(root) else LastRun(str(root))
        kept = list(run.filed)
        if planned:
            Kept(self.folder).add_made(
                (one.mark, filer.relative(path))
                for one in planned.values()
                for verb, path in one.deeds
                if verb != "folder"
            )
            LastRun(run.target, filed=[*kept, *planned.values()]).save(self.folder)
            drop_old_copies(self.folder)
        done = 0
        for index, one in planned.items():
            if self.observer.stopping:
                self.halt(STOPPED)
                break
            try:
                files.carry_out(one.source, one.deeds)
            except OSError as error:
                state: State = "parked" if isinstance(error, FileExistsError) else "failed"
                self._end(index, state, f"{one.source} was left where it is: {error.strerror}.")
                kept.append(one._replace(deeds=[deed for deed in one.deeds if deed.verb == "folder"]))
                continue
            self._end(index, "done")
            kept.append(one)
            done += 1
        # The ledger first: a finished record is not looked at again.
        record(self.shared.ledger, self._outcomes)
        self._outcomes = []
        if planned or kept:
            LastRun(run.target, "cut off" if self.halted else "finished", filed=kept).save(self.folder)
        return [f"Filed {done:,} file{'s' * (done != 1)} in {root.name}."] if done else []


def _would(filer: files.Filer, one: Filed) -> str:
    source = filer.relative(one.source)
    said = (
        f"make the folder {filer.relative(path)}"
        if verb == "folder"
        else f"{verb} {source} to {filer.relative(path)}"
        for verb, path in one.deeds
    )
    return f"Would {'; '.join(said)}"
