"""Model-written transfers that were written with the others, and not run until tuning had ended."""

# ruff: noqa: E501 - one transfer a line
from datetime import UTC, date, timedelta
from datetime import datetime as at
from zoneinfo import ZoneInfo

from benchmarks.transfers.cases import Filing, ToCalendar, ToSheet
from tests.states.making import Event

LESSONS = [
    Event("Piano with Emma Stone", at(2026, 9, 22, 16, 0), 45, "Studio 2", "Grade 4 scales", "Music"),
    Event("Violin with Noah Park", at(2026, 10, 1, 9, 15), 30, "Studio 1", "", "Music"),
    Event(
        "Music theory with Ida Berg", at(2026, 10, 13, 18, 30), 60, "Online", "Mock exam, paper 1", "Theory"
    ),
    Event("Piano with Omar Aziz", at(2027, 1, 7, 12, 0), 90, "Studio 2", "", "Music"),
]
TALKS = [
    Event("Scaling Postgres (Room A)", at(2026, 6, 17, 10, 0), 40, "ExCeL", "Speaker: Dana Wu", "Databases"),
    Event(
        "Rust in anger (Main hall)",
        at(2026, 6, 17, 13, 20),
        25,
        "ExCeL",
        "Speaker: Piet de Vries",
        "Languages",
    ),
    Event("Why queues fail (Room B)", at(2026, 6, 18, 9, 5), 100, "Olympia", "Speaker: Sol Ríos", "Systems"),
    Event("Closing (Main hall)", at(2026, 6, 19, 17, 0), 15, "ExCeL", "Speaker: Dana Wu", "Plenary"),
]
TRIPS = [
    Event("Lisbon, Portugal", date(2026, 4, 23), 4 * 1440, "Hotel Avenida", "PO 55120"),
    Event("Oslo, Norway", date(2026, 9, 8), 1440, "Thon Opera", "PO 55187"),
    Event("New York, United States", date(2026, 10, 30), 6 * 1440, "The Jane", "PO 56002"),
]
VISITS = [
    Event("MÜLLER / check-up", at(2026, 2, 16, 8, 20), 20, "Zimmer 1"),
    Event("O'NEILL / filling", at(2026, 3, 4, 15, 0), 50, "Zimmer 2"),
    Event("DA SILVA / root canal", at(2026, 3, 30, 11, 10), 75, "Zimmer 1"),
    Event("NG / check-up", at(2026, 10, 9, 7, 40), 20, "Zimmer 3"),
]
MEMBERS = [
    {"first_name": "Rosa", "last_name": "Diaz", "born": "7/24/1988", "phone": "555-0142", "fee": "45"},
    {"first_name": "Jean Luc", "last_name": "Picard", "born": "1/3/1975", "phone": "555-0199", "fee": "30.5"},
    {"first_name": "Amy", "last_name": "van Dam", "born": "12/9/2001", "phone": "555-0007", "fee": "1200"},
]
STOCK = [
    {
        "Artikel": "Schraube M4",
        "Nr": "00417",
        "Preis": "1.250,75",
        "Geliefert": "17.02.2026",
        "Rabatt": "15%",
    },
    {"Artikel": "Mutter", "Nr": "10020", "Preis": "3,10", "Geliefert": "03.03.2026", "Rabatt": "5%"},
    {"Artikel": "Winkel 90", "Nr": "00009", "Preis": "48,00", "Geliefert": "10.12.2026", "Rabatt": "12.5%"},
]
BOOKINGS = [
    {"Guest": "Hana Sato", "Arrive": date(2026, 8, 14), "Leave": date(2026, 8, 17), "Cabin": "Birch"},
    {"Guest": "Leo Marx", "Arrive": date(2026, 9, 1), "Leave": date(2026, 9, 2), "Cabin": "Pine"},
    {"Guest": "Ola Nord", "Arrive": date(2026, 12, 30), "Leave": date(2027, 1, 4), "Cabin": "Birch"},
]
FIXTURES = [
    {"Date": "Sat 21 Mar 2026", "KO": "3:00 PM", "Home": "Rovers", "Away": "United", "Ground": "Ewood"},
    {"Date": "Tue 7 Apr 2026", "KO": "7:45 PM", "Home": "City", "Away": "Rovers", "Ground": "Ashton Gate"},
    {"Date": "Sun 3 May 2026", "KO": "11:30 AM", "Home": "Rovers", "Away": "Albion", "Ground": "Ewood"},
]
CALLS = [
    {
        "Subject": "Kick-off",
        "Begin": "2026-02-18 10:00",
        "Finish": "2026-02-18 11:30",
        "Agenda": "Scope; budget",
    },
    {"Subject": "Go-live", "Begin": "2026-07-31 22:00", "Finish": "2026-08-01 02:00", "Agenda": ""},
    {
        "Subject": "Retro",
        "Begin": "2026-08-06 15:15",
        "Finish": "2026-08-06 16:00",
        "Agenda": "What went well",
    },
]
ESSAYS = [
    "Nguyen - Essay 1.docx",
    "De Luca - Essay 1.pdf",
    "Abara - Lab report.docx",
    "Nguyen - Essay 2.docx",
]
CAMERA = ["IMG_20250816_141203.jpg", "IMG_20260102_090001.jpg", "VID_20251224_183000.mp4"]
SCANS = {
    "scan001.pdf": at(2025, 3, 18, 10),
    "scan002.pdf": at(2025, 10, 4, 16),
    "receipt fuel.pdf": at(2026, 2, 27, 8),
}
DRAFTS = ["harbour plan.odt", "annual report 2025.odt", "menu.txt", "staff rota.xlsx"]


