"""What showed that a commit had worked, or that it had not."""

import re
from collections.abc import Callable, Iterable, Sequence
from urllib.parse import urlsplit

from showonce.learn.moves import ENTERING, Move
from showonce.page import wording
from showonce.page.glance import Glance, complaints, new_lines
from showonce.page.request import address_of, endpoint
from showonce.page.snapshot import Snapshot
from showonce.program.steps import Sign
from showonce.program.template import parse
from showonce.trace.events import Event
from showonce.values.dates import date_readings
from showonce.values.truth import as_yes_no

_LONGEST_MESSAGE = 200
# Among so few new lines, a single word such as "Saved" is a message, and not a column's heading.
_FEW_LINES = 6
_WITH_A_DIGIT = re.compile(
    r"(?:[^\W_]+[-/.:_])*[^\W_]*\d[^\W_]*(?:[-/.:,_][^\W_]+)*(?:\s?[ap]\.?m\b\.?)?", re.IGNORECASE
)
_WRITTEN_DATE = re.compile(r"\d{1,2}\w{0,2} \w{3,9}\.?,? \d{4}|\w{3,9}\.? \d{1,2}\w{0,2},? \d{4}")
_WEEKDAY = re.compile(
    r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b,? (?=\*|\w+ \*)", re.IGNORECASE
)
_REFERENCE = re.compile(r"(?<=[#:] )[A-Z]{4,}\b|(?<=#)\w+")
_QUOTED_OR_CUT = r'(?<=[“"«])[^“”"«»]*(?:…|\.\.\.)(?=[”"»])'
_LONGEST_NAME_WORDS = 4
_SLOT = re.compile(r"(\{\{|\}\}|\{(?:\\.|[^\\{}])*\})")

Templater = Callable[[str], str]
"""Replaces the cells in a text by their names."""


def _wild(text: str) -> str:
    text = _WRITTEN_DATE.sub(lambda found: "*" if date_readings(found[0]) else found[0], text)
    text = _WEEKDAY.sub(
        "", _REFERENCE.sub("*", _WITH_A_DIGIT.sub(lambda found: "0" if found[0] == "0" else "*", text))
    )
    return re.sub(r"\*(?:[\s,:/.-]*\*)+", "*", text)


def with_wildcards(line: str, template_of: Templater) -> str:
    """The line as a template: cells by name, and `*` for the numbers and times that no cell explains."""
    pieces = _SLOT.split(template_of(line))
    return "".join(piece if index % 2 else _wild(piece) for index, piece in enumerate(pieces))


def without_traces_of(values: Iterable[str], template: str) -> str:
    """The template with `*` for what it still holds of these values: a first name, or a shortened title."""
    short = [value for value in values if value and len(value.split()) <= _LONGEST_NAME_WORDS]
    words = {word for value in short for word in (value, *re.findall(r"[^\W\d_]{3,}", value))}
    own = [
        word for word in words if (word[0].isupper() or word in short) and not wording.SUCCESS.fullmatch(word)
    ]
    traces = [
        rf"(?<!\w){re.escape(word)}(?!\w)"
        for word in sorted(own, key=len, reverse=True)
        if as_yes_no(word) is None
    ]
    pattern = re.compile("|".join([_QUOTED_OR_CUT, *traces]))
    return "".join(
        piece if index % 2 else pattern.sub("*", piece) for index, piece in enumerate(_SLOT.split(template))
    )


def link_glances(events: Iterable[Event]) -> None:
    """Other frames and tabs say things too, and what they said all along is no news."""
    latest: dict[int, Glance] = {}
    before: dict[int, Glance] = {}
    for event in events:
        if glance := event.glance:
            latest[glance.document] = glance
            if event.node:
                before = dict(latest)
            else:
                glance.earlier = before.get(glance.document)


def _news(move: Move) -> dict[str, Glance]:
    """Each line that appeared after the move, with the glance that saw it."""
    seen: dict[str, Glance] = {}
    for glance in move.last.glances:
        # A page that is loaded anew may repeat the message that the last row left.
        repeated = filter(wording.is_praise, glance.notices) if glance.earlier is None else ()
        seen |= dict.fromkeys(
            (*new_lines(glance.earlier or move.before, glance), *glance.touched, *repeated), glance
        )
    return seen


