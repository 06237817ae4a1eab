"""Calendars that are given new events. Their text stays as it is, with the events put in before its end."""

import re
import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from showonce.documents.events import Events, Span, is_calendar, zone_named
from showonce.documents.reading import decode
from showonce.engine.stops import Failed
from showonce.errors import BadInput
from showonce.program.states import EVENT_FIELDS, Into
from showonce.values.dates import parse_date, parse_time
from showonce.values.durations import parse_duration
from showonce.values.text import fold

_DAY = timedelta(days=1)
_PROPERTIES = {"Title": "SUMMARY", "Location": "LOCATION", "Description": "DESCRIPTION", "Status": "STATUS"}


def open_calendar(content: bytes, path: Path) -> Events:
    text = decode(re.sub(rb"\r?\n[ \t](?=[\x80-\xbf])", b"", content), path.name)
    if not is_calendar(text):
        raise BadInput(f"{path.name} is not a calendar: it does not begin with BEGIN:VCALENDAR.")
    return Events(text, path.name)


def _times(values: Mapping[str, str]) -> tuple[date, date | None]:
    """The start and the end, as dates for an event without a time."""

    def refuse(name: str, what: str) -> Failed:
        return Failed(
            f'The event\'s {name} would be "{values.get(name, "")}", which is {what}. Correct the row.'
        )

    days = {name: parse_date(values[name], None) for name in ("Date", "End date") if name in values}
    clocks = {name: parse_time(values[name]) for name in ("Start time", "End time") if name in values}
    lengths = {name: parse_duration(values[name]) for name in ("Duration",) if name in values}
    for name, value in {"Date": None, **days, **clocks, **lengths}.items():
        if value is None:
            raise refuse(name, "not valid")
    day, last, length = days["Date"], days.get("End date"), lengths.get("Duration")
    assert day is not None
    if last and last < day:
        raise refuse("End date", "before its start")
    if (clock := clocks.get("Start time")) is None:
        if clocks:
            raise refuse("End time", "of no use without a start")
        whole_days = timedelta(days=max(1, length.days)) if length else _DAY
        return day.date(), (last + _DAY if last else day + whole_days).date()
    start = datetime.combine(day, clock)
    if (end_clock := clocks.get("End time")) is None:
        return start, None if length is None else start + length
    end = datetime.combine(last or day, end_clock)
    if end < start and last:
        raise refuse("End time", "before its start")
    return start, end + _DAY if end < start else end


class CalendarTarget:
    thing = "event"

    def __init__(
        self, path: Path, content: bytes, into: Into, fields: Sequence[str], telling: Sequence[str]
    ) -> None:
        if unknown := [name for name in fields if name not in EVENT_FIELDS]:
            raise BadInput(
                f'An event has no "{unknown[0]}". In the program, fill only: {", ".join(EVENT_FIELDS)}.'
            )
        events = open_calendar(content, path)
        self._content, self._into = content, into
        self._zone = zone_named(into.time_zone) if into.time_zone else None
        if into.time_zone and self._zone is None:
            raise BadInput(
                f'"{into.time_zone}" is not a time zone. In the program, name one like Europe/London.'
            )
        try:
            content.decode()
        except UnicodeDecodeError:
            raise BadInput(f"{path.name} is not UTF-8, as a calendar must be. Export it again.") from None
        self._texts = [name for name in ("Title", "Location", "Description") if name in telling]
        sheet = events.rows(Span(last=events.latest() + 366 * _DAY, time_zone=into.time_zone))
        self.present = Counter(self._key(sheet.row(index)) for index in range(len(sheet.rows)))

    def _key(self, values: Mapping[str, str]) -> tuple[str, ...]:
        return values["Start"], *(fold(values.get(name, "")) for name in self._texts)

    def check(self, values: Mapping[str, str]) -> None:
        _times(values)
        if values.get("Status", "CONFIRMED").upper() not in ("CONFIRMED", "TENTATIVE"):
            raise Failed(f'A new event is CONFIRMED or TENTATIVE, not "{values["Status"]}". Correct the row.')

    def key(self, values: Mapping[str, str]) -> tuple[str, ...]:
        start = str(_times(values)[0])
        return self._key({**values, "Start": start[:16] if start.endswith(":00") else start})

    def _moment(self, name: str, moment: date) -> str:
        if not isinstance(moment, datetime):
            return f"{name};VALUE=DATE:{moment:%Y%m%d}"
        if self._into.utc:
            return f"{name}:{moment.replace(tzinfo=self._zone).astimezone(UTC):%Y%m%dT%H%M%SZ}"
        zone = self._into.time_zone or ""
        zone = f'"{zone}"' if re.search(r"[:;,]", zone) else zone
        return f"{name}{f';TZID={zone}' if zone else ''}:{moment:%Y%m%dT%H%M%S}"

    def with_added(self, rows: Sequence[Mapping[str, str]]) -> bytes:
        from icalendar import vText
        from icalendar.parser import Contentline

        def escaped(text: str) -> str:
            return vText(re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", " ", text)).to_ical().decode()

        lines, stamp = [], f"DTSTAMP:{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
        for values in rows:
            start, end = _times(values)
            lines += ["BEGIN:VEVENT", f"UID:{uuid.uuid4()}", stamp, self._moment("DTSTART", start)]
            lines += [self._moment("DTEND", end)] if end else []
            lines += [f"{key}:{escaped(values[name])}" for name, key in _PROPERTIES.items() if name in values]
            if "Categories" in values:
                lines.append(f"CATEGORIES:{','.join(map(escaped, values['Categories'].split(', ')))}")
            lines += [f"URL:{''.join(values['URL'].split())}"] if "URL" in values else []
            lines.append("END:VEVENT")
        folded: list[bytes] = [Contentline(line).to_ical() for line in lines]  # type: ignore[no-untyped-call]
        added = b"\r\n".join([*folded, b""])
        if b"\r\n" not in self._content:
            added = added.replace(b"\r\n", b"\n")
        end_at = self._content.upper().rindex(b"END:VCALENDAR")
        return self._content[:end_at] + added + self._content[end_at:]
