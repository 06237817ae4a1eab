"""Dates that cannot simply be typed: a picker to page through, or a field in segments."""

import math
import re
from datetime import date

from showonce.engine.entries import Entry, click_when_free
from showonce.engine.finder import Finder
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.stops import Failed
from showonce.engine.surface import Op
from showonce.page.calendars import month_fields, months_named, months_of_days, pager_button, pickers, seen_in
from showonce.page.sections import takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import counterpart, like, nearest, segments_text, shown_by
from showonce.values.dates import date_readings, parse_date
from showonce.values.sameness import bare, same_value

# A field that also takes typing is typed into when its day is more pages away than this.
_MOST_PAGES = 36


def _months_between(month: date, day: date) -> int:
    return (day.year - month.year) * 12 + day.month - month.month


class _Calendar:
    def __init__(self, finder: Finder, entry: Entry, field: Node, day: date) -> None:
        self._finder = finder
        self._entry = entry
        self._field = field
        self._day = day
        # The picker of the field before may still be fading out.
        self._stale = finder.snapshot.seen_ids
        self._set_directly = False
        self.may_type = takes_text(field) and "readonly" not in field.attrs

    async def open_and_click_day(self) -> bool:
        """A picker can close again as it opens, when the page is late to notice the last field was left."""
        for _ in range(1 if self.may_type else 2):
            await self._open()
            if await self._click_day():
                return True
        return False

    async def _open(self) -> None:
        part = self._entry.query.target.parts.get("opener")
        opener = part and nearest(self._field, part)
        if opener:
            await click_when_free(self._finder, opener)
        else:
            await self._finder.click(self._entry.query, from_row=self._entry.from_row, loose=True)

    def _picker(self, snapshot: Snapshot, *, may_be_old: bool) -> Node | None:
        here = (counterpart(self._field, snapshot) or self._field).box or (0, 0, 0, 0)
        found = [one for one in pickers(snapshot) if may_be_old or one.id not in self._stale]
        return min(found, key=lambda one: math.dist((one.box or here)[:2], here[:2]), default=None)

    async def _turn(self, nodes: list[Node], away: int) -> bool:
        """Move towards the month. False if the picker has no way there."""
        if not self._set_directly and (ops := self._settings(nodes)):
            self._set_directly = len(ops) == 1
            await self._finder.surface.operate(ops[:1])
            await self._finder.surface.operate([], leave=ops[0].do == "type")
            return True
        far = pager_button(nodes, onward=away > 0, by_year=True) if abs(away) >= 12 else None
        if self.may_type and not far and abs(away) > _MOST_PAGES:
            return False
        button = far or pager_button(nodes, onward=away > 0, by_year=False)
        return button is not None and await self._finder.click_node(button)

    def _settings(self, nodes: list[Node]) -> list[Op]:
        """What the picker's own fields for the year and the month still lack."""
        year, month = month_fields(nodes)
        wanted, ops = str(self._day.year), []
        if (
            year
            and year.value != wanted
            and (year.tag != "select" or wanted in (o.label for o in year.options))
        ):
            ops.append(Op("select" if year.tag == "select" else "type", year.id, wanted, typed=True))
        if month and month.value != (label := month.options[self._day.month - 1].label):
            ops.append(Op("select", month.id, label))
        return ops

    async def _click_day(self) -> bool:
        """False if the picker cannot be brought to the day's month."""
        patience = self._finder.patience()
        closest = math.inf
        left: list[date] = []
        while True:
            # Asked before the look, which on a busy machine takes longer than a page needs to be still.
            last_try = patience.quiet_for(STILL_S)
            snapshot = await self._finder.look()
            picker = self._picker(snapshot, may_be_old=bool(left) or patience.quiet_for(CALM_S))
            nodes = seen_in(picker) if picker else []
            months, grids = months_named(nodes), months_of_days(nodes)
            # While one month slides out there are more grids than headings.
            if months and len(months) == len(grids) and (months != left or patience.quiet_for(CALM_S)):
                away = [_months_between(month, self._day) for month in months]
                if 0 in away and await self._click_in(grids[away.index(0)]):
                    return True
                if 0 not in away and await self._turn(nodes, away[0]):
                    left = months
                    if abs(away[0]) < closest:
                        closest, patience = abs(away[0]), self._finder.patience()
                        continue
            if last_try:
                return False
            await patience.wait()

    async def _click_in(self, grid: list[Node]) -> bool:
        cell = grid[min(self._day.day, len(grid)) - 1]
        marks = (name for outer in list(cell.lineage())[:3] for name in outer.classes)
        if any(outer.disabled for outer in cell.lineage()) or any(
            name.endswith("disabled") for name in marks
        ):
            raise Failed(f"The calendar of {self._entry.query.words} does not offer {self._entry.value}.")
        return await self._finder.click_node(cell)

    async def confirm(self) -> None:
        if closer := self._entry.query.target.parts.get("closer"):
            new = (node for node in (await self._finder.look()).nodes if node.id not in self._stale)
            for button in [node for node in like(new, closer) if node.words == closer.name][:1]:
                await click_when_free(self._finder, button)


async def pick_date(finder: Finder, entry: Entry, field: Node) -> None:
    """The value is written as the field shows it, so the day meant comes with the entry."""
    day = entry.day or parse_date(entry.value, entry.query.target.dates)
    day = day or next(iter(date_readings(entry.value).values()), None)
    if day is None:
        raise Failed(f'{entry.query.words} takes a date, and "{entry.value}" is none.')
    entry.before = field.value
    # As it was shown, even where the field takes typing: a page may keep only what its picker gives it.
    calendar = _Calendar(finder, entry, field, day.date())
    if await calendar.open_and_click_day():
        await calendar.confirm()
    elif calendar.may_type:
        await finder.work(entry.query, Op("type", 0, entry.value, typed=True), from_row=entry.from_row)
    else:
        raise Failed(f"The calendar of {entry.query.words} does not offer {entry.value}.")

    def check(snapshot: Snapshot) -> str | None:
        now = counterpart(field, snapshot) or next(iter(finder.matches(snapshot, entry.query)), field)
        shown = [now.text, *shown_by(now)] if now.value is None else [now.value]
        return None if any(same_value(entry.value, text) for text in shown) else shown[0]

    entry.check = check


async def type_in_segments(finder: Finder, entry: Entry, group: Node) -> None:
    segments = [node for node in group.subtree() if node.role == "spinbutton"]
    entry.before = segments_text(group)
    parts = re.findall(r"[^\W_]+", entry.value)
    if len(parts) != len(segments):
        raise Failed(f'{entry.query.words} has {len(segments)} parts, which "{entry.value}" does not fit.')
    await click_when_free(finder, segments[0])
    # A full segment passes the focus on by itself, so each gets all its digits.
    await finder.surface.type_keys("".join(part.zfill(2) if part.isdecimal() else part[0] for part in parts))

    def check(snapshot: Snapshot) -> str | None:
        shown = segments_text(snapshot.get(group.id) or group)
        return None if bare(shown) == bare(entry.value) or same_value(entry.value, shown) else shown

    entry.check = check