def was_praised(move: Move) -> bool:
    news = _news(move)
    return any(
        wording.is_praise(line) and (len(news) <= 2 or line in (*at.notices, *at.headings))
        for line, at in news.items()
    )


def _message(move: Move, template_of: Templater) -> str | None:
    news = _news(move)
    lasting = move.last.glances[-1].lines if move.last.glances else []

    def score(line: str) -> float:
        marked, heading, praise = (
            line in news[line].notices,
            line in news[line].headings,
            wording.is_praise(line),
        )
        if not (marked or praise) or wording.BUSY.search(line) or len(line) > _LONGEST_MESSAGE:
            return 0
        parts = parse(with_wildcards(line, template_of))
        ours = not all(isinstance(part, str) for part in parts)
        has_words = any(isinstance(part, str) and re.search(r"[^\W\d_]{2}", part) for part in parts)
        is_sentence = marked or heading or len(news) <= _FEW_LINES or ours or line.endswith((".", "!"))
        if not (has_words and is_sentence and (praise or ours or line in lasting)):
            return 0
        return 3 * praise + 2 * marked + ours + heading / 2

    scores = {line: score(line) for line in news}
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or not scores[best]:
        return None
    # The other sentences are often advice, or a part that changes.
    sentences = re.split(r"(?<=[a-z}”\"*][.!]) (?=[A-Z{])", with_wildcards(best, template_of).strip("× "))
    return next(filter(wording.is_praise, sentences), sentences[0])


def address_pattern(url: str, filled: Sequence[Move], template_of: Templater) -> str:
    """An id, a cell or a name made from one may be anything, and so may the query."""
    parts = urlsplit(url)

    def varies(segment: str) -> bool:
        first_word = segment.split("-")[0]
        is_slug = bool(first_word) and any(move.value.lower().split()[:1] == [first_word] for move in filled)
        return is_slug or with_wildcards(segment, template_of) != segment

    segments = address_of(parts._replace(query="", fragment="").geturl()).split("/")
    path = "/".join("*" if varies(segment) else segment for segment in segments)
    return path + ("?*" if parts.query else "#*" if parts.fragment else "")


def _form_sign(typed: Sequence[Move], after: Snapshot) -> Sign | None:
    fields = {(node.role, node.words): node for node in after.nodes if node.visible and node.name is not None}
    now = [fields.get((move.element.role, move.element.words)) for move in typed]
    if not any(now):
        return Sign(form="gone")
    kept = sum(node is not None and node.value == move.value for node, move in zip(now, typed, strict=True))
    return Sign(form="emptied") if 2 * kept <= len(typed) else None


def sign_of_success(move: Move, filled: Sequence[Move], template_of: Templater) -> str | Sign | None:
    """A message if there was one; else another address; else what became of the form."""
    if move.last.closed_window:
        return Sign(form="gone") if filled else None
    if message := _message(move, template_of):
        return message
    after = move.last.after
    if after is None or move.verb in ENTERING:
        return None
    # A page that answers a post directly has the same address whether it takes the row or not.
    answered_here = any(r.writes and r.loads_page and r.url == after.url for r in move.requests)
    in_top = move.element.document.frame is None and after.documents[0].frame is None
    if in_top and not answered_here and endpoint(after.url) != endpoint(move.snapshot.url):
        return Sign(address=address_pattern(after.url, filled, template_of))
    typed = [one for one in filled if one.verb == "fill"]
    return _form_sign(typed, after) if typed else None


def refusal(move: Move) -> str:
    """What the site said against a commit, if that is all that it said."""
    final = next((glance for glance in reversed(move.last.glances) if glance.url), None)
    led_on = any(r.location and endpoint(r.location) != endpoint(move.before.url) for r in move.requests)
    if final is None or led_on or was_praised(move):
        return ""
    said = complaints(move.before, final)
    about_a_field = any(name and line in said for name, line in final.alarms)
    announced = any(line in final.notices and line in said for _, line in final.alarms)
    return said if final.refusals or about_a_field or announced or wording.TROUBLE.search(said) else ""
