"""One record copied into a sheet by hand, and the rest by the program."""

import re
import shutil
import subprocess
import zipfile
from datetime import date, datetime, time

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.table import Table

import showonce
from showonce.documents.targets.sheets import SheetTarget
from showonce.errors import Unanswered
from tests.states.making import Event, read_sheet, write_calendar, write_sheet
from tests.support.jobs import command, statuses

GAMES = [
    Event("Lions v Tigers", datetime(2026, 3, 14, 14, 30), 90, "North Field"),
    Event("=AGM", datetime(2026, 4, 2, 19, 0), 120, "Clubhouse <upstairs> & bar"),
    Event("Swimming gala", datetime(2026, 4, 18, 9, 15), 45, "Pool"),
    Event("Open day", date(2026, 6, 6), 1440),
]
HEADER = ["Name", "Date", "Time", "Place"]


def row_of(event):
    midnight = datetime.combine(event.day, time())
    return event.title, midnight, event.start.time() if event.timed else None, event.location or None


@pytest.fixture
def games(tmp_path):
    return write_calendar(tmp_path / "games.ics", GAMES)


async def learned(source, rows, *examples, name="sheet.xlsx", **options):
    """The program, and the sheet with `rows` and then the examples."""
    before = write_sheet(source.with_name(f"before-{name}"), rows)
    after = write_sheet(source.with_name(name), [*rows, *examples])
    return await showonce.learn_from(source, before=before, after=after, **options), after


async def test_sports_events_go_into_a_sheet_from_one_example(games, tmp_path, monkeypatch):
    monkeypatch.setenv("SHOWONCE_BROWSER", "there-is-no-such-browser")
    before, program = write_sheet(tmp_path / "before.xlsx", [HEADER]), tmp_path / "games.yaml"
    sheet = write_sheet(tmp_path / "games.xlsx", [HEADER, row_of(GAMES[0])])
    shown, run = sheet.read_bytes(), ("run", program, "--rows", games, "--into", sheet)

    taught = await command("learn", "--example", games, "--before", before, "--after", sheet, "-o", program)
    assert taught.status == 0, taught.output
    assert "Fill Name with Title" in taught.output
    assert "Lions" not in program.read_text()

    dry = await command(*run, "--dry-run")
    assert "Would add: Name: Swimming gala; Date: 2026-04-18; Time: 09:15; Place: Pool" in dry.output
    assert (dry.status, sheet.read_bytes()) == (0, shown)

    assert (await command(*run)).status == 0
    assert read_sheet(sheet)[1:] == list(map(row_of, GAMES))
    assert openpyxl.load_workbook(sheet).active["A3"].data_type == "s"
    written = sheet.read_bytes()
    assert "4 done earlier" in (await command(*run)).output
    assert sheet.read_bytes() == written

    assert (await command("undo", program)).status == 0
    assert sheet.read_bytes() == shown
    assert (await showonce.run(program, games, into=sheet)).counts == {"done": 3, "earlier": 1}


def office(folder, *files):
    """Have LibreOffice open each file and save it as xlsx in `folder`."""
    profile = f"-env:UserInstallation={(folder.parent / 'profile').as_uri()}"
    options = ["--headless", "--convert-to", "xlsx", "--outdir", folder]
    subprocess.run(["soffice", profile, *options, *files], check=True, capture_output=True, timeout=200)
    return [folder / file.name for file in files]


