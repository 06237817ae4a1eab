"""Doing steps for the records that a rule chooses.

1. Read the whole list, over all its pages, before choosing: a namesake or a greater value may come last.
2. Apply the rule (`rules`).
3. Do the steps for each chosen record, from the page as it was read if they only read, else on the live page.
4. Make one result of several where the picks add up, or where one record was asked for.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from showonce.engine.findings import Findings, Source, Unsure, parameter_in
from showonce.engine.items import Item
from showonce.engine.loops import Loops, emitter
from showonce.engine.named import Naming, in_page_words
from showonce.engine.paging import Walk
from showonce.engine.rules import Ruling
from showonce.engine.shelf import Shelf
from showonce.engine.stops import Failed, Parked
from showonce.engine.totals import totalled
from showonce.engine.turn import Turn
from showonce.page.pager import find_pager
from showonce.page.snapshot import Snapshot
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.rules import Rule

if TYPE_CHECKING:
    from showonce.engine.interpreter import Interpreter

# Every page stays in memory until the choice is made.
MOST_RECORDS = 20_000
_MOST_NAMESAKES = 10
_LONGEST_QUOTE = 100
_ONE_PAGE = "The list has more pages, which were not read. To read them, put `pages: all` in the program."


@dataclass
class Recall:
    """The last snapshot of a page, for as long as the page gives the same stamp."""

    stamp: str = ""
    snapshot: Snapshot | None = None


@dataclass
class _Stock:
    """A list as it was read."""

    items: list[Item] = field(default_factory=list)
    places: list[Mapping[str, Any] | None] = field(default_factory=list)
    """For each item, the way to its page."""
    shelf: Shelf = field(default_factory=lambda: Shelf([]))
    shortfall: str | None = None
    has_pager: bool = False


def only_looks(program: Program) -> bool:
    """Whether the program answers a question from the page as it stands."""
    return program.question is not None and all(
        isinstance(step, s.Pick | s.If) or (isinstance(step, s.ForEach) and step.rule is not None)
        for step in s.walk(program.steps)
    )


class Chooser:
    def __init__(self, interpreter: "Interpreter", loops: Loops) -> None:
        self._run = interpreter
        self._loops = loops
        self._only_looks = only_looks(interpreter.program)
        self.findings = Findings()
        self.recall = Recall()
        self.stayed = False
        """The last row left the page as it found it."""
        self.ruling: Ruling | None = None
        """For the innermost list whose records are being worked on."""

    def begin_row(self) -> None:
        self.findings, self.stayed = Findings(), self._only_looks

    async def spelled(self, steps: Sequence[s.Step], turn: Turn) -> Turn:
        """The turn for these steps, with each parameter that names a control as the page spells it."""
        if self._run.program.question is None:
            return turn
        return await in_page_words(self._run.program, self._run.finder, self.findings, steps, turn)

    def naming(self, turn: Turn) -> Naming:
        return Naming(turn.inputs, self.findings, self.ruling, self._run.program.question)

    async def for_each(
        self, step: s.ForEach, turn: Turn, view: Snapshot | None, *, picks_follow: bool
    ) -> None:
        run, rule = self._run, step.rule
        assert rule is not None
        acts = not all(isinstance(inner, s.Pick | s.If | s.ForEach) for inner in s.walk(step.steps))
        stock, walk = await self._read(step, rule, turn, view)
        ruling = self._ruling(step, turn, stock.shelf)
        chosen = self._choose(step, rule, stock, ruling)
        picks = [inner for inner in step.steps if isinstance(inner, s.Pick)]
        sources = self.findings.sources
        each: list[list[Mapping[str, str]]] = []
        outer, self.ruling = self.ruling, ruling
        try:
            for number, at in enumerate(chosen):
                item = stock.items[at]
                if acts and walk:
                    item = await walk.return_to(item, stock.places[at], again=number > 0)
                sources.append(Source(item.snapshot.url, stock.shelf.describe(item.record)))
                each.append([])
                inner = Turn(turn.inputs.plus({}), turn.journal, each[-1].append, item)
                run.view = item.snapshot
                await run.block(step.steps, inner)
                inner.end()
                turn.inputs.values |= inner.picked
        finally:
            self.ruling = outer
        run.view = None
        if rule.several == "ask" and any(own != each[0] for own in each):
            raise self._namesakes(rule, stock, chosen)
        results = [result for own in (each[:1] if rule.several == "ask" else each) for result in own]
        emit = emitter(turn, held_back=picks_follow)
        for result in totalled(picks, results, ruling, run.program) or results:
            emit(result)

    def _ruling(self, step: s.ForEach, turn: Turn, shelf: Shelf) -> Ruling:
        program = self._run.program
        return Ruling(
            shelf, program.lists[step.for_each].fields, turn.inputs, self.findings, program.question
        )

    def _choose(self, step: s.ForEach, rule: Rule, stock: _Stock, ruling: Ruling) -> list[int]:
        if stock.shortfall and step.pages == "all":
            raise Failed(f"{stock.shortfall} So there is no sure answer.")
        picks = [inner for inner in step.steps if isinstance(inner, s.Pick)]
        counts = any(pick.total == "count" for pick in picks)
        if not stock.items and not (counts and not rule.where):
            raise Unsure(
                "The list is empty.", parameter=next((parameter_in(m.value) for m in rule.where), None)
            )
        partial = _ONE_PAGE if stock.has_pager else stock.shortfall
        if partial and rule.several != "ask":
            self._run.finder.notes.append(partial)
        try:
            chosen = ruling.choose(rule)
        except Unsure:
            self._run.finder.notes += [partial] if partial and rule.several == "ask" else []
            raise
        if not chosen and not counts:
            raise Parked("No record passes all the tests.")
        many = len(chosen) > (1 if s.any_commit(step.steps) or not self._picks(step) else _MOST_NAMESAKES)
        if rule.several == "ask" and many:
            raise self._namesakes(rule, stock, chosen)
        return chosen

    @staticmethod
    def _picks(step: s.ForEach) -> bool:
        return any(isinstance(inner, s.Pick) for inner in s.walk(step.steps))

    @staticmethod
    def _namesakes(rule: Rule, stock: _Stock, chosen: Sequence[int]) -> Unsure:
        return Unsure(
            f"{len(chosen)} records fit, and nothing says which is meant.",
            parameter=next((parameter_in(match.value) for match in rule.where), None),
            candidates=[stock.items[at].record.text[:_LONGEST_QUOTE] for at in chosen[:_MOST_NAMESAKES]],
            ambiguous=True,
        )

    async def _read(
        self, step: s.ForEach, rule: Rule, turn: Turn, view: Snapshot | None
    ) -> tuple[_Stock, Walk | None]:
        listing = self._run.program.lists[step.for_each]
        key = "stock", listing.shape, step.pages
        stamp = await self._run.surface.stamp() if self.stayed and not listing.nested else ""
        if stamp and stamp == self.recall.stamp and self.recall.snapshot:
            view = self.recall.snapshot
            if kept := view.remember(key, list[_Stock]):
                return kept[0], None
        stayed, self.stayed = self.stayed, False
        walk = await self._loops.walk(step, turn, view, acts=False, commits=False)
        first, stock = walk.view, _Stock()
        async for item in walk.items():
            if item:
                stock.items.append(item)
                continue
            stock.places += [walk.place] * (len(stock.items) - len(stock.places))
            stock.shelf = Shelf([one.record for one in stock.items])
            if replace(self._ruling(step, turn, stock.shelf), findings=Findings()).is_settled(rule):
                return stock, walk
            if len(stock.items) > MOST_RECORDS:
                raise Failed(
                    f"The list has more than {MOST_RECORDS:,} records, which is too many to choose from. "
                    "Show a search or a sort before the choice."
                )
        stock.shortfall = walk.shortfall(all_pages=step.pages == "all")
        if step.pages == "this" and first.records and not listing.nested:
            near = [record.nodes[0] for record in first.records]
            stock.has_pager = find_pager(first.snapshot, near=near) is not None
        self.stayed = stayed and walk.view is first
        if stamp and self.stayed:
            self.recall.stamp, self.recall.snapshot = stamp, first.snapshot
            first.snapshot.remember(key, list[_Stock])[:] = [stock]
        return stock, walk
