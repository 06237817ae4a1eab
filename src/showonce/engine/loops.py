"""The steps that repeat: over the items of a page, and over an array in the row."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from showonce.engine.paging import Item, Walk
from showonce.engine.stops import Halted, Rehearsed, SignedOut, Stop, Throttled
from showonce.engine.turn import Turn
from showonce.page.records import find_field, read
from showonce.page.snapshot import Snapshot
from showonce.program import steps as s
from showonce.values.lists import elements_of
from showonce.values.text import fold

if TYPE_CHECKING:
    from showonce.engine.interpreter import Interpreter

# When this many items in a row fail, the page has changed; trying the rest would only take time.
_MOST_FAILED_ITEMS = 5


class Loops:
    def __init__(self, interpreter: "Interpreter") -> None:
        self._run = interpreter

    async def for_each_of(self, step: s.ForEachOf, turn: Turn) -> None:
        for number, element in enumerate(elements_of(step.for_each_of, turn.inputs.cell(step.for_each_of))):
            inner = replace(turn, inputs=replace(turn.inputs.plus(element), element=number))
            await self._run.block([*(step.between if number else ()), *step.steps], inner)

    async def for_each(
        self, step: s.ForEach, turn: Turn, view: Snapshot | None, *, picks_follow: bool
    ) -> None:
        listing = self._run.program.lists[step.for_each]
        commits = s.any_commit(step.steps)
        acts = any(not self._only_reads(inner) for inner in s.walk(step.steps))
        walk = Walk(
            self._run.finder, self._run.actions, step, listing, outer=turn.item, acts=acts, commits=commits
        )

        def emit(record: Mapping[str, str]) -> None:
            turn.emitted = True
            turn.held_back.append(record) if picks_follow else turn.emit({**turn.picked, **record})

        failures = 0
        outermost = not picks_follow and self._is_only_loop(step)
        async for item in walk.items(view, turn.journal, outermost=outermost):
            if step.where:
                node = find_field(item.record, listing.fields[step.where.field])
                if fold(read(node, None) if node else "") != fold(turn.inputs.render(step.where.equals)):
                    continue
            journal = (
                turn.journal.item(f"{step.for_each}/{item.key}", {step.for_each: item.record.text[:200]})
                if commits
                else turn.journal
            )
            if journal is not None:
                inner = Turn(turn.inputs.plus({}) if acts else turn.inputs, journal, emit, walk.locate(item))
                stop = await self._item(step, item, inner, own_books=commits)
                failures = failures + 1 if stop else 0
                if stop:
                    turn.journal.fell_short(f'"{item.record.text[:60]}": {stop}')
                if stop and failures >= _MOST_FAILED_ITEMS:
                    raise stop
        self._run.view = view if listing.nested and not acts else None

    async def _item(self, step: s.ForEach, item: Item, turn: Turn, *, own_books: bool) -> Stop | None:
        """One item's failure does not end the loop; whatever concerns the whole run does."""
        self._run.view = item.snapshot
        stop = None
        try:
            await self._run.block(step.steps, turn)
        except Stop as stopped:
            stop = stopped
            self._run.form.held.clear()
        if own_books:
            await turn.journal.ended(stop)
        if isinstance(stop, SignedOut | Throttled | Halted | Rehearsed):
            raise stop
        if stop is None:
            turn.end()
        return stop

    def _only_reads(self, step: s.Step) -> bool:
        return isinstance(step, s.Pick) or (
            isinstance(step, s.ForEach) and self._run.program.lists[step.for_each].nested
        )

    def _is_only_loop(self, step: s.ForEach) -> bool:
        loops = [one for one in self._run.top if isinstance(one, s.ForEach)]
        return len(loops) == 1 and loops[0] is step