def timesheet(path, events):
    book = openpyxl.Workbook()
    sheet, totals = book.active, book.create_sheet("Totals")
    sheet.title = "Hours 2026"
    for row in (["Club timesheet"], [], ["Event", "Day", "Hours", "Cost", "", "Rate", 20]):
        sheet.append(row)
    for line, event in enumerate(events, 4):
        sheet.append([event.title, event.day, event.minutes / 60, f"=C{line}*$G$3"])
        sheet[f"A{line}"].font, sheet[f"B{line}"].number_format = (
            Font(bold=True, color="FF0000"),
            "d mmm yyyy",
        )
        sheet[f"D{line}"].fill, sheet[f"D{line}"].number_format = PatternFill("solid", "FFFF00"), "£0.00"
    totals.append(["=SUM('Hours 2026'!C4:C100)", "=A1*2", "=SUM('Hours 2026'!D:D)", "=1+1"])
    chart = BarChart()
    chart.title = "Hours by event"
    chart.add_data(Reference(sheet, min_col=3, min_row=3, max_row=20), titles_from_data=True)
    sheet.add_chart(chart, "I5")
    book.save(path)
    return path


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.slow
async def test_a_libreoffice_workbook_keeps_its_formulas_styles_chart_and_second_sheet(games, tmp_path):
    made = timesheet(tmp_path / "before.xlsx", []), timesheet(tmp_path / "after.xlsx", GAMES[:1])
    before, after = office(tmp_path / "saved", *made)
    program, was = await showonce.learn_from(games, before=before, after=after), parts(after)

    for target in (after, before):
        assert (await showonce.run(program, games, into=target)).ok

    now = parts(after)
    assert list(now) == list(was)
    changed = {name for name in was if now[name] != was[name]}
    assert changed == {"xl/workbook.xml", "xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml"}
    for opened in office(tmp_path / "opened", after, before):
        sheet, totals = openpyxl.load_workbook(opened, data_only=True).worksheets
        assert [row[:4] for row in sheet.iter_rows(min_row=4, values_only=True)] == [
            (event.title, datetime.combine(event.day, time()), event.minutes / 60, event.minutes / 3)
            for event in GAMES
        ]
        assert [cell.value for cell in totals[1]] == [28.25, 56.5, 565, 2]
        assert openpyxl.load_workbook(opened).active["D7"].value == "=C7*$G$3"
        assert (sheet["A7"].font.b, sheet["A7"].font.color.rgb) == (True, "FFFF0000")
        assert sheet["D7"].fill.fgColor.rgb == "FFFFFF00"
        assert re.sub(r"\\", "", sheet["B7"].number_format) == "d mmm yyyy"
        [chart] = (part for name, part in parts(opened).items() if name.startswith("xl/charts/chart"))
        assert b"Hours by event" in chart


async def test_parts_that_no_library_knows_keep_their_bytes_and_a_table_grows(games):
    program, sheet = await learned(games, [HEADER], row_of(GAMES[0]))
    book = openpyxl.load_workbook(sheet)
    book.active.add_table(Table(displayName="Games", ref="A1:D2"))
    book.active["F4"] = "A note beside the table"
    book.save(sheet)
    with zipfile.ZipFile(sheet, "a") as archive:
        archive.writestr("xl/vbaProject.bin", b"\0macros")

    assert (await showonce.run(program, games, into=sheet)).ok

    assert parts(sheet)["xl/vbaProject.bin"] == b"\0macros"
    assert openpyxl.load_workbook(sheet).active.tables["Games"].ref == "A1:D5"
    assert read_sheet(sheet)[3] == (*row_of(GAMES[2]), None, "A note beside the table")


def edited(change):
    def edit(path):
        book = openpyxl.load_workbook(path)
        change(book.active)
        book.save(path)

    return edit


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (edited(lambda sheet: sheet.append(["Total", "=COUNT(B2:B2)"])), 'A3 ("Total") stands where'),
        (edited(lambda sheet: sheet.merge_cells("A4:C4")), "A4:C4 are merged"),
        (edited(lambda sheet: sheet.protection.enable()), "is protected"),
        (edited(lambda sheet: sheet.delete_cols(4)), 'no column "Place"'),
        (lambda path: path.with_name(f".~lock.{path.name}#").touch(), "open in another program"),
        (lambda path: path.with_name(f"~${path.name}").touch(), "open in another program"),
        (lambda path: path.chmod(0o444), "read-only"),
        (lambda path: path.write_bytes(path.read_bytes()[:-300]), "damaged"),
    ],
)
async def test_a_workbook_that_cannot_take_the_rows_is_left_as_it_is(games, spoil, cause):
    program, sheet = await learned(games, [HEADER], row_of(GAMES[0]))
    spoil(sheet)
    content = sheet.read_bytes()

    with pytest.raises(showonce.BadInput, match=re.escape(cause)):
        await showonce.run(program, games, into=sheet)

    assert sheet.read_bytes() == content


