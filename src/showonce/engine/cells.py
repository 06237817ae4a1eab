"""Cells of a grid that turn into a field when they are clicked."""

from showonce.engine.entries import Entry
from showonce.engine.finder import Finder
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.stops import Failed, Parked
from showonce.engine.surface import Op
from showonce.page.finding import Query
from showonce.page.grids import editor_of
from showonce.page.snapshot import Node, Snapshot
from showonce.values.sameness import same_value


def _cell_in(finder: Finder, entry: Entry, snapshot: Snapshot, cell: Node) -> Node | None:
    """A grid uses its elements again for other records. While the key is edited, only the element is left."""
    found = finder.matches(snapshot, entry.query)
    if len(found) == 1:
        return found[0]
    same = snapshot.get(cell.id)
    return same if same and not same.text else None


async def _open(finder: Finder, entry: Entry, cell: Node) -> Node:
    for twice, wait_s in ((False, CALM_S), (True, STILL_S)):
        aimed = await finder.work(entry.query, Op("aim", 0), from_row=entry.from_row)
        await finder.surface.click([aimed], twice=twice)
        patience = finder.patience()
        while True:
            is_last = patience.quiet_for(wait_s)
            snapshot = await finder.look()
            now = _cell_in(finder, entry, snapshot, cell)
            if editor := now and editor_of(now, snapshot):
                return editor
            if is_last:
                break
            await patience.wait()
    raise Failed(f"The cell under {entry.query.words} does not open for typing.")


def needs_writing(query: Query, cell: Node, value: str | None) -> bool:
    """A cell that no key has led to may be another row's, so only an empty one is written to."""
    if query.target.nth and cell.text:
        raise Parked(f'The cell under {query.words} holds "{cell.text}", and no key ties it to this row.')
    return cell.text != value


async def write_in_cell(finder: Finder, entry: Entry, cell: Node) -> None:
    entry.before = cell.text
    if not (entry.repaired or needs_writing(entry.query, cell, entry.value)):
        return
    editor = await _open(finder, entry, cell)
    (typed,) = await finder.surface.operate([Op("type", editor.id, entry.value, typed=True)])
    if typed.status != "ok" or not same_value(entry.value, typed.value or ""):
        await finder.surface.press("Escape")
        raise Failed(f'The cell under {entry.query.words} does not take "{entry.value}".')
    await finder.surface.press("Enter")
    if entry.query.target.unreadable:
        return

    def check(snapshot: Snapshot) -> str | None:
        found = finder.matches(snapshot, entry.query)
        return found[0].text if len(found) == 1 and not same_value(entry.value, found[0].text) else None

    patience = finder.patience()
    while (shown := check(await finder.look())) is not None:
        if patience.quiet_for(STILL_S):
            raise Failed(f'The page changed "{entry.value}" to "{shown}" in {entry.query.words}.')
        await patience.wait()
    entry.check = check
