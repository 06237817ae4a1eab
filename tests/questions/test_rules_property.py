"""On random tables, what is learned from one pick agrees with plain Python for every other instance."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showonce.engine.findings import Findings, Unsure
from showonce.engine.inputs import Inputs
from showonce.engine.rules import Ruling
from showonce.engine.shelf import Shelf
from showonce.learn.learning import learn
from showonce.learn.table import Table
from showonce.page.records import find_records
from showonce.page.snapshot import Snapshot
from showonce.trace.asked import Asked
from showonce.trace.events import Event, Picking
from showonce.trace.trace import Trace

STATS = ("Goals", "Assists", "Fouls")
NAMES = ("Ann", "Anna", "Bo", "Cy", "Di", "Ed")
tables = st.lists(st.tuples(*[st.integers(0, 3).map(lambda n: 700 * n)] * 3), min_size=3, max_size=len(NAMES))


def snapshot_with(numbers):
    """The page as `snapshot.js` would report it, and the id of each cell."""
    nodes = []

    def add(parent, tag, text=""):
        nodes.append([len(nodes) + 1, parent, tag, {}, text, "", 3, [0, 0, 50, 20], None])
        return len(nodes) - 1

    table = add(add(add(-1, "html"), "body"), "table")
    lines = [("Name", *STATS)]
    lines += [(name, *(f"{n:,}" for n in row)) for name, row in zip(NAMES, numbers, strict=False)]
    cells = []
    for at, line in enumerate(lines):
        row = add(table, "tr")
        cells.append([add(row, "td" if at else "th", text) + 1 for text in line])
    page = {"id": 1, "url": "about:blank", "base": "", "title": "", "frame": None, "focus": 0, "nodes": nodes}
    return Snapshot([page]), cells[1:]


def chooser(snapshot, node, question, example):
    pick = Event("pick", node=node, snapshot=snapshot, picking=Picking("Answer"))
    program = learn(Trace(events=[pick], question=Asked(question, example)), Table()).program
    (step,) = program.steps
    listing = program.lists[step.for_each]
    shelf = Shelf(find_records(snapshot, listing.shape))
    return lambda values: Ruling(shelf, listing.fields, Inputs(values), Findings()).choose(step.rule)


@settings(max_examples=30)
@given(tables, st.sampled_from(STATS), st.sampled_from(("most", "least")))
def test_a_superlative_shown_once_chooses_every_tie_of_every_column(numbers, shown, end):
    def leaders(word, stat):
        column = [row[STATS.index(stat)] for row in numbers]
        return [at for at, value in enumerate(column) if value == (max if word == "most" else min)(column)]

    snapshot, cells = snapshot_with(numbers)
    name = cells[leaders(end, shown)[-1]][0]
    choose = chooser(snapshot, name, "Who has the {most/least} {stat}?", {"most/least": end, "stat": shown})

    for word in ("most", "least"):
        for stat in STATS:
            assert choose({"most/least": word, "stat": stat}) == leaders(word, stat)


@settings(max_examples=30)
@given(tables, st.integers(0, 2))
def test_a_look_up_shown_once_chooses_each_name_and_never_its_neighbour(numbers, shown):
    snapshot, cells = snapshot_with(numbers)
    choose = chooser(snapshot, cells[shown][1], "How many goals has {name}?", {"name": NAMES[shown]})

    assert [choose({"name": name}) for name in NAMES[: len(numbers)]] == [[at] for at in range(len(numbers))]
    for stranger in ("An", "Annie", *NAMES[len(numbers) :]):
        with pytest.raises(Unsure):
            choose({"name": stranger})
