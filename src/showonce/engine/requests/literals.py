"""Requests that give a value, which must be taken exactly: a seat, a date, or words for a text field."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from showonce.engine.requests.wants import Fit, Want
from showonce.meaning.model import similarities
from showonce.page.calendars import months_named, seen_in
from showonce.page.options import Option
from showonce.page.options.seats import PHRASES, seats_asked
from showonce.values.dates import date_readings
from showonce.values.text import QUOTED, fold, squash

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ch|il|ust|ber)|[ety])?\b\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"\b(?:(?P<weekday>mon|tue|wed|thu|fri|sat|sun)(?:[a-z]*day|s|rs)?,? (?:the )?)?"
    rf"(?P<date>(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} (?:the )?{_DAY}\b)(?P<year>,? \d{{4}})?"
    r"|(?P<numbers>\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{2,4}))",
    re.IGNORECASE,
)
_AFTER_A_COLON = re.compile(r"[^:]+(?P<all>: (?P<text>.+))")
_FILLER = re.compile(
    "an?|the|i|we|d|ll|m|my|our|me|us|it|them|for|on|in|at|of|to|be|is|are|and|please|pls|thanks|want|would"
    "|like|need|have|get|give|take|can|could|you|make|set|put|book|reserve|choose|pick|select|with|as|if"
    "|possible|seats?|sit|date|day"
)
_TURNS_IT = re.compile(
    r"\b(?:no|not|never|except|avoid|without|before|after|until|till|or|near|next|\w+n['’]t|dont)\b", re.I
)
# Between a field's label and the words around a value: below the first they are unrelated, and the second
# must separate the best field from the next.
_RELATED, _CLEAR_LEAD = 0.25, 0.08
_NAMES_A_FIELD = 0.45


def phrases_in(cell: str) -> Iterator[str]:
    """The parts of a cell inside which it must not be cut."""
    for pattern in (QUOTED, _DATE, *PHRASES):
        yield from (found[0] for found in pattern.finditer(cell))


def _content(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", fold(text)) if not _FILLER.fullmatch(word)]


def seat_fit(request: str, options: Sequence[Option]) -> Fit | None:
    seats = [option for option in options if option.seat]
    asked, rest = seats_asked(request) if seats else ([], "")
    if not asked:
        return None
    words, wants = set(_content(rest)), []
    for seat in asked:
        found = [option for option in seats if option.seat == seat]
        if len(found) > 1:
            found = [option for option in found if words & set(_content(option.group))] or found
        # A map that is still to come is known by a few of its seats.
        later = [] if found else [Option("box", f"Seat {seat[0]}{seat[1]}") for one in seats if not one.node]
        if len(found or later[:1]) != 1 or (found and found[0].disabled):
            free = [option for option in seats if option.node and not option.disabled and not option.on]
            free.sort(
                key=lambda one: (one.seat[0] != seat[0], abs(one.seat[1] - seat[1])) if one.seat else ()
            )
            trouble = "is in several sections" if len(found) > 1 else "is taken, or not on the map"
            return Fit(candidates=tuple(map(Want, free[:3])), doubt=f"Seat {seat[0]}{seat[1]} {trouble}.")
        wants.append(Want((found or later)[0]))
    known = {word for want in wants for word in _content(" ".join([want.option.group, *want.option.texts]))}
    if words - known:
        return Fit(candidates=tuple(wants[:3]), doubt="It names seats, but says more than that.")
    return Fit(tuple(wants), tuple(wants[:3]), exact=True)


def _days(found: re.Match[str], today: date) -> set[date]:
    """Without a year, the next such day."""
    text = re.sub(r"(?i)\bthe ", "", found["date"])
    if found["year"] or found["numbers"]:
        return {moment.date() for moment in date_readings(text).values()}
    readings = (date_readings(f"{text} {year}") for year in (today.year, today.year + 1))
    coming = [moment.date() for one in readings for moment in one.values() if moment.date() >= today]
    return set(coming[:1])


def _best_field(words: str, fields: Sequence[Option], at_least: float) -> tuple[list[Option], bool]:
    """The fields, likeliest first, and whether the words surely mean the first."""
    stems = {word[:5] for word in _content(words)}
    alike = similarities(words, [field.label for field in fields])
    grouped = similarities(words, [f"{field.group} {field.label}".strip() for field in fields])
    scores = [
        max(one, other) + 0.3 * bool(stems & {word[:5] for word in _content(field.label)})
        for field, one, other in zip(fields, alike, grouped, strict=True)
    ]
    ranked = sorted(zip(scores, fields, strict=True), key=lambda pair: -pair[0])
    lead = ranked[0][0] - (ranked[1][0] if len(ranked) > 1 else -1)
    return [field for _, field in ranked], ranked[0][0] >= at_least and lead >= _CLEAR_LEAD


def date_fit(request: str, options: Sequence[Option], today: date) -> Fit | None:
    fields = [option for option in options if option.kind == "date"]
    found = _DATE.search(request) if fields else None
    # A calendar that stands open says which year a date without one is in.
    open_at = [
        month for one in fields if one.node and one.node.children for month in months_named(seen_in(one.node))
    ]
    today = open_at[0] if open_at else today
    if found is None or not (days := sorted(_days(found, today))):
        return None
    rest = squash(f"{request[: found.start()]} {request[found.end() :]}")
    is_clear = len(fields) == 1
    if _content(rest):
        fields, is_clear = _best_field(rest, fields, _RELATED)
    candidates = tuple(Want(field, value=day) for field in fields for day in days)[:3]
    weekdays = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
    if len(days) > 1:
        doubt = "The date can be read with the day first or with the month first."
    elif found["weekday"] and weekdays[days[0].weekday()] != found["weekday"].lower():
        doubt = f"{days[0]} is not that day of the week."
    elif _TURNS_IT.search(rest) or re.search(r"\d", rest):
        doubt = "It names a date, but says more than that."
    else:
        doubt = "" if is_clear else "It is not clear what the date is for."
    return Fit(() if doubt else candidates[:1], candidates, doubt, exact=not doubt)


def text_fit(request: str, options: Sequence[Option]) -> Fit | None:
    """Such as `gift message: Happy birthday`, or `engrave "For Sam"`."""
    fields = [option for option in options if option.kind == "text"]
    if not fields:
        return None
    if (quoted := QUOTED.search(request)) and quoted[quoted.lastindex or 0]:
        text, rest = quoted[quoted.lastindex or 0], request.replace(quoted[0], " ")
    elif after := _AFTER_A_COLON.fullmatch(request):
        text, rest = after["text"], request.removesuffix(after["all"])
    else:
        return None
    if not _content(rest) or _TURNS_IT.search(rest):
        return None
    fields, is_clear = _best_field(squash(rest).strip(" :"), fields, _NAMES_A_FIELD)
    candidates = tuple(Want(field, value=text.strip()) for field in fields[:3])
    return Fit(candidates[:1], candidates, exact=True) if is_clear else Fit(candidates=candidates[:1])
