"""How well a program fits a page, judged without touching it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from showonce.engine.inputs import Inputs
from showonce.engine.stops import Stop
from showonce.page.calling import options_for
from showonce.page.finding import Query, find, find_group
from showonce.page.snapshot import Node, Snapshot
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.values.lists import elements_of
from showonce.values.spoken import split_spoken
from showonce.values.text import fold


class Fit(NamedTuple):
    begins: bool
    """The page has what the first step needs."""
    share: float
    """Of the steps, how many find their element already. Finding several counts half."""
    acts: frozenset[tuple[object, ...]]
    """What would be done. Programs that would do the same need no choosing between."""


def steps_taken(steps: Sequence[s.Step], inputs: Inputs) -> Iterator[s.Aimed]:
    for step in steps:
        if isinstance(step, s.If) and step.condition.shows is None:
            branch = step.then if inputs.meets(step.condition) else step.otherwise
            yield from () if branch == "ask" else steps_taken(branch, inputs)
        elif isinstance(step, s.ForEach | s.ForEachOf):
            yield from steps_taken(step.steps, inputs)
        elif isinstance(step, s.Aimed):
            yield step


def _offers(members: Sequence[Node], query: Query, value: str) -> bool:
    labels = [option.label for option in members[0].options] or [node.words for node in members]
    values = split_spoken(value, labels) if query.target.several else [value]
    return query.target.fits == "by meaning" or all(options_for(labels, one, query.target) for one in values)


def _found(snapshot: Snapshot, query: Query, value: str | None) -> list[Node]:
    if query.target.widget in ("radios", "boxes"):
        groups = find_group(snapshot, query)
        return [group[0] for group in groups if value is None or _offers(group, query, value)]
    found = find(snapshot, query) or find(snapshot, query, hidden=True)
    return [node for node in found if not (node.options and value) or _offers([node], query, value or "")]


def fit(program: Program, inputs: Inputs, snapshot: Snapshot | None) -> Fit:
    """Without a snapshot, nothing speaks against the program, and nothing for it."""
    for name in (loop.for_each_of for loop in s.walk(program.steps) if isinstance(loop, s.ForEachOf)):
        inputs = inputs.plus(next(iter(elements_of(name, inputs.cell(name))), {}))
    alone = 0
    there, acts = [], set[tuple[object, ...]]()
    for step in steps_taken(program.steps, inputs):
        try:
            value = inputs.value_of(step) if isinstance(step, s.Entering) else None
        except Stop:
            value = None
        if isinstance(step, s.Entering) and isinstance(step.value, str) and inputs.is_blank(step.value):
            continue
        section = step.section and inputs.render(step.section)
        query = Query(step.verb, inputs.render(step.words), section, program.target_of(step))
        found = _found(snapshot, query, value) if snapshot and query.target.path is None else []
        there.append(bool(found) or query.target.path is not None)
        alone += len(found) == 1
        acts.add((step.verb, found[0].id if found else fold(query.words), value))
    begins = snapshot is None or not there or there[0] or isinstance(program.steps[0], s.Go | s.Pick)
    return Fit(begins, (sum(there) + alone) / len(there) / 2 if there else 0, frozenset(acts))
