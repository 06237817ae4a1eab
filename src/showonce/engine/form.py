"""Putting values into fields, and reading them back before anything is sent."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from pathlib import PurePath

from showonce.engine.calendars import pick_date, type_in_segments
from showonce.engine.cells import write_in_cell
from showonce.engine.choices import choose_chips, choose_in_group, choose_in_select
from showonce.engine.dials import set_counter, set_slider, set_toggle
from showonce.engine.dropdowns import add_tags, choose_in_list
from showonce.engine.editors import write_in_editor
from showonce.engine.entries import Entry
from showonce.engine.finder import Finder
from showonce.engine.haste import Haste
from showonce.engine.patience import CALM_S
from showonce.engine.stops import Failed, Stop
from showonce.engine.surface import Op, Report
from showonce.page.finding import locator
from showonce.page.snapshot import Node
from showonce.program.steps import Check, Choose, Fill, Upload
from showonce.values.sameness import same_value

Worker = Callable[[Finder, Entry, Node], Awaitable[None]]

_WIDGETS: dict[str, Worker] = {
    "select": choose_in_select,
    "radios": choose_in_group,
    "boxes": choose_in_group,
    "chips": choose_chips,
    "list": choose_in_list,
    "tags": add_tags,
    "calendar": pick_date,
    "segments": type_in_segments,
    "stepper": set_counter,
    "slider": set_slider,
    "toggle": set_toggle,
    "editor": write_in_editor,
    "cell": write_in_cell,
}


def _widget_of(entry: Entry, node: Node) -> str | None:
    """What the element is now decides, since a step may be written by hand or healed."""
    taught = entry.query.target.widget
    if node.tag == "select":
        return "select"
    if isinstance(entry.step, Choose) and taught in (None, "select"):
        return "radios" if node.role in ("radio", "checkbox") else "list"
    if taught is None and node.editor:
        return "editor"
    return "slider" if taught is None and node.role == "slider" and node.tag != "input" else taught


Files = Callable[[str], list[str] | Awaitable[list[str]]]


class Form:
    def __init__(self, finder: Finder, *, chooser: Worker, files: Files) -> None:
        """`files` gives the full paths that a cell names."""
        self.held: list[Entry] = []
        """What has been entered since the form began."""
        self._finder = finder
        self._surface = finder.surface
        self._widgets = {**_WIDGETS, "chooser": chooser}
        self._files = files
        self._haste = Haste(finder.surface)
        self._needs_keys: set[str] = set()

    def _by_keys(self, entry: Entry) -> bool:
        """Some masks listen to keys alone. Enter would submit the form, and Tab would leave the field."""
        wanted = entry.repaired or entry.query.target.needs_keys or entry.step.key in self._needs_keys
        return wanted and not re.search(r"[\n\r\t]", entry.value)

    def _op(self, entry: Entry) -> Op | None:
        """The entry as one op that the page can do alone, if it is that plain."""
        step, target = entry.step, entry.query.target
        if target.widget == "radios" and target.attributes and target.by == "label" and not target.label:
            button = entry.query._replace(
                section=None, target=target.model_copy(update={"name": entry.value})
            )
            at = locator(button) if self._surface.use_window(target.window) and not entry.repaired else None
            return at and Op("tick", at, "yes")
        at = self._finder.quick(entry.query)
        if at is None or entry.repaired:
            return None
        if target.widget == "select":
            return None if target.several or target.by == "value" else Op("select", at, entry.value)
        # What an imported step works is known once it has been found.
        if target.widget or not (
            target.tag or (target.selectors and at.css.startswith(("input", "textarea")))
        ):
            return None
        if isinstance(step, Check):
            return Op("tick", at, entry.value)
        plain = isinstance(step, Fill) and not self._by_keys(entry)
        return Op("type", at, entry.value, typed=target.typed) if plain else None

    def _note(self, entry: Entry, op: Op, report: Report) -> None:
        entry.at, entry.wanted, entry.ticks = op.at or report.id, op.value, op.do == "tick"
        if not entry.repaired:
            entry.before = report.before if not entry.ticks else "yes" if report.was_checked else "no"
            if entry.query.target.widget == "radios":
                entry.before = None

    def _hold(self, entry: Entry) -> None:
        if entry not in self.held:
            self.held.append(entry)

    async def enter(self, entries: Sequence[Entry]) -> None:
        waiting = list(entries)
        while waiting:
            ops: list[Op] = []
            for entry in waiting:
                same_window = entry.query.target.window == waiting[0].query.target.window
                if not same_window or (op := self._op(entry)) is None:
                    break
                ops.append(op)
                if entry.query.target.loads:
                    break
            reports = await self._surface.operate(ops) if ops else []
            done = [report for report in reports if report.status == "ok"]
            if aimed := [report for report in done if report.point]:
                # A click that is withheld because the page moved shows up in the read-back.
                landed = await self._surface.click(aimed)
                done = done if landed else done[: done.index(aimed[0])]
            for entry, op, report in zip(waiting, ops, done, strict=False):
                self._note(entry, op, report)
                self._hold(entry)
            if not done:
                await self._enter_slowly(waiting[0])
            last, waiting = waiting[max(len(done), 1) - 1], waiting[max(len(done), 1) :]
            if last.query.target.loads and waiting:
                await self._surface.operate([], leave=True)
            await self._surface.settle()

    async def _enter_slowly(self, entry: Entry) -> None:
        # A chooser may be the very dialog that is closing.
        takes_care = entry.step.commits or entry.query.target.widget == "chooser"
        try:
            await (self._work(entry) if takes_care else self._haste.do(lambda: self._work(entry)))
        except Stop as stop:
            stop.step = entry.step
            raise

    async def _work(self, entry: Entry) -> None:
        finder, query = self._finder, entry.query
        node = await finder.node(query, from_row=entry.from_row, strict=entry.step.commits)
        entry.at = entry.check = None
        entry.ticks = False
        before = entry.before
        if isinstance(entry.step, Upload):
            named = self._files(entry.value)
            paths = named if isinstance(named, list) else await named
            if len(paths) > 1 and "multiple" not in node.attrs:
                raise Failed(f"{query.words} takes one file, and the cell names {len(paths)}.")
            await self._surface.upload(node.id, paths)
            # Pages that upload at once empty the field again.
            if not query.target.unreadable:
                entry.at, entry.wanted = node.id, "\n".join(PurePath(path).name for path in paths)
        elif widget := _widget_of(entry, node):
            await self._widgets[widget](finder, entry, node)
        elif isinstance(entry.step, Check):
            await self._tick(entry)
        else:
            await self._type(entry, node)
        entry.before = before if entry.repaired or before is not None else entry.before
        self._hold(entry)

    async def _tick(self, entry: Entry) -> None:
        op = Op("tick", 0, entry.value)
        patience = self._finder.patience()
        while True:
            report = await self._finder.work(entry.query, op, from_row=entry.from_row)
            if report.point is None or await self._surface.click([report]) or patience.over:
                return self._note(entry, op, report)

    async def _type(self, entry: Entry, node: Node) -> None:
        op = Op("type", 0, entry.value, typed=entry.query.target.typed)
        by_keys = self._by_keys(entry) and node.input_type in ("text", "tel", "password", "search")
        report = await self._finder.work(
            entry.query, replace(op, value="") if by_keys else op, from_row=entry.from_row
        )
        if by_keys:
            await self._surface.type_keys(entry.value)
        self._note(entry, op, report)

    def _shown(self, entry: Entry, report: Report) -> str | None:
        """What the field holds, if that is not what was entered."""
        if entry.ticks:
            ticked = "yes" if report.was_checked else "no"
            other = "something else" if isinstance(entry.step, Choose) else ticked
            return None if ticked == entry.wanted else other
        target, value = entry.query.target, report.value or ""
        return None if same_value(entry.wanted, value, reformats=target.reformats) else value

    def _readable(self) -> list[Entry]:
        return [e for e in self.held if e.at is not None and e.query.target.window == self._surface.window]

    async def read_back(self, then: Op | None = None, *, leave: bool = True) -> Report | None:
        """Make sure that every field holds its value, entering each again once if it does not.

        `then` is done in the same exchange as the last reading, which also marks the page.
        """
        for entry in self.held:
            if entry.finished:
                await entry.finished()
                entry.finished = None
        window = self._surface.window
        patience = self._finder.patience()
        while True:
            self._surface.use_window(window)
            wrong: dict[Entry, str] = {}
            here = [entry for entry in self.held if entry.query.target.window == window]
            if any(entry.check for entry in here):
                await self._surface.operate([], leave=leave)
                snapshot = await self._finder.look()
                wrong = {e: shown for e in here if e.check and (shown := e.check(snapshot)) is not None}
            plain = self._readable()
            requests = len(self._surface.requests)
            ops = [Op("read", entry.at) for entry in plain if entry.at is not None]
            reports = await self._surface.operate([*ops, *filter(None, [then])], leave=leave, mark=True)
            for entry, report in zip(plain, reports, strict=False):
                report = report if report.status == "ok" else await self._read_anew(entry)
                if report.status == "ok" and (shown := self._shown(entry, report)) is not None:
                    wrong[entry] = shown
            if len(self._surface.requests) > requests and not patience.over:
                # Leaving the last field set off a look-up, whose reply may change others.
                await self._surface.settle()
            elif not wrong:
                self._needs_keys.update(
                    entry.step.key for entry in plain if entry.repaired and entry.query.target.reformats
                )
                fresh = all(report.status == "ok" for report in reports)
                return reports[-1] if then and fresh else None
            elif any(entry.check for entry in wrong) and not patience.quiet_for(CALM_S):
                await patience.wait()
            else:
                await self._repair(wrong)
                patience = self._finder.patience()

    async def _read_anew(self, entry: Entry) -> Report:
        """The page has drawn the field again, or has put it out of sight."""
        found = self._finder.matches(await self._finder.look(), entry.query)
        if len(found) != 1 or entry.query.target.widget == "radios":
            entry.at = None
            return Report("missing")
        entry.at = found[0].id
        return (await self._surface.operate([Op("read", entry.at)]))[0]

    async def _repair(self, wrong: dict[Entry, str]) -> None:
        for entry in sorted(wrong, key=self.held.index):
            if entry.repaired or entry.step.commits:
                values = (
                    f'"{entry.value}" to "{wrong[entry]}"' if not entry.query.target.secret else "the value"
                )
                stop = Failed(f"The page changed {values} in {entry.query.words}.")
                stop.step = entry.step
                raise stop
            entry.repaired = True
            await self._enter_slowly(entry)
            await self._surface.settle()
            if entry.finished:
                await entry.finished()

    async def state(self) -> str:
        """After a commit, whether the typed values are `kept`, `emptied` or `gone`; `none` without any."""
        typed = [entry for entry in self.held if isinstance(entry.step, Fill)] or self.held
        if not typed:
            return "none"
        if self._surface.window != typed[-1].query.target.window:
            return "gone"
        snapshot = await self._finder.look()
        found = [(entry, node) for entry in typed for node in self._finder.matches(snapshot, entry.query)]
        if not found:
            return "gone"
        changed = [pair for pair in found if pair[0].before != pair[0].value] or found
        kept = (same_value(entry.value, node.value or "", reformats=True) for entry, node in changed)
        return "kept" if 2 * sum(kept) > len(changed) else "emptied"
