"""A web calendar as the source of a sheet, and a calendar and a folder as the rows of a web form."""

from datetime import datetime

import pytest

import showonce
from tests.apps import django_admin as office
from tests.apps import fullcalendar
from tests.states.making import Event, read_sheet, write_files, write_ics, write_sheet
from tests.support.jobs import command, taught

pytestmark = pytest.mark.slow

EVENTS = [
    Event("Budget review", datetime(2026, 3, 17, 9, 30), 90),
    Event("Dentist", datetime(2026, 3, 17, 14, 0), 45),
    Event("Choir", datetime(2026, 3, 17, 19, 15), 120),
    Event("Lunch with Sam", datetime(2026, 3, 20, 12, 30)),
    Event("Board meeting", datetime(2026, 3, 26, 8, 0), 150),
]


async def test_a_fullcalendar_page_goes_into_a_sheet_from_one_example(tmp_path):
    with fullcalendar.showing(EVENTS, "listMonth") as site:
        async with showonce.teach(site.url, headless=True) as demo:
            await demo.pick(demo.page.get_by_text("Budget review"), "title", every=True)
            await demo.pick(demo.page.get_by_text("9:30am - 11:00am"), "time")
            await demo.pick(demo.page.get_by_text("March 17, 2026"), "day")
            scrape = await demo.finish()
        events = tmp_path / "events.csv"
        assert (await showonce.run(scrape, out=events)).ok
    header = ["Event", "Starts", "Minutes"]
    rows = [(event.title, event.start, event.minutes) for event in EVENTS]
    before, sheet = write_sheet(tmp_path / "before.xlsx", [header]), tmp_path / "diary.xlsx"
    write_sheet(sheet, [header, rows[0]])

    result = await showonce.run(
        await showonce.learn_from(events, before=before, after=sheet), events, into=sheet
    )

    assert result.ok
    assert read_sheet(sheet)[1:] == rows


async def test_each_event_of_a_calendar_goes_into_django_once(django_admin, tmp_path, monkeypatch):
    django_admin.reset()
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", office.PASSWORD)

    def visit(name, day, more=""):
        return (
            f"UID:{name}\nSUMMARY:{name}\nDESCRIPTION:{name.lower()}@example.org\nDTSTART:{day}T100000{more}"
        )

    async def teacher(page, row):
        await office.sign_in(page)
        await office.add_customer(
            page, {"Name": row["Title"], "Email": row["Description"], "Joined": row["Date"]}
        )

    calendar, path = tmp_path / "visits.ics", tmp_path / "p.yaml"
    write_ics(calendar, visit("Ann", "20260302"), visit("Bob", "20260415"), visit("Cyd", "20260520"))
    (await taught(django_admin.url, calendar, teacher)).save(path)
    first = await command("run", path, "--rows", calendar, "--to", "2026-04-30")
    assert (first.status, len(django_admin.customers())) == (0, 2), first.output

    # One event has gone and one has moved, which would make a sheet ask.
    write_ics(calendar, visit("Bob", "20260416"), visit("Cyd", "20260520"))
    assert (await showonce.run(path, calendar)).counts == {"earlier": 1, "done": 1}

    stored = [(one["Name"], one["Joined"]) for one in django_admin.customers()]
    assert stored == [("Ann", "2026-03-02"), ("Bob", "2026-04-15"), ("Cyd", "2026-05-20")]


async def test_each_file_of_a_folder_is_uploaded_once(django_admin, tmp_path, monkeypatch):
    django_admin.reset()
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", office.PASSWORD)
    scans = write_files(tmp_path / "scans", {"INV-7.pdf": "seven", "INV-8.pdf": "eight", "Thumbs.db": ""})

    async def teacher(page, row):
        await office.sign_in(page)
        cells = {"Number": row["Stem"], "Company": office.COMPANIES[0], "Attachment": row["Path"]}
        await office.add_invoice(page, cells)

    program = await taught(django_admin.url, scans, teacher)
    assert (await showonce.run(program, scans)).counts == {"earlier": 1, "done": 1}

    assert [django_admin.attachment(number) for number in ("INV-7", "INV-8")] == [b"seven", b"eight"]
