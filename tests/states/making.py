"""Calendars, workbooks and folders as users have them, made without any of showonce's own writers."""

import csv
import os
import shutil
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import icalendar
import openpyxl


@dataclass
class Event:
    title: str
    start: date
    minutes: int = 60
    """For an all-day event, a multiple of 1440."""
    location: str = ""
    description: str = ""
    category: str = ""

    @property
    def timed(self):
        return isinstance(self.start, datetime)

    @property
    def day(self):
        return self.start.date() if self.timed else self.start

    @property
    def end(self):
        return self.start + timedelta(minutes=self.minutes)

    @property
    def last_day(self):
        return self.end.date() if self.timed else self.end - timedelta(days=1)


def write_calendar(path, events, *, zone=None):
    calendar = icalendar.Calendar({"VERSION": "2.0", "PRODID": "-//tests//EN"})
    for number, event in enumerate(events):
        component = icalendar.Event({"UID": f"{path.stem}-{number}@example.org"})
        for name, moment in (("DTSTART", event.start), ("DTEND", event.end)):
            component.add(name, moment.replace(tzinfo=zone) if event.timed else moment)
        texts = {"SUMMARY": event.title, "LOCATION": event.location, "DESCRIPTION": event.description}
        for name, text in (*texts.items(), ("CATEGORIES", event.category and [event.category])):
            if text:
                component.add(name, text)
        calendar.add_component(component)
    path.write_bytes(calendar.to_ical())
    return path


def write_ics(path, *events, head=""):
    """From the lines of each event, as they stand in the file."""
    blocks = "".join(f"BEGIN:VEVENT\n{event.strip()}\nEND:VEVENT\n" for event in events)
    text = f"BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:-//tests//EN\n{head}{blocks}END:VCALENDAR\n"
    path.write_bytes(text.replace("\n", "\r\n").encode())
    return path


def read_calendar(path):
    events = []
    for one in icalendar.Calendar.from_ical(path.read_bytes()).walk("VEVENT"):
        start = one.start.replace(tzinfo=None) if isinstance(one.start, datetime) else one.start
        texts = (str(one.get(name, "")) for name in ("LOCATION", "DESCRIPTION"))
        minutes = (one.end - one.start) // timedelta(minutes=1)
        events.append(Event(str(one["SUMMARY"]), start, minutes, *texts, ", ".join(one.categories)))
    return events


def write_sheet(path, rows, *, formats=(), separator=","):
    """`formats` are the number formats of the columns, under the header."""
    if path.suffix == ".csv":
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter=separator).writerows(rows)
        return path
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(list(row))
    for row in book.active.iter_rows(min_row=2):
        for cell, code in zip(row, formats, strict=False):
            cell.number_format = code or cell.number_format
    book.save(path)
    return path


def read_sheet(path, *, separator=","):
    if path.suffix == ".csv":
        with path.open(newline="", encoding="utf-8") as file:
            return [tuple(row) for row in csv.reader(file, delimiter=separator)]
    return list(openpyxl.load_workbook(path).active.iter_rows(values_only=True))


def write_files(root, files):
    """`files` gives each path its content or its date. A path that ends in a slash is a folder."""
    root.mkdir(parents=True, exist_ok=True)
    for name, what in files.items() if isinstance(files, dict) else ((name, None) for name in files):
        path = root / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_text(what if isinstance(what, str) else f"The content of {name}")
        if isinstance(what, datetime):
            os.utime(path, (what.timestamp(),) * 2)
    return root


def read_tree(root):
    """Everything in a folder, hidden files too: a file's text, or None for a folder."""
    paths = sorted(root.rglob("*"))
    return {path.relative_to(root).as_posix(): path.read_text() if path.is_file() else None for path in paths}


def handle(root, name, *, move=None, copies=(), folders=()):
    """Do to one file what a user would in a file manager."""
    for folder in (*folders, *(os.path.dirname(path) for path in filter(None, (move, *copies)))):  # noqa: PTH120
        (root / folder).mkdir(parents=True, exist_ok=True)
    for path in copies:
        shutil.copy(root / name, root / path)
    if move:
        (root / name).rename(root / move)
