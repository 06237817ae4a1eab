"""Names that different applications give to the same thing, as "Title" and "Name"."""

import re
from collections.abc import Iterable

from showonce.learn.table import name_likeness
from showonce.values.text import fold, split_camel_case

_NAMED_ALIKE = 0.4
_START = "start|starts|begin|begins|from|beginn|von|début|inicio"
_END = "end|ends|finish|finishes|to|until|till|ende|bis|fin"
_KIN = [
    re.compile(group)
    for group in (
        "title|name|summary|subject|event|event name|what|activity|appointment|meeting|task|topic|session"
        "|match|game|fixture|titel|termin|betreff|titre|título",
        f"date|day|weekday|week|kw|month|year|when|datum|tag|jour|fecha|first day|check in|arrival"
        f"|(?:{_START})(?: date| on)?",
        f"time|when|at|kick off|zeit|uhrzeit|heure|hora|(?:{_START})(?: time| at)?",
        f"last day|check out|departure|return|back|(?:{_END})(?: date| on)?",
        f"(?:{_END})(?: time| at)?",
        r"(?:duration|length|dauer|durée|duración|hours?|hrs|minutes|mins?|days|nights"
        r"|stunden|minuten)(?: \w+)*",
        "location|place|where|venue|room|address|site|ground|ort|raum|lieu|lugar",
        "description|notes?|details|comments?|remarks?|memo|agenda|beschreibung|notiz",
        "category|categories|tags?|kategorie",
        "organi[sz]er|host|owner",
        "attendees|guests|participants|people|who",
        "url|link|website",
        "sex|gender",
        "id|uid",
        r"(?:file )?size(?: \w+)*|bytes",
    )
]


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(split_camel_case(name))))


def kin_of(name: str, columns: Iterable[str]) -> list[str]:
    """The columns whose names can mean the same."""
    groups = [group for group in _KIN if group.fullmatch(_words(name))]
    return [column for column in columns if any(group.fullmatch(_words(column)) for group in groups)]


def is_named(name: str, column: str) -> bool:
    return bool(kin_of(name, [column])) or name_likeness(column, name) >= _NAMED_ALIKE


def is_a_counter(name: str) -> bool:
    return name.strip() == "#" or _words(name) in (
        "no",
        "nr",
        "n",
        "number",
        "row",
        "line",
        "id",
        "s no",
        "pos",
    )
