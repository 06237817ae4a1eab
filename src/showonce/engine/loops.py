"""The steps that repeat: over the items of a page, and over an array in the row."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from showonce.engine.items import Item, ledger_key
from showonce.engine.journal import Journal
from showonce.engine.listed import Listed
from showonce.engine.paging import Walk
from showonce.engine.stops import Failed, Halted, Rehearsed, SignedOut, Stop, Throttled
from showonce.engine.turn import Emit, Turn
from showonce.engine.turning import Turner
from showonce.engine.visits import Visits, opening_click
from showonce.page.records import field_text
from showonce.page.snapshot import Snapshot
from showonce.program import english
from showonce.program import steps as s
from showonce.values.lists import elements_of, number_column
from showonce.values.text import fold

if TYPE_CHECKING:
    from showonce.engine.interpreter import Interpreter

# When this many items in a row fail, the page has changed; trying the rest would only take time.
_MOST_FAILED_ITEMS = 5
# A bookmark holds the keys of a page. On a long one, noting every item would take longer than the items do.
_KEYS_PER_BOOKMARK = 200
_LONGEST_LABEL = 200
_LONGEST_QUOTE = 60


class Loops:
    def __init__(self, interpreter: "Interpreter") -> None:
        self._run = interpreter
        self._turners: dict[tuple[str, str], Turner] = {}
        self._visits: dict[int, Visits | None] = {}

    async def for_each_of(self, step: s.ForEachOf, turn: Turn) -> None:
        for number, element in enumerate(elements_of(step.for_each_of, turn.inputs.cell(step.for_each_of))):
            cells = {**element, number_column(step.for_each_of): str(number + 1)}
            inner = replace(turn, inputs=replace(turn.inputs.plus(cells), element=number))
            await self._run.block([*(step.between if number else ()), *step.steps], inner)

    async def for_each(
        self, step: s.ForEach, turn: Turn, view: Snapshot | None, *, picks_follow: bool
    ) -> None:
        try:
            await self._for_each(step, turn, view, picks_follow=picks_follow)
        finally:
            if visits := self._visits_of(step):
                await visits.end()

    async def _for_each(
        self, step: s.ForEach, turn: Turn, view: Snapshot | None, *, picks_follow: bool
    ) -> None:
        commits = s.any_commit(step.steps)
        acts = not all(map(self._only_reads, s.walk(step.steps)))
        resumable = not (commits or picks_follow) and self._is_only_loop(step)
        walk = await self.walk(step, turn, view, acts=acts, commits=commits)
        if resumable and turn.journal.bookmark:
            await walk.resume(turn.journal.bookmark)
        emit = emitter(turn, held_back=picks_follow)
        failures, visits = 0, self._visits_of(step)
        async for item in walk.items(visits.can_reach if visits else None, may_end_away=self._is_end(step)):
            journal = self._books_of(step, item, turn) if item and self._keeps(step, item, turn) else None
            if item and journal:
                inner = Turn(turn.inputs.plus({}) if acts else turn.inputs, journal, emit, item)
                upcoming = (one for one in walk.upcoming() if self._keeps(step, one, turn))
                stop = await self._work(step, item, inner, upcoming, own_books=commits)
                if visits and visits.went_straight and isinstance(stop, Failed) and not inner.emitted:
                    visits.click_next_time(item)
                    await walk.once_more(item)
                    continue
                failures = failures + 1 if stop else 0
                if stop:
                    turn.journal.fell_short(_trouble(step, item, stop))
                if stop and failures >= _MOST_FAILED_ITEMS:
                    raise stop
                if visits and not stop and walk.may_stay_away and visits.can_reach(item.record):
                    walk.stay_away(item)
                elif acts:
                    await walk.come_back(item)
            due = item is None or (
                acts and walk.count % (1 + len(walk.view.records) // _KEYS_PER_BOOKMARK) == 0
            )
            if resumable and due and (place := walk.place):
                turn.journal.set_bookmark(place)
        if shortfall := walk.shortfall(all_pages=step.pages == "all"):
            turn.journal.fell_short(shortfall)
        self._run.view = None if acts else walk.view.snapshot

    def _visits_of(self, step: s.ForEach) -> Visits | None:
        # Whoever follows the run step by step is shown each click.
        if self._run.gate:
            return None
        if id(step) not in self._visits:
            at = opening_click(step, self._run.program)
            self._visits[id(step)] = None if at is None else Visits(self._run, step, at)
        return self._visits[id(step)]

    async def walk(
        self, step: s.ForEach, turn: Turn, known: Snapshot | None, *, acts: bool, commits: bool
    ) -> Walk:
        finder, actions = self._run.finder, self._run.actions
        listing = self._run.program.lists[step.for_each]
        listed = Listed(finder, step.for_each, listing, turn.item)
        turner = self._turners.setdefault(
            (step.for_each, step.pages),
            Turner(finder, actions, all_pages=step.pages == "all", window=listing.window),
        )
        walk = Walk(finder, actions, listed, turner, acts=acts, commits=commits)
        lags = not listing.nested and self._may_lag(step)
        walk.begin(await listed.first(known, lags=lags, may_be_empty=listing.searched or commits))
        return walk

    def _may_lag(self, step: s.ForEach) -> bool:
        """Whether the step before may take effect only after a pause, as a search while typing does."""
        before = self._steps_before.get(id(step))
        return isinstance(before, s.Entering) or (
            isinstance(before, s.Aimed) and not self._run.surface.requests
        )

    @cached_property
    def _steps_before(self) -> dict[int, s.Step]:
        return {id(step): before for before, step in pairwise(self._run.program.every_step())}

    def _keeps(self, step: s.ForEach, item: Item, turn: Turn) -> bool:
        if step.where is None:
            return True
        path = self._run.program.lists[step.for_each].fields[step.where.field]
        return fold(field_text(item.record, path)) == fold(turn.inputs.render(step.where.equals))

    @staticmethod
    def _books_of(step: s.ForEach, item: Item, turn: Turn) -> Journal | None:
        """None for an item that has been sent already."""
        if not s.any_commit(step.steps):
            return turn.journal
        label = {step.for_each: item.record.text[:_LONGEST_LABEL]}
        return turn.journal.item(ledger_key(step.for_each, item.key), label)

    async def _work(
        self, step: s.ForEach, item: Item, turn: Turn, upcoming: Iterable[Item], *, own_books: bool
    ) -> Stop | None:
        """One item's failure does not end the loop; whatever concerns the whole run does."""
        self._run.view = item.snapshot
        stop, visits = None, self._visits_of(step)
        try:
            await (visits.work(item, turn, upcoming) if visits else self._run.block(step.steps, turn))
        except Stop as stopped:
            stop = stopped
            self._run.form.held.clear()
        if own_books:
            await turn.journal.ended(stop)
        if isinstance(stop, SignedOut | Throttled | Halted | Rehearsed):
            raise stop
        try:
            if stop is None:
                turn.end()
        finally:
            if own_books:
                # The ledger will pass over this item, so what was picked from it has to last.
                turn.journal.set_bookmark({})
        return stop

    def _only_reads(self, step: s.Step) -> bool:
        nested = isinstance(step, s.ForEach) and self._run.program.lists[step.for_each].nested
        return nested or isinstance(step, s.Pick)

    def _is_end(self, step: s.ForEach) -> bool:
        """Whether nothing, not even the next run on the caller's page, begins where this loop ends."""
        program = self._run.program
        is_last = any(step is last for last in program.steps[-1:])
        return is_last and program.start is not None and not program.after

    def _is_only_loop(self, step: s.ForEach) -> bool:
        loops = [one for one in self._run.top if isinstance(one, s.ForEach)]
        return len(loops) == 1 and loops[0] is step


def emitter(turn: Turn, *, held_back: bool) -> Emit:
    def emit(record: Mapping[str, str]) -> None:
        turn.emitted = True
        if held_back:
            turn.held_back.append(record)
        else:
            turn.emit({**turn.picked, **record})

    return emit


def _trouble(loop: s.ForEach, item: Item, stop: Stop) -> str:
    step = next((inner for inner in s.walk(loop.steps) if inner is stop.step), None)
    doing = f" [{english.sentence(step).removesuffix(':')}]" if step else ""
    return f'"{item.record.text[:_LONGEST_QUOTE]}": {stop}{doing}'