async def test_a_workbook_that_is_saved_during_the_run_keeps_what_was_saved(games, monkeypatch):
    program, sheet = await learned(games, [HEADER], row_of(GAMES[0]))
    with_added = SheetTarget.with_added

    def user_saves(target, rows):
        write_sheet(sheet, [HEADER, row_of(GAMES[0]), ["Typed meanwhile"]])
        return with_added(target, rows)

    with monkeypatch.context() as patch:
        patch.setattr(SheetTarget, "with_added", user_saves)
        with pytest.raises(showonce.BadInput, match="changed while"):
            await showonce.run(program, games, into=sheet)

    assert (await showonce.run(program, games, into=sheet)).ok
    assert [row[0] for row in read_sheet(sheet)[2:]] == ["Typed meanwhile", *(e.title for e in GAMES[1:])]


async def test_undo_leaves_a_workbook_that_was_edited_since_and_says_where_the_old_one_is(games):
    program, sheet = await learned(games, [HEADER], row_of(GAMES[0]))
    shown = sheet.read_bytes()
    await showonce.run(program, games, into=sheet)
    edited(lambda rows: rows.append(["Mine"]))(sheet)

    with pytest.raises(showonce.BadInput, match="has changed") as refusal:
        await showonce.undo(program)

    assert read_sheet(sheet)[-1][0] == "Mine"
    with open(str(refusal.value).rpartition(" is ")[2].rstrip("."), "rb") as kept:  # noqa: PTH123
        assert kept.read() == shown


async def test_each_target_gets_what_it_lacks_and_an_event_is_known_by_its_id(games, tmp_path):
    program, sheet = await learned(games, [HEADER], row_of(GAMES[0]))
    copy, empty = shutil.copy(sheet, tmp_path / "copy.xlsx"), tmp_path / "before-sheet.xlsx"
    for target in (sheet, copy, empty):
        await showonce.run(program, games, into=target)
        assert read_sheet(target)[1:] == list(map(row_of, GAMES))

    moved, twin = Event("Swimming gala", datetime(2026, 4, 19, 9, 15)), GAMES[0]
    write_calendar(games, [*GAMES[:2], moved, GAMES[3], twin])
    result = await showonce.run(program, games, into=sheet)

    assert result.changes[0].endswith("not added again: row 4.")
    assert read_sheet(sheet)[1:] == list(map(row_of, [*GAMES, twin]))


async def test_a_csv_file_keeps_its_bytes_and_its_habits(games, tmp_path):
    before, sheet = tmp_path / "before.csv", tmp_path / "games.csv"
    before.write_bytes("Nr;Café;Tag\n6;Früher;24.12.2025".encode("cp1252"))
    sheet.write_bytes(shown := before.read_bytes() + b"\n7;Lions v Tigers;14.03.2026")
    program = await showonce.learn_from(games, before=before, after=sheet)

    await showonce.run(program, games, into=sheet)

    assert (
        sheet.read_bytes()
        == shown + b"\n8;'=AGM;02.04.2026\n9;Swimming gala;18.04.2026\n10;Open day;06.06.2026\n"
    )


PEOPLE = [
    ["Name", "Billing", "Shipping", "Born"],
    ["Ann Lee", "York", "York", "1990-05-05"],
    ["Bo Chen", "Hull", "Bath", "1985-11-23"],
]


class Answers(showonce.Observer):
    def ask(self, question):
        return next(key for key, words in question.choices.items() if "Bath" in words)


@pytest.mark.parametrize(
    "settled", [{"observer": Answers()}, {"heed": ["shipping"]}, {"ignore": ["Billing"]}]
)
async def test_two_explanations_that_fit_are_asked_about_or_settled_by_advice(tmp_path, settled):
    source = write_sheet(tmp_path / "people.csv", PEOPLE)
    with pytest.raises(Unanswered, match='Town could be Billing: "Hull" or Shipping: "Bath"'):
        await learned(source, [["Who", "Town"]], ["Ann Lee", "York"])

    program, sheet = await learned(source, [["Who", "Town"]], ["Ann Lee", "York"], **settled)
    await showonce.run(program, source, into=sheet)

    assert read_sheet(sheet)[2] == ("Bo Chen", "Bath")


