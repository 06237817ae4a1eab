"""An iCalendar file as rows: one for each time that an event takes place."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import islice
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from showonce.documents.event_cells import ALWAYS, COLUMNS, instant, is_cancelled, one_of, row_of, text_of
from showonce.documents.sheet import ID, Sheet, column_key
from showonce.errors import Ask, BadInput, Question, nobody

if TYPE_CHECKING:
    from icalendar import Component

MOST_EVENTS = 100_000
LOCAL = "local"
"""As a time zone: that of this computer."""
_REPEATS = ("RRULE", "RDATE", "EXDATE", "RECURRENCE-ID")
_NEEDED = {"DTSTART", "DTEND", "DURATION", *_REPEATS}
# Calendars that hold birthdays begin long ago, but the libraries overflow near the year 1.
_EARLIEST, _LATEST = date(1800, 1, 1), date(2999, 12, 31)
_DAY = timedelta(days=1)
_SECONDS_APART = {"SECONDLY": 1, "MINUTELY": 60, "HOURLY": 3600, "DAILY": 86_400}


@dataclass(frozen=True)
class Span:
    """Which events are wanted, by the day on which they start, and on which clock."""

    first: date | None = None
    last: date | None = None
    time_zone: str | None = None


def is_calendar(text: str) -> bool:
    return text[:200].lstrip("\ufeff \t\r\n").upper().startswith("BEGIN:VCALENDAR")


def zone_named(name: str) -> tzinfo | None:
    """Also a Windows name, or one that a calendar which has been read defines."""
    from icalendar.timezone import tzp

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return tzp.timezone(name)


class Events:
    """A calendar, parsed once."""

    def __init__(self, text: str, name: str) -> None:
        from icalendar import Calendar

        self.name = name
        # A space at the end of a line counts only where the line is folded.
        text = re.sub(r"(?<![ \t])[ \t]+\n(?![ \t])", "\n", text.lstrip("\ufeff \t\r\n"))
        if not re.search(r"END:VCALENDAR\s*\Z", text[-200:], re.IGNORECASE):
            raise BadInput(f"{name} ends before its END:VCALENDAR line. Export the calendar again.")
        try:
            self._calendars: list[Calendar] = Calendar.from_ical(text, multiple=True)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise BadInput(f"{name} is not a valid calendar: {str(error)[:200]}. Export it again.") from error
        self.events = [one for calendar in self._calendars for one in calendar.walk("VEVENT")]
        for event in self.events:
            self._check(event)

    def _check(self, event: "Component") -> None:
        title = text_of(event.get("SUMMARY"))
        broken = [name for name, _ in event.errors if name in _NEEDED] + ["DTSTART"] * (
            "DTSTART" not in event
        )
        if broken:
            raise BadInput(
                f'{self.name}: the event "{title}" has no valid {broken[0]}. Correct it, and export again.'
            )
        for moment in filter(None, (one_of(event, "DTSTART"), one_of(event, "DTEND"))):
            if (zone := moment.params.get("TZID")) and getattr(moment.dt, "tzinfo", UTC) is None:
                raise BadInput(
                    f'{self.name}: the event "{title}" is in the time zone "{zone}", which is not known. '
                    "Export the calendar again, with its time zones."
                )

    def zones(self) -> list[str]:
        """The zones that the file names: the one that it declares, then the most used."""
        used = Counter(one_of(event, "DTSTART").params.get("TZID") for event in self.events)
        declared = [text_of(calendar.get("X-WR-TIMEZONE")) for calendar in self._calendars]
        names = [*declared, *(zone for zone, _ in used.most_common())]
        return [str(name) for name in dict.fromkeys(names) if name and zone_named(name)]

    def endless(self) -> str | None:
        """The title of an event that repeats for ever."""
        for event in self.events:
            rules = event.get("RRULE", [])
            for rule in rules if isinstance(rules, list) else [rules]:
                if "UNTIL" not in rule and "COUNT" not in rule and not is_cancelled(event):
                    return text_of(event.get("SUMMARY"))
        return None

    def drop(self, earlier: "Events") -> None:
        """Keep only the events that are not in an earlier state of this calendar."""

        def key(event: "Component") -> str:
            return (
                text_of(event.get("UID")) or f"{text_of(event.get('SUMMARY'))} {one_of(event, 'DTSTART').dt}"
            )

        known = set(map(key, earlier.events))
        self.events = [event for event in self.events if key(event) not in known]

    def repeats(self) -> bool:
        return any(key in event for event in self.events for key in _REPEATS)

    def clock(self) -> tuple[str | None, bool]:
        """The zone that the last event with a time names, and whether it is stored in UTC instead."""
        for start in (one_of(event, "DTSTART") for event in reversed(self.events)):
            if isinstance(start.dt, datetime):
                zone = start.params.get("TZID")
                return (str(zone), False) if zone else (None, start.dt.tzinfo is not None)
        return next(iter(self.zones()), None), False

    def latest(self) -> date:
        starts = (one_of(event, "DTSTART").dt for event in self.events)
        return max([date.today(), *(date(one.year, one.month, one.day) for one in starts)])

    def _occurrences(self, span: Span) -> Iterator[tuple["Component", str]]:
        """Each with what tells it from the rest of its series. Only series need the slow expansion."""
        import recurring_ical_events
        from icalendar import Calendar

        repeating = {text_of(one.get("UID")) for one in self.events if any(key in one for key in _REPEATS)}
        series = Calendar()
        single: dict[str, list[Component]] = {}
        series.update(
            {key: self._calendars[0][key] for key in ["X-WR-TIMEZONE"] if key in self._calendars[0]}
        )
        for event in self.events:
            uid = text_of(event.get("UID"))
            if any(key in event for key in _REPEATS) or (uid and uid in repeating):
                if not uid:
                    event["UID"] = f"{text_of(event.get('SUMMARY'))} {instant(one_of(event, 'DTSTART').dt)}"
                series.add_component(event)
            else:
                single.setdefault(uid, []).append(event)
        for uid, versions in single.items():
            newest = max(int(one.get("SEQUENCE", 0)) for one in versions)
            current = [one for one in versions if not uid or int(one.get("SEQUENCE", 0)) == newest]
            # Some exporters give every event the same id, or none.
            for event in current:
                start = instant(one_of(event, "DTSTART").dt)
                yield event, "" if uid and len(current) == 1 else f"{start} {text_of(event.get('SUMMARY'))}"
        if series.subcomponents:
            last = span.last or _LATEST
            for event in recurring_ical_events.of(series).after((span.first or _EARLIEST) - 2 * _DAY):
                start = one_of(event, "DTSTART").dt
                if date(start.year, start.month, start.day) > last + 2 * _DAY:
                    break
                yield event, instant(one_of(event, "RECURRENCE-ID").dt if "RECURRENCE-ID" in event else start)

    def rows(self, span: Span, expected: Collection[str] = ()) -> Sheet:
        """In order of time. Cancelled events are left out, and there may be none."""
        name = span.time_zone or next(iter(self.zones()), None)
        zone = zone_named(name) if name and name != LOCAL else None
        if name not in (None, LOCAL) and zone is None:
            raise BadInput(f'"{name}" is not a time zone. Name one like Europe/London.')
        try:
            is_flood = any(_repeats_too_often(event, span.last or _LATEST) for event in self.events)
            found = [] if is_flood else list(islice(self._occurrences(span), MOST_EVENTS + 1))
            if is_flood or len(found) > MOST_EVENTS:
                raise BadInput(
                    f"{self.name} has more than {MOST_EVENTS:,} events. Take fewer with --from and --to."
                )
            rows = [row_of(event, which, zone) for event, which in found if not is_cancelled(event)]
        except (ValueError, TypeError, OverflowError, AttributeError, LookupError) as error:
            raise BadInput(
                f"{self.name} has an event whose times cannot be worked out: {str(error)[:200]}. Correct it."
            ) from error
        first, last = str(span.first or date.min), str(span.last or date.max)
        by_id = {row[-1]: row for row in rows if first <= row[1] <= last}
        rows = sorted(by_id.values(), key=lambda row: row[1:3])
        wanted = {*map(column_key, [*expected, *ALWAYS, "Location", "Description"])}
        kept = [
            at
            for at, column in enumerate(COLUMNS)
            if column_key(column) in wanted or column == ID or any(row[at] for row in rows)
        ]
        rows = [tuple([row[at] for at in kept]) for row in rows]
        return Sheet([COLUMNS[at] for at in kept], rows, range(1, len(rows) + 1), kind="calendar")


def _repeats_too_often(event: "Component", last: date) -> bool:
    """Judged by the rule, as the library would list years of seconds before it gave us the first."""
    if not (rule := one_of(event, "RRULE")) or rule["FREQ"][0] not in _SECONDS_APART:
        return False
    start, until = one_of(event, "DTSTART").dt, rule.get("UNTIL", [last])[0]
    days = min(until.toordinal(), last.toordinal()) - start.toordinal() + 1
    count = (
        days * _DAY.total_seconds() / _SECONDS_APART[rule["FREQ"][0]] / max(1, rule.get("INTERVAL", [1])[0])
    )
    return bool(min(count, rule.get("COUNT", [count])[0]) > MOST_EVENTS)


def read_events(text: str, name: str, span: Span, expected: Collection[str], ask: Ask = nobody) -> Sheet:
    if span.first and span.last and span.first > span.last:
        raise BadInput(f"--from {span.first} is after --to {span.last}. Swap them.")
    events = Events(text, name)
    if span.last is None and (title := events.endless()) is not None:
        today = date.today()
        ends = {today: "today", date(today.year, 12, 31): "the year's end", today + 365 * _DAY: "in a year"}
        choices = {str(day): f"{day}, {words}" for day, words in ends.items()}
        question = f'{name}: "{title}" repeats without end. Up to which day are events wanted?'
        last = date.fromisoformat(ask(Question(question, choices, "Pass --to YYYY-MM-DD.")))
        span = Span(span.first, last, span.time_zone)
    sheet = events.rows(span, expected)
    if not sheet.rows:
        within = " between those days" if span.first or span.last else ""
        raise BadInput(f"{name} has no events{within}. Check the file{', --from and --to' * bool(within)}.")
    return sheet