def _moment(text, pattern):
    return at.strptime(text, pattern)


def _call(record):
    start, end = at.fromisoformat(record["Begin"]), at.fromisoformat(record["Finish"])
    return Event(
        record["Subject"], start, (end - start) // timedelta(minutes=1), description=record["Agenda"]
    )


CASES = [
    ToSheet("lesson log", LESSONS, {"Pupil": lambda e: e.title.split(" with ")[1], "Subject": lambda e: e.title.split(" with ")[0], "Date": lambda e: e.day, "Mins": lambda e: e.minutes}, formats=("", "", "d mmm yy")),
    ToSheet("lesson diary", LESSONS, {"Entry": lambda e: f"{e.start:%a %-d %B}: {e.title}", "Where": lambda e: e.location.lower()}, target="target.csv"),
    ToSheet("elapsed time", LESSONS, {"Lesson": lambda e: e.title, "Begin": lambda e: e.start, "Took": lambda e: timedelta(minutes=e.minutes), "Paid": lambda e: "no"}, zone=ZoneInfo("America/Chicago")),
    ToSheet("brackets", TALKS, {"Talk": lambda e: e.title.split(" (")[0], "Room": lambda e: e.title.split("(")[1][:-1], "Speaker": lambda e: e.description[9:], "Track": lambda e: e.category}),
    ToSheet("twelve-hour programme", TALKS, {"Session": lambda e: e.title, "Starts": lambda e: f"{e.start:%-I:%M %p}", "Ends": lambda e: f"{e.end:%-I:%M %p}", "Runs": lambda e: f"{e.minutes} min"}, shown=(1, 2), target="target.csv"),
    ToSheet("ISO export", TALKS, {"name": lambda e: e.title, "start": lambda e: f"{e.start:%Y-%m-%dT%H:%M:%S}", "end": lambda e: f"{e.end:%Y-%m-%dT%H:%M:%S}", "source": lambda e: "calendar"}, target="target.csv", zone=UTC),
    ToSheet("travel", TRIPS, {"City": lambda e: e.title.split(", ")[0], "Country": lambda e: e.title.split(", ")[1].upper(), "Out": lambda e: e.day, "Home": lambda e: e.last_day, "Order": lambda e: int(e.description[3:])}),
    ToSheet("a range of days", TRIPS, {"Trip": lambda e: f"{e.title} ({e.location})", "Dates": lambda e: f"{e.day:%d/%m/%y} to {e.last_day:%d/%m/%y}"}),
    ToSheet("German practice", VISITS, {"Datum": lambda e: f"{e.day:%d.%m.%Y}", "Uhrzeit": lambda e: f"{e.start:%H:%M} Uhr", "Patient": lambda e: e.title.split(" / ")[0].title(), "Dauer": lambda e: e.minutes}, target="target.csv", separator=";"),
    ToSheet("date in three cells", VISITS, {"Year": lambda e: e.day.year, "Month": lambda e: e.day.month, "Day": lambda e: e.day.day, "Treatment": lambda e: e.title.split(" / ")[1]}),
    ToSheet("members", MEMBERS, {"Member": lambda r: f"{r['last_name']}, {r['first_name']}", "Birthday": lambda r: _moment(r["born"], "%m/%d/%Y"), "Tel": lambda r: r["phone"].replace("-", ""), "Fee": lambda r: float(r["fee"])}),
    ToSheet("addresses", MEMBERS, {"Greeting": lambda r: f"Dear {r['first_name']},", "Due": lambda r: f"${float(r['fee']):,.2f}", "Surname": lambda r: r["last_name"].upper()}, shown=(2, 1), target="target.csv"),
    ToSheet("German stock", STOCK, {"Item": lambda r: r["Artikel"], "Code": lambda r: r["Nr"], "Price": lambda r: float(r["Preis"].replace(".", "").replace(",", ".")), "Delivered": lambda r: _moment(r["Geliefert"], "%d.%m.%Y"), "Discount": lambda r: float(r["Rabatt"][:-1]) / 100}, formats=("", "@", "#,##0.00", "yyyy-mm-dd", "0.0%")),
    ToSheet("nights", BOOKINGS, {"Name": lambda r: r["Guest"], "Check-in": lambda r: f"{r['Arrive']:%b %-d, %Y}", "Nights": lambda r: (r["Leave"] - r["Arrive"]).days}, source="source.xlsx"),
    ToCalendar("fixtures", FIXTURES, lambda r: Event(f"{r['Home']} v {r['Away']}", _moment(f"{r['Date']} {r['KO']}", "%a %d %b %Y %I:%M %p"), 105, r["Ground"], category="Football"), zone=ZoneInfo("Europe/London")),
    ToCalendar("stays", BOOKINGS, lambda r: Event(f"{r['Cabin']}: {r['Guest']}", r["Arrive"], 1440 * ((r["Leave"] - r["Arrive"]).days + 1)), source="source.xlsx"),
    ToCalendar("calls", CALLS, _call, zone=UTC),
    ToCalendar("deliveries at nine", STOCK, lambda r: Event(f"Lieferung {r['Artikel']}", _moment(r["Geliefert"], "%d.%m.%Y") + timedelta(hours=9), 30, "Lager")),
    Filing("a folder for each pupil", ESSAYS, lambda n, x, _: {"move": f"Marked/{n.split(' - ')[0]}/{n.split(' - ')[1]}{x}"}),
    Filing("swap the parts", ESSAYS, lambda n, x, _: {"move": f"{n.split(' - ')[1]} ({n.split(' - ')[0]}){x}"}, inbox=""),
    Filing("camera roll", CAMERA, lambda n, x, _: {"copies": [f"Photos/{n[4:8]}/{_moment(n[4:12], '%Y%m%d'):%B}/{n}{x}"]}),
    Filing("scans by month", SCANS, lambda n, x, d: {"move": f"Archive/{d:%Y-%m}/{n}{x}", "copies": [f"Accountant/{n}{x}"]}, around=["Accountant/old.pdf"]),
    Filing("a project for each draft", DRAFTS, lambda n, x, _: {"move": f"Projects/{n.title()}/{n}{x}", "folders": [f"Projects/{n.title()}/Notes"]}),
    Filing("prefix and a working copy", DRAFTS, lambda n, x, _: {"move": f"Inbox/FINAL_{n.replace(' ', '-')}{x}", "copies": [f"Inbox/Copy of {n}{x}"]}),
]  # fmt: skip
