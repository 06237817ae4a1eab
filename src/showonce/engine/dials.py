"""Numbers that are set by moving something: sliders and plus/minus counters."""

from decimal import Decimal

from showonce.engine.entries import Entry
from showonce.engine.finder import Finder
from showonce.engine.patience import STILL_S
from showonce.engine.stops import Failed
from showonce.engine.surface import Op
from showonce.page.counters import counter_of
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import number_in
from showonce.values.numbers import parse_number

# More presses than this would take minutes, and point to a mistake in the cell.
_MOST_PRESSES = 2000


def _wanted(entry: Entry) -> Decimal:
    number = parse_number(entry.value, "point")
    if number is None:
        raise Failed(f'{entry.query.words} takes a number, and "{entry.value}" is none.')
    return number


async def _turn(finder: Finder, entry: Entry, node: Node, *, slider: bool) -> None:
    wanted = _wanted(entry)

    def current(snapshot: Snapshot) -> tuple[Node, Decimal | None]:
        now = snapshot.get(node.id) or next(iter(finder.matches(snapshot, entry.query)), node)
        counter = None if slider else counter_of(now)
        return now, number_in(counter.number if counter else now)

    now, value = current(finder.snapshot)
    entry.before = None if value is None else str(value)
    stride: Decimal | None = None
    while value is not None and value != wanted:
        up = value < wanted
        presses = int(abs(wanted - value) / stride) if stride else 1
        if not 0 < presses <= _MOST_PRESSES:
            break
        if slider:
            await finder.surface.operate([Op("focus", now.id)])
            await finder.surface.press(*["ArrowRight" if up else "ArrowLeft"] * presses)
        elif (counter := counter_of(now)) is None or not await finder.click_node(
            counter.more if up else counter.less
        ):
            break
        patience, was = finder.patience(), value
        now, value = current(await finder.look())
        while value == was and not patience.quiet_for(STILL_S) and await patience.wait():
            now, value = current(await finder.look())
        if value is None or abs(wanted - value) >= abs(wanted - was):
            break
        stride = stride or abs(value - was)

    def check(snapshot: Snapshot) -> str | None:
        shown = current(snapshot)[1]
        return None if shown == wanted else str(shown)

    entry.check = check


async def set_slider(finder: Finder, entry: Entry, node: Node) -> None:
    await _turn(finder, entry, node, slider=True)


async def set_counter(finder: Finder, entry: Entry, button: Node) -> None:
    await _turn(finder, entry, button, slider=False)
