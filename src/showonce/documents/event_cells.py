"""One event of a calendar as a row."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import TYPE_CHECKING, Any

from showonce.documents.sheet import ID
from showonce.values.durations import format_duration

if TYPE_CHECKING:
    from icalendar import Component

ALWAYS = ["Title", "Date", "Start time", "End date", "End time", "Start", "End", "Duration"]
_TEXTS = {
    "Location": "LOCATION",
    "Description": "DESCRIPTION",
    "Categories": "CATEGORIES",
    "Status": "STATUS",
    "URL": "URL",
    "Organizer": "ORGANIZER",
    "Attendees": "ATTENDEE",
}
COLUMNS = [*ALWAYS, *_TEXTS, "All day", ID]
_DAY = timedelta(days=1)


def text_of(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(text_of, value))
    if hasattr(value, "cats"):
        return ", ".join(map(str, value.cats))
    text = "" if value is None else str(value).strip()
    if text[:7].lower() == "mailto:" and hasattr(value, "email"):
        return str(value.params.get("CN") or text[7:])
    return text


def one_of(event: "Component", name: str) -> Any:
    value = event.get(name)
    return value[0] if isinstance(value, list) else value


def is_cancelled(event: "Component") -> bool:
    return text_of(event.get("STATUS")).upper() == "CANCELLED"


def instant(moment: date) -> str:
    if isinstance(moment, datetime) and moment.tzinfo:
        moment = moment.astimezone(UTC)
    return moment.isoformat()


def row_of(event: "Component", which: str, zone: tzinfo | None) -> tuple[str, ...]:
    start, given, length = one_of(event, "DTSTART").dt, one_of(event, "DTEND"), one_of(event, "DURATION")
    end = given.dt if given else start + length.dt if length else start
    if isinstance(start, datetime):
        end = end if isinstance(end, datetime) else datetime.combine(end, time())
        start, end = (one.astimezone(zone) if one.tzinfo else one for one in (start, end))
        aware = start.tzinfo and end.tzinfo
        # Python subtracts two times of one zone by the wall clock, which is wrong when the clocks change.
        elapsed = (
            end.astimezone(UTC) - start if aware else end.replace(tzinfo=None) - start.replace(tzinfo=None)
        )
        clocks = [one.strftime("%H:%M:%S" if one.second else "%H:%M") for one in (start, end)]
        days = [start.date(), end.date()]
    else:
        # The file names the day after the last.
        days = [start, max(start, date(end.year, end.month, end.day) - _DAY)]
        elapsed, clocks = days[1] - start + _DAY, ["", ""]
    moments = [f"{day} {clock}".strip() for day, clock in zip(days, clocks, strict=True)]
    return (
        text_of(event.get("SUMMARY")),
        *(str(days[0]), clocks[0], str(days[1]), clocks[1], *moments),
        format_duration(max(elapsed, timedelta()), "h:mm"),
        *(text_of(event.get(key)) for key in _TEXTS.values()),
        "no" if clocks[0] else "yes",
        f"{text_of(event.get('UID'))} {which}".strip(),
    )
