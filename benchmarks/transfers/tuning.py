"""Model-written transfers that the learner was tuned on."""

# ruff: noqa: E501 - one transfer a line
from datetime import date, timedelta
from datetime import datetime as at
from zoneinfo import ZoneInfo

from benchmarks.transfers.cases import Filing, ToCalendar, ToSheet
from tests.states.making import Event

GAMES = [
    Event("Football: Lions vs Tigers", at(2026, 3, 14, 14, 30), 90, "North Field", "Bring boots", "League"),
    Event("Ice hockey: Red Wings vs Bears", at(2026, 4, 2, 9, 0), 120, "Winter Hall, Leeds", "", "Cup"),
    Event("Tennis: Okafor vs Brandt", at(2026, 4, 18, 18, 15), 45, "Court 3", "Final", "Cup"),
    Event("Rugby: Saints vs Old Boys", at(2026, 5, 5, 11, 0), 80, "", "Away kit", "League"),
    Event("Football: Tigers vs Lions", at(2026, 11, 21, 23, 0), 105, "North Field", "", "Friendly"),
]
CLIENTS = [
    Event(
        "Acme Ltd - Site survey",
        at(2026, 1, 19, 9, 30),
        150,
        "12 Mill Lane, York",
        "Job: J-1041\nRate: 65.50",
    ),
    Event("Borealis - Repair", at(2026, 2, 3, 13, 0), 60, "4 Quay St, Hull", "Job: J-1042\nRate: 80.00"),
    Event(
        "Smith-Jones & Co - Audit",
        at(2026, 2, 27, 8, 0),
        480,
        "The Old Hall, Ripon",
        "Job: J-977\nRate: 120.00",
    ),
    Event(
        "Zeta - Follow-up call", at(2026, 12, 1, 16, 45), 15, "1 Park Row, Leeds", "Job: J-1100\nRate: 40.25"
    ),
]
LEAVE = [
    Event("Priya Nair", date(2026, 7, 20), 5 * 1440, category="Holiday"),
    Event("Tom Becker", date(2026, 8, 3), 1440, category="Sick"),
    Event("Ana Costa", date(2026, 12, 28), 7 * 1440, category="Holiday"),
    Event("Li Wei", date(2027, 2, 1), 2 * 1440, category="Training"),
]
MIXED = [*GAMES[:3], Event("Club open day", date(2026, 6, 6), 1440, "Clubhouse")]
ORDERS = [
    {"Order": "A-1001", "Customer": "ada lovelace", "Placed": "25/03/2026", "Total": "£1,204.50", "Sex": "F"},
    {"Order": "A-1002", "Customer": "alan turing", "Placed": "02/04/2026", "Total": "£89.00", "Sex": "M"},
    {"Order": "B-17", "Customer": "grace hopper", "Placed": "11/11/2026", "Total": "£12,000.05", "Sex": "F"},
    {"Order": "B-18", "Customer": "edsger dijkstra", "Placed": "01/12/2026", "Total": "£7.25", "Sex": "M"},
]
SHIFTS = [
    {"Staff": "Maya", "Day": "2026-09-14", "In": "08:30", "Out": "16:00", "Ward": "Oak"},
    {"Staff": "Jon", "Day": "2026-09-15", "In": "22:00", "Out": "06:15", "Ward": "Elm"},
    {"Staff": "Maya", "Day": "2026-09-16", "In": "12:00", "Out": "20:00", "Ward": "Ash"},
    {"Staff": "Zoë", "Day": "2026-10-01", "In": "07:00", "Out": "11:45", "Ward": "Oak"},
]
COURSES = [
    {"Course": "First aid", "Starts": at(2026, 5, 19, 9, 30), "Minutes": 90, "Room": "B12", "Tutor": "Kim"},
    {
        "Course": "Excel, part 2",
        "Starts": at(2026, 6, 2, 14, 0),
        "Minutes": 45,
        "Room": "Lab",
        "Tutor": "Raj",
    },
    {
        "Course": "Fire safety",
        "Starts": at(2026, 11, 3, 8, 15),
        "Minutes": 120,
        "Room": "Hall",
        "Tutor": "Kim",
    },
]
SCRAPED = [
    {"day": "March 17, 2026", "time": "9:30am - 11:00am", "title": "Budget review"},
    {"day": "April 2, 2026", "time": "2:00pm - 2:45pm", "title": "Dentist"},
    {"day": "May 11, 2026", "time": "11:30am - 1:00pm", "title": "Lunch with Sam"},
]
INVOICES = [
    "Acme_2026-03-14_1041.pdf",
    "Borealis_2025-11-02_77.pdf",
    "Zeta Corp_2026-01-30_9.PDF",
    "Acme_2026-04-01_1050.pdf",
]
PHOTOS = {"beach.jpg": at(2024, 7, 19, 12), "IMG 44.jpg": at(2023, 12, 2, 9), "cat.png": at(2024, 1, 5, 18)}
LETTERS = ["Request for Visit.txt", "Complaint.docx", "Offer of employment v2.pdf", "Thanks.txt"]


def _day(record, name, pattern):
    return at.strptime(record[name], pattern)


def _shift(record, name):
    return at.fromisoformat(f"{record['Day']} {record[name]}")


def _minutes(record):
    return (_shift(record, "Out") - _shift(record, "In")) % timedelta(days=1) // timedelta(minutes=1)


def _clock(record, end):
    return at.strptime(record["time"].split(" - ")[end], "%I:%M%p")


