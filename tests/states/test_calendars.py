"""Calendars as rows, and as targets."""

import re
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

import showonce
from tests.states.making import Event, read_calendar, read_sheet, write_calendar, write_ics, write_sheet

TRAINING = """
UID:training
SUMMARY:Training
DTSTART;TZID=Europe/London:20260317T180000
DURATION:PT90M
RRULE:FREQ=WEEKLY;COUNT=5
EXDATE;TZID=Europe/London:20260324T180000
"""
MOVED = """
UID:training
RECURRENCE-ID;TZID=Europe/London:20260407T180000
SUMMARY:Training\\, late
DTSTART;TZID=Europe/London:20260408T200000
DTEND;TZID=Europe/London:20260408T210000
"""
CALLED_OFF = """
UID:training
RECURRENCE-ID;TZID=Europe/London:20260414T180000
STATUS:CANCELLED
DTSTART;TZID=Europe/London:20260414T180000
"""
CALL = "UID:call\nSUMMARY:Call\nDTSTART:20260601T233000Z\nDTEND:20260602T000000Z"
CAMP = "UID:camp\nSUMMARY:Camp\nDTSTART;VALUE=DATE:20260710\nDTEND;VALUE=DATE:20260713"
ENDLESS = "UID:club\nSUMMARY:Club night\nDTSTART:20260105T190000\nRRULE:FREQ=MONTHLY"


def cells(path, *names, **options):
    sheet = showonce.read_rows(path, **options)
    return [tuple(sheet.row(index)[name] for name in names) for index in range(len(sheet.rows))]


def test_repeats_exceptions_zones_and_whole_days_are_read_as_a_calendar_shows_them(tmp_path):
    path = write_ics(tmp_path / "club.ics", CAMP, MOVED, TRAINING, CALLED_OFF, CALL)
    assert cells(path, "Title", "Start", "End", "Duration") == [
        ("Training", "2026-03-17 18:00", "2026-03-17 19:30", "1:30"),
        ("Training", "2026-03-31 18:00", "2026-03-31 19:30", "1:30"),
        ("Training, late", "2026-04-08 20:00", "2026-04-08 21:00", "1:00"),
        ("Call", "2026-06-02 00:30", "2026-06-02 01:00", "0:30"),
        ("Camp", "2026-07-10", "2026-07-12", "72:00"),
    ]
    assert cells(path, "Id")[2] == ("training 2026-04-07T17:00:00+00:00",)
    april = {"first_day": date(2026, 3, 31), "last_day": date(2026, 4, 8), "time_zone": "America/New_York"}
    assert cells(path, "Start", **april) == [("2026-03-31 13:00",), ("2026-04-08 15:00",)]


def test_a_windows_zone_and_events_that_share_an_id_are_read(tmp_path):
    events = [
        f'UID:1\nSUMMARY:Day {n}\nDTSTART;TZID="W. Europe Standard Time":2026070{n}T090000' for n in (1, 2)
    ]
    path = write_ics(tmp_path / "outlook.ics", *events)
    assert cells(path, "Start", time_zone="UTC") == [("2026-07-01 07:00",), ("2026-07-02 07:00",)]


def test_an_endless_series_needs_a_last_day(tmp_path):
    path = write_ics(tmp_path / "club.ics", ENDLESS)
    with pytest.raises(showonce.BadInput, match=r'"Club night" repeats without end.*--to'):
        showonce.read_rows(path)
    assert cells(path, "Date", last_day=date(2026, 2, 5)) == [("2026-01-05",), ("2026-02-05",)]


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ("SUMMARY:Gala\nDTSTART:soon", '"Gala" has no valid DTSTART'),
        ("SUMMARY:Gala", '"Gala" has no valid DTSTART'),
        ("SUMMARY:Gala\nDTSTART;TZID=Nowhere/Land:20260101T090000", '"Nowhere/Land", which is not known'),
        ("SUMMARY:Gala\nDTSTART:20260101T090000\nRRULE:FREQ=OFTEN;COUNT=2", "Gala"),
        ("SUMMARY:Gala\nDTSTART:20260101T090000\nRRULE:FREQ=SECONDLY;UNTIL=20360101T090000", "more than"),
        ("SUMMARY:Gala\nDTSTART:20260101T090000\nSTATUS:CANCELLED", "has no events"),
    ],
)
def test_a_calendar_that_cannot_be_read_says_why(tmp_path, event, cause):
    with pytest.raises(showonce.BadInput, match=re.escape(cause)):
        showonce.read_rows(write_ics(tmp_path / "bad.ics", event))


async def test_the_example_settles_in_which_zone_the_calendar_is_read(tmp_path):
    call = "UID:ny\nSUMMARY:Board call\nDTSTART;TZID=America/New_York:20260601T090000"
    source = write_ics(
        tmp_path / "work.ics",
        call,
        TRAINING.replace("COUNT=5", "COUNT=1"),
        head="X-WR-TIMEZONE:Europe/London\n",
    )
    before = write_sheet(tmp_path / "before.csv", [["What", "Time"]])
    sheet = write_sheet(tmp_path / "sheet.csv", [["What", "Time"], ["Board call", "09:00"]])

    await showonce.run(await showonce.learn_from(source, before=before, after=sheet), source, into=sheet)

    assert read_sheet(sheet)[2] == ("Training", "14:00")


@pytest.mark.parametrize("zone", [None, UTC, ZoneInfo("Europe/Berlin")])
async def test_rows_of_a_sheet_become_events_and_the_calendar_keeps_its_text(tmp_path, zone):
    long = "Rehearsal; strings, wind\nEND:VEVENT " + "é" * 80
    rows = [["Piece", "Day", "From", "Until"], ["Messiah", "21/03/2026", "7:30 pm", "9:45 pm"]]
    rows += [
        [long, "04/07/2026", "11:00 pm", "1:00 am"],
        ["Tour", "01/08/2026", "", ""],
        ["Open", "TBC", "", ""],
    ]
    source, dentist = write_sheet(tmp_path / "plan.csv", rows), Event("Dentist", datetime(2026, 1, 5, 8))
    example = Event("Messiah", datetime(2026, 3, 21, 19, 30), 135)
    before = write_calendar(tmp_path / "mine.ics", [dentist], zone=zone).rename(tmp_path / "before.ics")
    calendar = write_calendar(tmp_path / "mine.ics", [dentist, example], zone=zone)
    program, shown = await showonce.learn_from(source, before=before, after=calendar), calendar.read_bytes()

    for batch in ("auto", "again"):
        result = await showonce.run(program, source, into=calendar, batch=batch)
        assert (result.counts["failed"], 'Day is "TBC"' in result.problems[0]) == (1, True)
        assert read_calendar(calendar) == [
            *(
                dentist,
                example,
                Event(long, datetime(2026, 7, 4, 23), 120),
                Event("Tour", date(2026, 8, 1), 1440),
            )
        ]
    assert calendar.read_bytes().startswith(shown.removesuffix(b"END:VCALENDAR\r\n"))
    await showonce.undo(program)
    assert calendar.read_bytes() == shown
