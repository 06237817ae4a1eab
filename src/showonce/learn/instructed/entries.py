"""Which words of the sentence were typed, chosen or ticked."""

import re
from collections.abc import Iterator, Sequence

from showonce.learn import explanations as ex
from showonce.learn.instructed.model import Demo, Mention, Said
from showonce.meaning.sentences import Span, kind_of, occurrences, quoted_spans, spans
from showonce.meaning.synonyms import likeliest
from showonce.page.calling import parts_of
from showonce.page.groups import group_of
from showonce.values.dates import date_readings
from showonce.values.lists import split_list
from showonce.values.spoken import split_spoken
from showonce.values.text import fold

BETWEEN_ITEMS = re.compile(r"""["'”’]?\s*(?:[,;]\s*(?:and\s+)?|and\s+|&\s*)["'“‘]?""")
_WORD_LIST = re.compile(r"[\w-]+(?:, [\w-]+)+")


def _best(demo: Demo, found: Iterator[Span]) -> Span | None:
    shareable = [span for span in found if demo.may_share(span)]
    return next(filter(demo.is_free, shareable), shareable[0] if shareable else None)


def _restyled(demo: Demo, value: str) -> Iterator[Span]:
    """The dates and numbers of which the value is another spelling, or the day, month or year."""
    for span in spans(demo.sentence):
        if kind_of(span.text) != "text" and (span.quoted or span.text[-1] not in ".,"):
            ways = ex.from_one_cell(value, ex.Row({"": span.text}))
            if any(way.cost <= ex.RESTYLED or "|date:" in way.template for way in ways):
                yield span


def _list_span(demo: Demo, labels: Sequence[str]) -> Span | None:
    """The stretch that lists these labels and nothing else."""
    found = {span for label in labels for span in occurrences(demo.sentence, label) if demo.is_free(span)}
    for first in sorted(found, key=lambda span: span.text not in labels):
        run = [first]
        for span in sorted(found, key=lambda span: (span.start, -span.end)):
            if span.start >= run[-1].end and BETWEEN_ITEMS.fullmatch(demo.sentence[run[-1].end : span.start]):
                run.append(span)
        if {fold(span.text) for span in run} == set(map(fold, labels)):
            if len(run) == 1:
                return first
            start, end = first.start - first.quoted, run[-1].end + run[-1].quoted
            return Span(start, end, demo.sentence[start:end])
    return None


def _list_of_synonyms(demo: Demo, ticked: Sequence[str], labels: Sequence[str]) -> Span | None:
    for match in _WORD_LIST.finditer(demo.sentence):
        span, words = Span(*match.span(), match[0]), split_spoken(match[0])
        if len(words) == len(ticked) and demo.is_free(span):
            meant = set(likeliest(words, labels))
            if 2 * len(meant & set(ticked)) >= len(ticked):
                return span
    return None


def _as_list(move: Said, span: Span) -> None:
    move.mentions["value"] = Mention(span, "list")
    move.values, move.several = split_list(span.text), True


def join_ticks(demo: Demo) -> None:
    """Ticks in boxes that the sentence lists become one choice, for a list of any length."""
    ticks = [
        move
        for move in demo.moves
        if move.verb == "check"
        and move.element.role == "checkbox"
        and move.value == "yes"
        and not move.mentions
    ]
    boxes = (
        [node.words for node in ticks[0].snapshot.nodes if node.role == "checkbox" and node.visible]
        if ticks
        else []
    )
    if len(boxes) < 2:
        return
    named = [move for move in ticks if any(occurrences(demo.sentence, move.element.words))]
    in_group = [move for move in named if len(group_of(move.element)) > 1]
    span = _list_span(demo, [move.element.words for move in in_group]) if in_group else None
    by_meaning = None
    if len(named) < len(ticks):
        by_meaning = _list_of_synonyms(demo, [move.element.words for move in ticks], boxes)
    if (span := by_meaning or span) is None:
        return
    first, *others = ticks if by_meaning else in_group
    first.verb, first.widget, first.fits = "choose", "boxes", "by meaning" if by_meaning else "exactly"
    first.actions = [action for move in (first, *others) for action in move.actions]
    _as_list(first, span)
    demo.moves = [move for move in demo.moves if move not in others]


def _suggests(move: Said) -> bool:
    node = move.element
    stated = "aria-autocomplete" in node.attrs or any("autocomplete" in name for name in node.classes)
    return move.verb == "choose" or stated


def _by_a_part(demo: Demo, move: Said) -> None:
    """An option of which the sentence gives only a part, such as a town without its code."""
    label = fold(move.value)
    parts = sorted(parts_of(move.value), key=len, reverse=True)
    numbers = re.findall(r"\d+", label) if move.widget in ("select", "radios") else []
    quoted = [span for span in quoted_spans(demo.sentence) if demo.is_free(span)]
    start = next((span for span in quoted if label.startswith(fold(span.text))), None)
    end = next((span for span in quoted if span is not start and label.endswith(fold(span.text))), None)
    # What was typed is the value if it is whole words of the label.
    typed = [move.searched] if re.search(rf"(?<!\w){re.escape(fold(move.searched))}(?!\w)", label) else []
    texts = sorted([*parts, *typed, *numbers], key=len, reverse=True)
    span = next(filter(None, (_best(demo, occurrences(demo.sentence, text)) for text in texts)), None)
    if start and (end or span is None or "start" in demo.sentence or "begin" in demo.sentence):
        move.fits, span = "by its start", start
    elif span:
        move.fits, end = "by a part", None
    else:
        return
    move.mentions["value"] = Mention(span, "text")
    if end:
        move.mentions["end"] = Mention(end, "text")
    move.values = [f"{span.text}*{end.text}" if end else span.text]
    if move.verb == "fill":
        move.verb, move.widget, move.typed = "choose", "list", True


def _entered(demo: Demo, move: Said) -> None:
    if move.verb == "choose" and move.several:
        if span := _list_span(demo, move.values):
            _as_list(move, span)
        return
    dated = (one for one in _restyled(demo, move.value) if date_readings(one.text))
    span = (
        (next(dated, None) if not any(map(demo.is_free, _alone(demo, move.value))) else None)
        or _best(demo, occurrences(demo.sentence, move.value))
        or _best(demo, _restyled(demo, move.value))
    )
    if span:
        as_shown = move.verb == "choose" and span.text.casefold() == move.value.casefold()
        # Quotes take any text, though the shown one happened to be a number.
        kind = "text" if span.quoted and span.text == move.value else kind_of(span.text)
        move.mentions["value"] = Mention(span, "name" if as_shown else kind)
    elif _suggests(move):
        _by_a_part(demo, move)


def _alone(demo: Demo, value: str) -> Iterator[Span]:
    """Where the value stands other than as a part of a date."""
    dates = [span for span in spans(demo.sentence) if date_readings(span.text)]
    return (
        span
        for span in occurrences(demo.sentence, value)
        if not any(span.overlaps(date) and len(date.text) > len(span.text) for date in dates)
    )


def find_entries(demo: Demo) -> None:
    """The longest value first, since a short one may be a word of it."""
    entries = [move for move in demo.moves if move.verb in ("fill", "choose", "upload") and move.value]
    for move in sorted(entries, key=lambda move: -len(" ".join(move.values))):
        if not move.mentions:
            _entered(demo, move)
    join_ticks(demo)