CASES = [
    ToSheet("typed cells", GAMES, {"Name": lambda e: e.title, "Date": lambda e: e.day, "Time": lambda e: e.start.time(), "Place": lambda e: e.location or None}),
    ToSheet("American text", GAMES, {"When": lambda e: f"{e.start:%-m/%-d/%Y %-I:%M %p}", "What": lambda e: e.title.upper()}, target="target.csv"),
    ToSheet("teams", GAMES, {"Sport": lambda e: e.title.split(": ")[0], "Home": lambda e: e.title.split(": ")[1].split(" vs ")[0], "Away": lambda e: e.title.split(" vs ")[1]}),
    ToSheet("minutes and a constant", GAMES, {"Event": lambda e: e.title, "Length": lambda e: e.minutes, "Season": lambda e: "Senior"}),
    ToSheet("weekday and span", GAMES, {"Day": lambda e: f"{e.start:%A}", "Date": lambda e: f"{e.start:%-d %b %Y}", "Slot": lambda e: f"{e.start:%H:%M}–{e.end:%H:%M}", "Game": lambda e: e.title}, target="target.csv", separator=";"),
    ToSheet("timesheet", CLIENTS, {"Client": lambda e: e.title.split(" - ")[0], "Work": lambda e: e.title.split(" - ")[1], "Date": lambda e: e.day, "Hours": lambda e: e.minutes / 60}, formats=("", "", "dd/mm/yyyy", "0.00"), zone=ZoneInfo("Europe/London")),
    ToSheet("labels in the notes", CLIENTS, {"Job": lambda e: e.description.split()[1], "Rate": lambda e: float(e.description.split()[-1]), "Town": lambda e: e.location.split(", ")[1]}),
    ToSheet("leave", LEAVE, {"Surname": lambda e: e.title.split()[1], "First": lambda e: e.title.split()[0], "From": lambda e: e.day, "To": lambda e: e.last_day, "Days": lambda e: e.minutes // 1440, "Kind": lambda e: e.category}),
    ToSheet("leave, shown on one day", LEAVE, {"Who": lambda e: e.title, "First day": lambda e: f"{e.day:%d.%m.%Y}", "Last day": lambda e: f"{e.last_day:%d.%m.%Y}"}, shown=(1, 0), target="target.csv"),
    ToSheet("some all day", MIXED, {"Title": lambda e: e.title, "Date": lambda e: e.day, "Start": lambda e: e.start.time() if e.timed else None, "End": lambda e: e.end.time() if e.timed else None}),
    ToSheet("empty in the example", GAMES, {"Match": lambda e: e.title, "Starts": lambda e: e.start, "Notes": lambda e: e.description or None}, shown=(1, 2)),
    ToSheet("orders", ORDERS, {"Ref": lambda r: f"Order {r['Order']}", "Name": lambda r: r["Customer"].title(), "Date": lambda r: _day(r, "Placed", "%d/%m/%Y"), "Amount": lambda r: float(r["Total"][1:].replace(",", ""))}),
    ToSheet("surname first", ORDERS, {"Name": lambda r: ", ".join(r["Customer"].upper().split()[::-1]), "Month": lambda r: f"{_day(r, 'Placed', '%d/%m/%Y'):%B %Y}"}, target="target.csv"),
    ToSheet("hours between two cells", SHIFTS, {"Name": lambda r: r["Staff"], "Date": lambda r: date.fromisoformat(r["Day"]), "Hours": lambda r: _minutes(r) / 60}),
    ToSheet("a scraped calendar", SCRAPED, {"Title": lambda r: r["title"], "Date": lambda r: _day(r, "day", "%B %d, %Y"), "From": lambda r: _clock(r, 0).time(), "To": lambda r: _clock(r, 1).time()}),
    ToCalendar("shifts", SHIFTS, lambda r: Event(f"{r['Staff']} on duty", _shift(r, "In"), _minutes(r), f"Ward {r['Ward']}"), zone=ZoneInfo("Europe/Berlin")),
    ToCalendar("courses", COURSES, lambda r: Event(r["Course"], r["Starts"], r["Minutes"], r["Room"], f"Tutor: {r['Tutor']}"), source="source.xlsx"),
    ToCalendar("all-day reminders", ORDERS, lambda r: Event(f"Chase {r['Order']}", _day(r, "Placed", "%d/%m/%Y").date(), 1440)),
    Filing("move and duplicate", LETTERS, lambda n, x, _: {"move": f"Visits/{n}{x}", "copies": [f"Visits/{n} copy{x}"]}, around=["Visits/"]),
    Filing("a folder for each client", INVOICES, lambda n, x, _: {"move": f"Clients/{n.split('_')[0]}/{n}{x}"}),
    Filing("year and month in the name", INVOICES, lambda n, x, _: {"move": f"{n.split('_')[1][:4]}/{n.split('_')[1][5:7]}/{n.split('_')[0]} {n.split('_')[2]}{x}"}),
    Filing("dated by the file", PHOTOS, lambda n, x, d: {"move": f"Inbox/{d:%Y-%m-%d} {n}{x}"}),
    Filing("by type", LETTERS, lambda n, x, _: {"move": f"{x[1:].upper()}/{n}{x}"}, inbox=""),
    Filing("tidy names and a backup", LETTERS, lambda n, x, _: {"move": f"Done/{n.lower().replace(' ', '_')}{x}", "copies": [f"Backup/{n}{x}.bak"]}),
]  # fmt: skip