@pytest.mark.parametrize(
    ("ignore", "row"),
    [
        ([], ("BO CHEN", "11/23/1985")),
        (["case"], ("Bo Chen", "11/23/1985")),
        (["format"], ("BO CHEN", "1985-11-23")),
    ],
)
async def test_earlier_rows_settle_the_date_order_and_advice_waives_case_or_format(tmp_path, ignore, row):
    source, rows = write_sheet(tmp_path / "people.csv", PEOPLE), [["Who", "Day"], ["CY ODA", "12/31/1970"]]
    program, sheet = await learned(source, rows, ["ANN LEE", "05/05/1990"], name="sheet.csv", ignore=ignore)

    await showonce.run(program, source, into=sheet)

    assert read_sheet(sheet)[3] == row


@pytest.mark.parametrize(
    ("example", "cause"),
    [
        (["Lions v Tigers", date(2026, 3, 15), time(14, 30), "North Field"], '"2026-03-15" in Date'),
        (["Lions v Tigers", date(2026, 3, 14), time(15, 30), "North Field"], "--time-zone"),
        (["Lions v Tigres", date(2026, 3, 14), time(14, 30), "North Field"], 'Its Title is "Lions v Tigers"'),
        (["Knitting", None, None, "Attic"], "No record of games.ics is like"),
        ([], "has no new row"),
    ],
)
async def test_an_example_that_the_source_does_not_explain_is_refused(games, example, cause):
    with pytest.raises(showonce.BadInput, match=re.escape(cause)):
        await learned(games, [HEADER], example)


async def test_a_row_that_does_not_divide_like_the_example_is_parked_and_the_rest_are_added(tmp_path):
    titles = ["Acme - Survey", "Lunch", "Zeta Corp - Repair", "Nadir - Audit"]
    source = write_calendar(
        tmp_path / "jobs.ics", [Event(t, date(2026, 5, n), 1440) for n, t in enumerate(titles, 1)]
    )
    program, sheet = await learned(source, [["Client", "Work"]], ["Acme", "Survey"])

    result = await showonce.run(program, source, into=sheet)

    assert statuses(result) == ["done", "parked", "done", "done"]
    assert read_sheet(sheet)[2:] == [("Zeta Corp", "Repair"), ("Nadir", "Audit")]
    assert len(showonce.unsettled(program)) == 1


def rewritten(path, change):
    old = parts(path)
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in old.items():
            archive.writestr(name, change(name, part.decode()))


def with_prefixes(name, xml):
    """As the Open XML SDK writes it."""
    if name not in ("xl/workbook.xml", "xl/styles.xml", "xl/worksheets/sheet1.xml"):
        return xml
    return re.sub(r"<(/?)(?=\w+[ />])", r"<\1x:", xml).replace('xmlns="', 'xmlns:x="', 1)


def filled_down(name, xml):
    """As Excel stores a formula that was dragged over several rows."""
    xml = xml.replace("<f>C2*2</f>", '<f t="shared" ref="D2:D4" si="0">C2*2</f>')
    return re.sub(r"<f>C[34]\*2</f>", '<f t="shared" si="0"/>', xml)


@pytest.mark.parametrize("change", [with_prefixes, filled_down])
async def test_a_prepared_sheet_from_another_writer_is_filled_where_its_rows_are(games, tmp_path, change):
    header, prepared = ["Name", "Date", "Hours", "Fee"], [[None, None, None, f"=C{n}*2"] for n in (2, 3, 4)]
    rows = [
        (e.title, datetime.combine(e.day, time()), e.minutes / 60, f"=C{n}*2") for n, e in enumerate(GAMES, 2)
    ]
    before = write_sheet(tmp_path / "before.xlsx", [header, *prepared])
    after = write_sheet(tmp_path / "after.xlsx", [header, rows[0], *prepared[1:]], formats=("", "d mmmm"))
    for path in (before, after):
        rewritten(path, change)
    program = await showonce.learn_from(games, before=before, after=after)

    assert (await showonce.run(program, games, into=before)).ok

    assert read_sheet(before)[1:] == rows
    assert openpyxl.load_workbook(before).active["B5"].number_format == "d mmmm"
