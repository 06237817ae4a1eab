"""Every way in which a record can explain one value: those of a browser job, on more pieces of its cells."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from itertools import permutations
from typing import NamedTuple

from showonce.engine.inputs import Inputs
from showonce.engine.stops import Stop
from showonce.learn import explanations as ex
from showonce.learn.explanations import Explanation, Row
from showonce.learn.states.cuts import Cut, cuts_of
from showonce.learn.states.restyling import Weighed, restyled
from showonce.learn.table import Table
from showonce.program.template import Filter, Slot, literal, parse
from showonce.values.date_names import is_weekday, month_named
from showonce.values.dates import date_readings, parse_time
from showonce.values.durations import parse_duration
from showonce.values.numbers import number_readings
from showonce.values.text import fold, without_punctuation

_SAMPLE = 200
# Enough that a second example still finds its way among those of the first.
_MOST_WAYS = 40
_MOST_TOKENS = 60
_TOKEN = re.compile(r"\d+|[^\W\d_]+|.", re.DOTALL)
_FILLERS = {"the", "and", "for", "with", "from", "copy", "new", "old"}


class Way(NamedTuple):
    explanation: Explanation
    weight: float
    """How far-fetched it is. Equal ones are rivals."""
    fixed: int = 0
    """How many letters and digits it leaves unexplained."""

    @property
    def template(self) -> str:
        return self.explanation.template

    def rewritten(self, template: str) -> "Way":
        return self._replace(explanation=replace(self.explanation, template=template))


@dataclass
class Source:
    table: Table
    handicaps: Mapping[str, float]
    """By column: an event's day is that of its start, unless something says otherwise."""
    today: datetime
    kind: str = "sheet"

    @property
    def of_events(self) -> bool:
        return self.kind == "calendar"


def distinct(ways: Iterable[Way]) -> list[Way]:
    """The first with each template, and each way to read its cells."""
    unique: dict[tuple[object, ...], Way] = {}
    for way in ways:
        unique.setdefault((way.template, way.explanation.order, way.explanation.mark), way)
    return list(unique.values())


def is_moment(text: str) -> bool:
    return bool(date_readings(text)) or parse_time(text) is not None


def _may_be_written(text: str) -> bool:
    """Whether it could be a date, a time, a number or a duration."""
    return len(text) <= 60 and (
        any(map(str.isdigit, text)) or is_weekday(text) or month_named(text) is not None
    )


