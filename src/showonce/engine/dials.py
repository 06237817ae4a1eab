"""Values that are set by moving something: sliders, plus/minus counters and switches without a role."""

from decimal import Decimal

from showonce.engine.entries import Entry, click_when_free
from showonce.engine.finder import Finder
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.stops import Failed
from showonce.engine.surface import Op, Report
from showonce.page.counters import counter_of
from showonce.page.sections import takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import counterpart, is_on, nearest, number_in
from showonce.values.numbers import parse_number

# More presses than this would take minutes, and point to a mistake in the cell.
_MOST_PRESSES = 2000
# A counter that also takes typing is typed into when the number is further away than this.
_FEW_PRESSES = 25
_MOST_DRAGS = 14


class _Dial:
    def __init__(self, finder: Finder, entry: Entry, node: Node) -> None:
        wanted = parse_number(entry.value, "point")
        if wanted is None:
            raise Failed(f'{entry.query.words} takes a number, and "{entry.value}" is none.')
        self.wanted = wanted
        self._finder = finder
        self._entry = entry
        self.node = node
        self.value = self._read(finder.snapshot)
        entry.before, entry.check = str(self.value), self._check

    def _read(self, snapshot: Snapshot) -> Decimal:
        query = self._entry.query
        now = counterpart(self.node, snapshot) or next(iter(self._finder.matches(snapshot, query)), None)
        self.node = now or self.node
        part = query.target.parts.get("number")
        return number_in((part and nearest(self.node, part)) or self.node) or Decimal(0)

    def _check(self, snapshot: Snapshot) -> str | None:
        shown = self._read(snapshot)
        return None if shown == self.wanted else str(shown)

    @property
    def gap(self) -> Decimal:
        return self.wanted - self.value

    async def moved(self, within_s: float) -> Decimal:
        """How far the number has moved since it was last read."""
        patience, was = self._finder.patience(), self.value
        self.value = self._read(await self._finder.look())
        while self.value == was and not patience.quiet_for(within_s) and await patience.wait():
            self.value = self._read(await self._finder.look())
        return self.value - was


async def _slide_by_keys(finder: Finder, dial: _Dial) -> None:
    (focus,) = await finder.surface.operate([Op("focus", dial.node.id)])
    presses = 1
    while focus.status == "ok" and dial.gap and 0 < presses <= _MOST_PRESSES:
        gap = dial.gap
        await finder.surface.press(*["ArrowRight" if gap > 0 else "ArrowLeft"] * presses)
        moved = await dial.moved(CALM_S)
        if abs(dial.gap) >= abs(gap):
            return
        presses = int(abs(dial.gap * presses / moved))


async def _slide_by_pointer(finder: Finder, dial: _Dial) -> None:
    """The scale is unknown, so halve the stretch of the track in which the number can lie."""
    boxes = [outer.box for outer in dial.node.lineage() if outer.box]
    # The role may be on the handle or on the track itself.
    track = next((box for box in boxes if box.width > 3 * min(boxes[0].width, boxes[0].height)), boxes[-1])
    low, high = track.x - 1.0, track.x + track.width + 1.0
    for _ in range(_MOST_DRAGS):
        (grip,) = await finder.surface.operate([Op("aim", dial.node.id)])
        if not dial.gap or grip.point is None or (box := dial.node.box) is None:
            return
        middle = (low + high) / 2
        to = Report("ok", grip.id, point=(grip.point[0] + middle - box.x - box.width / 2, grip.point[1]))

        async def destination(to: Report = to) -> Report:
            return to

        await finder.surface.drag(grip, destination)
        await dial.moved(0)
        low, high = (middle, high) if dial.gap > 0 else (low, middle)


async def set_slider(finder: Finder, entry: Entry, handle: Node) -> None:
    dial = _Dial(finder, entry, handle)
    await _slide_by_keys(finder, dial)
    if dial.gap:
        await _slide_by_pointer(finder, dial)


async def set_counter(finder: Finder, entry: Entry, number: Node) -> None:
    dial = _Dial(finder, entry, number)
    may_type = takes_text(number) and "readonly" not in number.attrs and not number.disabled
    while dial.gap and (counter := counter_of(dial.node)):
        gap = dial.gap
        button = counter.more if gap > 0 else counter.less
        if button.disabled:
            return
        await click_when_free(finder, button)
        moved = await dial.moved(STILL_S)
        if abs(dial.gap) >= abs(gap):
            return
        if may_type and abs(dial.gap / moved) > _FEW_PRESSES:
            await finder.surface.operate([Op("type", dial.node.id, entry.value, typed=True)])
            return
        if abs(dial.gap / moved) > _MOST_PRESSES:
            return


async def set_toggle(finder: Finder, entry: Entry, toggle: Node) -> None:
    def state(snapshot: Snapshot) -> str:
        return "yes" if is_on(counterpart(toggle, snapshot) or toggle) else "no"

    entry.before = state(finder.snapshot)
    if entry.before != entry.value:
        await click_when_free(finder, toggle)
    entry.check = lambda snapshot: None if state(snapshot) == entry.value else state(snapshot)
