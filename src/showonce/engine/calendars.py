"""Dates that cannot simply be typed: a picker to page through, or a field in segments."""

import re

from showonce.engine.entries import Entry
from showonce.engine.finder import Finder, part_query
from showonce.engine.patience import STILL_S
from showonce.engine.stops import Failed
from showonce.page.calendars import months_named, months_of_days, pager_button
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import segments_text
from showonce.values.dates import date_readings
from showonce.values.sameness import bare, same_value


async def pick_date(finder: Finder, entry: Entry, field: Node) -> None:
    """The value is written as the field shows it, so the day meant comes with the entry."""
    day = entry.day or next(iter(date_readings(entry.value).values()), None)
    if day is None:
        raise Failed(f'{entry.query.words} takes a date, and "{entry.value}" is none.')
    entry.before = field.value
    stale = finder.snapshot.seen_ids
    opener = entry.query.target.parts.get("opener")
    await finder.click(part_query(opener) if opener else entry.query, loose=opener is None)
    patience = finder.patience()
    left = None
    while True:
        picker = [node for node in (await finder.look()).nodes if node.seen and node.id not in stale]
        months, grids = months_named(picker), months_of_days(picker)
        # While one month slides out there are more grids than headings.
        if months and len(months) == len(grids) and months != left:
            away = [(day.year - month.year) * 12 + day.month - month.month for month in months]
            if 0 in away and day.day <= len(grid := grids[away.index(0)]):
                if await finder.click_node(grid[day.day - 1]):
                    break
            else:
                far = pager_button(picker, onward=away[0] > 0, by_year=True) if abs(away[0]) >= 12 else None
                button = far or pager_button(picker, onward=away[0] > 0, by_year=False)
                if button and await finder.click_node(button):
                    left, patience = months, finder.patience()
                    continue
        if patience.quiet_for(STILL_S):
            raise Failed(f"The calendar of {entry.query.words} does not offer {entry.value}.")
        await patience.wait()

    def check(snapshot: Snapshot) -> str | None:
        now = snapshot.get(field.id) or next(iter(finder.matches(snapshot, entry.query)), field)
        shown = now.text if now.value is None else now.value
        return None if same_value(entry.value, shown) else shown

    entry.check = check


async def type_in_segments(finder: Finder, entry: Entry, group: Node) -> None:
    segments = [node for node in group.subtree() if node.role == "spinbutton"]
    entry.before = segments_text(group)
    parts = re.findall(r"[^\W_]+", entry.value)
    if len(parts) != len(segments):
        raise Failed(f'{entry.query.words} has {len(segments)} parts, which "{entry.value}" does not fit.')
    patience = finder.patience()
    while not await finder.click_node(segments[0]):
        await finder.clear_the_way(1)
        if not await patience.wait():
            raise Failed(f'"{entry.query.words}" stayed covered.')
    # A full segment passes the focus on by itself, so each gets all its digits.
    await finder.surface.type_keys("".join(part.zfill(2) if part.isdecimal() else part[0] for part in parts))

    def check(snapshot: Snapshot) -> str | None:
        shown = segments_text(snapshot.get(group.id) or group)
        return None if bare(shown) == bare(entry.value) or same_value(entry.value, shown) else shown

    entry.check = check