class Record:
    """One record, cut up once for all the values that it is to explain."""

    def __init__(self, cells: Mapping[str, str], source: Source) -> None:
        self.cells, self._source = cells, source
        self._by_text: dict[str, list[tuple[str, Cut]]] = {}
        self._values: dict[tuple[str, str], list[Cut]] = {}
        for name, cell in cells.items():
            is_value = is_moment(cell) or (
                parse_duration(cell) is not None and "-" not in cell and "–" not in cell
            )
            column = source.table.cells.get(name, [])[:_SAMPLE]
            for cut in () if not cell else [Cut((), cell, 0)] if is_value else cuts_of(cell, column):
                self._by_text.setdefault(without_punctuation(fold(cut.text)), []).append((name, cut))
                if not any(how.kind == "replace" for how in cut.filters):
                    self._keep_if_value(name, cut)
        moments = [name for name, cell in cells.items() if is_moment(cell) and not source.of_events]
        inputs = Inputs(dict(cells), source.table.dates)
        for end, start in permutations(moments, 2):
            since = (Filter("since", start),)
            try:
                length = inputs.fill(Slot(end, since))
            except Stop:
                continue
            if length != "0:00":
                self._keep_if_value(end, Cut(since, length, 3))
        self._pieces = cache(self._find_pieces)

    def _keep_if_value(self, name: str, cut: Cut) -> None:
        text = cut.text
        known = (name, text) in self._values
        if known or (
            _may_be_written(text) and (is_moment(text) or number_readings(text) or parse_duration(text))
        ):
            self._values.setdefault((name, text), []).append(cut)

    def _restyled(self, name: str, cell: str, text: str, *, whole: bool) -> list[Weighed]:
        table = self._source.table
        row = Row({name: cell}, table.dates, table.decimals) if whole else Row({name: cell})
        # A piece such as "1:30" may be the time between two cells.
        ways = restyled(text, row, is_length=not whole)
        if self._source.of_events and name in ("Start", "End"):
            # The date and the time have columns of their own, which are empty where they should be.
            return [way for way in ways if re.fullmatch(r"[^:]*|.*:.*[yMdE].*[Hh].*", way[0].template)]
        if name == "Duration":
            return [way for way in ways if "|date:" not in way[0].template]
        return ways

    def _find_pieces(self, text: str) -> list[Way]:
        """The ways in which one cell gives exactly this text."""
        sources: dict[tuple[str, str], list[Cut]] = {}
        for name, cut in self._by_text.get(without_punctuation(fold(text)), ()):
            sources.setdefault((name, cut.text), []).append(cut)
        if _may_be_written(text):
            sources = self._values | sources
        ways = []
        for (name, cell), cuts in sources.items():
            written = cache(lambda whole, name=name, cell=cell: self._restyled(name, cell, text, whole=whole))
            for cut in cuts:
                for way, weight in written(not cut.filters):
                    (slot,) = parse(way.template)
                    assert isinstance(slot, Slot)
                    since = [how.argument for how in cut.filters if how.kind == "since"]
                    if since and slot.filters and slot.filters[0].kind != "duration":
                        continue
                    cost = max(way.cost, ex.PART) if cut.filters else way.cost
                    template = str(Slot(name, (*cut.filters, *slot.filters)))
                    weight *= len(text) > 1 or not text.isalpha()  # An initial is a capital as a rule.
                    weight += cut.weight + self._source.handicaps.get(name, 0)
                    ways.append(
                        Way(replace(way, template=template, cost=cost, columns=(name, *since)), weight)
                    )
        ways += [
            Way(way, 3) for way in ex.of_today(text, self._source.today) if len(parse(way.template)) == 1
        ]
        return sorted(ways, key=lambda way: way.weight)[:_MOST_WAYS]

    def _is_telling(self, text: str, way: Way, *, in_path: bool) -> bool:
        """Whether it is unlikely to stand among fixed words by chance."""
        if "|date:" in way.template:
            return (len(text) > 2 and not text.isdigit()) or len(text) >= 4
        if way.explanation.cost < ex.PART or "|duration:" in way.template:
            return len(text) > 2 or text.isdigit() or ("|" not in way.template and len(text) == 2)
        if "|letters:" in way.template:
            return False
        if len(text) < 3 - (in_path and text.isdigit()) or fold(text) in _FILLERS:
            return False
        return in_path or (way.weight < 5 and self._varies(way))

    def _varies(self, way: Way) -> bool:
        table, (name, *_) = self._source.table, way.explanation.columns or ("",)
        results = set()
        for cell in (column := table.cells.get(name, [])[:_SAMPLE]):
            try:
                results.add(Inputs({**self.cells, name: cell}).render(way.template))
            except Stop:
                results.add(cell)
        return 2 * len(results) > len(set(column))

    def _joins(self, text: str, *, strict: bool, in_path: bool) -> list[Way]:
        """From the end of the text back to its start, the best ways to write what is left."""
        bounds = [0, *(token.end() for token in _TOKEN.finditer(text))]
        if len(bounds) > _MOST_TOKENS:
            return [Way(way, 6) for way in ex.joined(text, self._source.table.with_cells(self.cells))]
        best: dict[int, list[Way]] = {len(text): [Way(Explanation("", ex.JOINED), 0)]}
        for at in range(len(bounds) - 2, -1, -1):
            start, token = bounds[at], text[bounds[at] : bounds[at + 1]]
            ways = []
            if strict or not token.isalnum():
                cost = ex.CODE if token.isalnum() else ex.JOINED
                fixed = Way(Explanation(literal(token), cost), 0, len(token) * token.isalnum())
                ways += [joined(fixed, rest) for rest in best[bounds[at + 1]]]
            for end in bounds[at + 1 :]:
                piece = text[start:end]
                if not best[end] or piece != piece.strip() or not without_punctuation(piece):
                    continue
                for way in self._pieces(piece):
                    if not strict or self._is_telling(piece, way, in_path=in_path):
                        ways += [joined(way._replace(weight=way.weight + 1), rest) for rest in best[end][:8]]
            best[start] = sorted(ways, key=lambda way: (way.fixed, way.weight))[:_MOST_WAYS]
        return [
            way for way in best[0] if len(parse(way.template)) > 1 and "{" in way.template.replace("{{", "")
        ]

    def ways(self, text: str, *, in_path: bool = False) -> list[Way]:
        """Best first, without the constant."""
        ways = [*self._pieces(text)]
        ways += self._joins(text, strict=False, in_path=in_path) if not in_path else []
        ways += self._joins(text, strict=True, in_path=in_path)
        return distinct(sorted(ways, key=lambda way: (way.fixed, way.weight)))


def joined(first: Way, rest: Way) -> Way:
    one, other = first.explanation, rest.explanation
    both = Explanation(
        one.template + other.template,
        max(one.cost, other.cost),
        (*one.columns, *other.columns),
        one.order or other.order,
        one.mark or other.mark,
    )
    # Two dates in one text are written alike.
    patterns = [set(re.findall(r"\|date:([^|}]*)", way.template)) for way in (first, rest)]
    return Way(
        both, first.weight + rest.weight - 0.05 * bool(patterns[0] & patterns[1]), first.fixed + rest.fixed
    )
