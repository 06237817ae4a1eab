"""Reading back the options that the form cannot read by itself. A check gives what is wrong, or None."""

from collections.abc import Callable
from datetime import date

from showonce.engine.requests.wants import Want
from showonce.page.calendars import months_named, months_of_days, seen_in
from showonce.page.options import Known, options_of
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import counterpart, is_on, shown_by
from showonce.values.dates import date_readings


def shows_day(field: Node, day: date) -> Callable[[Snapshot], str | None]:
    """The field writes a date in its own way, which the request does not know."""

    def check(snapshot: Snapshot) -> str | None:
        now = counterpart(field, snapshot)
        if now is None or not now.visible:
            return None
        inside = seen_in(now)
        if grids := months_of_days(inside):
            months = zip(months_named(inside), grids, strict=False)
            marked = [m.replace(day=int(c.own_text)) for m, grid in months for c in grid if _is_marked(c)]
            return None if day in marked or not marked else str(marked[0])
        texts = [now.text, *shown_by(now)] if now.value is None else [now.value]
        readings = (date_readings(one) for text in texts for one in (text, f"{text} {day.year}"))
        return None if any(moment.date() == day for one in readings for moment in one.values()) else texts[0]

    return check


def _is_marked(cell: Node) -> bool:
    return is_on(cell) or (cell.parent is not None and len(cell.parent.children) == 1 and is_on(cell.parent))


def looks_of(snapshot: Snapshot) -> list[object]:
    """Differs as soon as the page has noticed anything."""
    return [(n.own_text, n.attrs, n.value, n.checked) for n in snapshot.nodes if n.visible or n.value]


def by_its_words(want: Want, known: Known) -> Callable[[Snapshot], str | None]:
    """A check that finds the option again if the page is redrawn, and takes no other for it."""

    def check(snapshot: Snapshot) -> str | None:
        same = [one for one in options_of(snapshot, known) if one.key == want.option.key]
        if len(same) != 1 or (same[0].on, same[0].count) == (want.on, want.value or 0):
            return None
        return str(same[0].count) if same[0].kind == "counter" else "yes" if same[0].on else "no"

    return check
