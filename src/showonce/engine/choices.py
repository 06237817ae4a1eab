"""Choosing among options that are all on the page: native selects, radio buttons and groups of boxes."""

from collections.abc import Callable, Sequence

from rapidfuzz import process

from showonce.engine.entries import Entry, click_when_free
from showonce.engine.finder import Finder
from showonce.engine.patience import STILL_S
from showonce.engine.stops import Failed, Parked, Stop
from showonce.engine.surface import Op
from showonce.meaning.synonyms import likeliest, paired
from showonce.page.calling import options_for
from showonce.page.finding import find_group
from showonce.page.groups import group_of
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import counterpart, is_on, like, matching
from showonce.values.lists import split_list
from showonce.values.spoken import split_spoken


def no_option(field: str, value: str, labels: Sequence[str], *, fitting: int = 0) -> Stop:
    if fitting:
        return Parked(f'{field} has {fitting} options called "{value}", and the row does not say which.')
    near = ", ".join(f'"{label}"' for label, *_ in process.extract(value, set(filter(None, labels)), limit=3))
    return Parked(f'{field} has no option "{value}".' + (f" The nearest: {near}." if near else ""))


def _by_meaning(entry: Entry, words: list[str], labels: Sequence[str]) -> list[str]:
    if (meant := paired(words, labels)) is None:
        guess = ", ".join(likeliest(words, labels))
        raise Parked(
            f'It is not clear which of {entry.query.words} are like "{entry.value}".'
            + (f" The likeliest: {guess}." if guess else "")
            + " Name them as the page does."
        )
    return meant


def _chosen(entry: Entry, labels: Sequence[str], codes: Sequence[str], *, several: bool) -> list[int]:
    target = entry.query.target
    indexes = []
    values = (
        (split_spoken if target.listed else split_list)(entry.value, labels) if several else [entry.value]
    )
    if target.fits == "by meaning":
        values = _by_meaning(entry, values, labels)
    for value in values:
        found = matching(codes, value) if target.by == "value" else []
        found = found or options_for(labels, value, target)
        # Country lists repeat the likeliest entries at the top.
        repeated = len({codes[index] for index in found}) == 1 and codes[found[0]]
        if len(found) != 1 and not repeated:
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


async def _set_marks(
    finder: Finder, entry: Entry, members: Callable[[Snapshot], list[Node]], *, several: bool
) -> None:
    """Click until exactly the options in the cell are marked."""
    group = members(finder.snapshot)
    labels = [node.words for node in group]
    indexes = _chosen(entry, labels, [node.attrs.get("value", "") for node in group], several=several)
    wanted = [labels[index] for index in indexes]
    entry.before = ", ".join(node.words for node in group if is_on(node))
    if entry.query.target.listed and several:
        # A sentence says what to tick, and nothing about the other boxes.
        indexes = [index for index, node in enumerate(group) if index in indexes or is_on(node)]
        wanted = [labels[index] for index in indexes]
    for index, node in enumerate(group):
        if is_on(node) != (index in indexes) and (several or index in indexes):
            await click_when_free(finder, node)

    def check(snapshot: Snapshot) -> str | None:
        now = members(snapshot)
        marked = [node.words for node in now if is_on(node)]
        return None if marked == wanted or not now else ", ".join(marked)

    entry.check = check


async def choose_in_group(finder: Finder, entry: Entry, first: Node) -> None:
    """Radio buttons, or a group of boxes."""

    def members(snapshot: Snapshot) -> list[Node]:
        if entry.query.target.sought:
            return [node for group in find_group(snapshot, entry.query) for node in group]
        return [node for found in finder.matches(snapshot, entry.query)[:1] for node in group_of(found)]

    await _set_marks(finder, entry, members, several=first.role != "radio")


async def choose_chips(finder: Finder, entry: Entry, holder: Node) -> None:
    """Options that stand open on the page, and stay marked when clicked."""

    def members(snapshot: Snapshot) -> list[Node]:
        now = counterpart(holder, snapshot)
        return like(now.children, entry.query.target.parts["option"]) if now else []

    await _set_marks(finder, entry, members, several=entry.query.target.several)
