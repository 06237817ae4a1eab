"""Choosing among options that are all on the page: native selects, radio buttons and groups of boxes."""

from collections.abc import Sequence

from rapidfuzz import process

from showonce.engine.entries import Entry
from showonce.engine.finder import Finder
from showonce.engine.patience import STILL_S
from showonce.engine.stops import Failed, Parked, Stop
from showonce.engine.surface import Op
from showonce.page.finding import group_of
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import matching
from showonce.values.lists import split_list


def no_option(field: str, value: str, labels: Sequence[str], *, fitting: int = 0) -> Stop:
    if fitting:
        return Parked(f'{field} has {fitting} options called "{value}", and the row does not say which.')
    near = ", ".join(f'"{label}"' for label, *_ in process.extract(value, set(filter(None, labels)), limit=3))
    return Parked(f'{field} has no option "{value}".' + (f" The nearest: {near}." if near else ""))


def _chosen(entry: Entry, labels: Sequence[str], codes: Sequence[str], *, several: bool) -> list[int]:
    target = entry.query.target
    indexes = []
    for value in split_list(entry.value, labels) if several else [entry.value]:
        found = matching(codes, value) if target.by == "value" else []
        found = found or matching(labels, value, target.label)
        # Country lists repeat the likeliest entries at the top.
        if len(found) != 1 and not (
            found and len({codes[index] for index in found}) == 1 and codes[found[0]]
        ):
            raise no_option(entry.query.words, value, labels, fitting=len(found))
        indexes.append(found[0])
    return sorted(indexes)


async def choose_in_select(finder: Finder, entry: Entry, node: Node) -> None:
    patience = finder.patience()
    while True:
        options = node.options
        try:
            labels, codes = [option.label for option in options], [option.value for option in options]
            indexes = _chosen(entry, labels, codes, several="multiple" in node.attrs)
            break
        except Parked:
            # The options may depend on an earlier field, and still be on their way.
            if patience.quiet_for(STILL_S):
                raise
        await patience.wait()
        node = await finder.node(entry.query, from_row=entry.from_row)
    if any(options[index].disabled for index in indexes):
        raise Failed(f'The option "{entry.value}" of {entry.query.words} is disabled.')
    report = await finder.work(entry.query, Op("select", 0, indexes=indexes), from_row=entry.from_row)
    entry.at, entry.before = report.id, report.before
    entry.wanted = "\n".join(labels[index] for index in indexes)


async def choose_in_group(finder: Finder, entry: Entry, first: Node) -> None:
    """Radio buttons, or boxes of which exactly those in the cell end up ticked."""
    group = group_of(first)
    boxes = first.role != "radio"
    labels = [node.words for node in group]
    indexes = _chosen(entry, labels, [node.attrs.get("value", "") for node in group], several=boxes)
    wanted = [labels[index] for index in indexes]
    entry.before = ", ".join(node.words for node in group if node.checked)

    def members(snapshot: Snapshot) -> list[Node]:
        return [node for found in finder.matches(snapshot, entry.query)[:1] for node in group_of(found)]

    for index, node in enumerate(group):
        if bool(node.checked) != (index in indexes) and (boxes or index in indexes):
            patience = finder.patience()
            while not await finder.click_node(node):
                if node.disabled or not await patience.wait():
                    raise Failed(f'"{node.words}" in {entry.query.words} is disabled or covered.')
                await finder.clear_the_way(1)
                node = next((one for one in members(finder.snapshot) if one.words == labels[index]), node)

    def check(snapshot: Snapshot) -> str | None:
        now = members(snapshot)
        ticked = [node.words for node in now if node.checked]
        return None if ticked == wanted or not now else ", ".join(ticked)

    entry.check = check
