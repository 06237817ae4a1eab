"""Tatlin: from new rows or events, and the records that they were copied from, to `fill` steps."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz

from showonce.engine.changes import CellInputs
from showonce.errors import Ask
from showonce.learn import explanations as ex
from showonce.learn.believing import believe
from showonce.learn.explanations import Explanation
from showonce.learn.moves import Move
from showonce.learn.states.choosing import Chooser, lightest
from showonce.learn.states.fallback import Advice, Fallback
from showonce.learn.states.names import is_named, kin_of
from showonce.learn.states.records import Index
from showonce.learn.states.ways import Record, Source, Way
from showonce.program.model import Columns
from showonce.program.steps import Fill
from showonce.program.template import CASES, Filter, Slot, literal, parse, slots
from showonce.trace.states import Added, Shown
from showonce.values.dates import date_readings, format_date
from showonce.values.numbers import number_readings
from showonce.values.text import fold

# What a calendar or a folder says about each record, and a new cell equals only by chance.
_INCIDENTAL = {"All day", "Size", "Id", "Status"}
_DATE_LETTERS = {"day": "[dE]", "weekday": "E", "month": "M", "year": "y"}
_WAY_OUT = "Show a second example, or pass --heed COLUMN or --ignore COLUMN."


@dataclass
class Match:
    index: int
    record: Record
    ways: dict[str, list[Way]]
    score: float
    certain: bool = True
    """No other record explains the example as well."""


@dataclass
class Learned:
    steps: list[Fill]
    columns: Columns
    matches: list[Match]
    notes: list[str]


@dataclass
class RowLearner:
    source: Source
    advice: Advice
    ask: Ask
    own_ids: bool
    earlier: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By field, what the target held before."""

    def _ways(self, name: str, shown: Shown, record: Record) -> list[Way]:
        def may_explain(column: str) -> bool:
            incidental = self.own_ids and column in _INCIDENTAL and len(shown.text) < 8
            return fold(column) not in self.advice.ignore and (not incidental or is_named(name, column))

        ways = [way for text in shown.spellings if text for way in record.ways(text)]

        def hides_a_slip(way: Way) -> bool:
            """Most of a cell and a fixed word, where the whole cell was meant but mistyped."""
            cut = (
                slot.name
                for slot in slots(way.template)
                if {"words", "part"} & {f.kind for f in slot.filters}
            )
            return way.fixed > 0 and any(
                fuzz.ratio(fold(record.cells[one]), fold(shown.text)) >= 80 for one in cut
            )

        ways = [way for way in ways if not hides_a_slip(way)]
        if not re.search("hour|minute|time", name, re.IGNORECASE):
            # A number that equals the hour of a time does so by chance.
            ways = [way for way in ways if not re.fullmatch(r"{[^{}]*\|date:[Hhms]{1,2}}", way.template)]
        if shown.type == "duration":
            # A unit is how a length is written, and no fixed text.
            ways = [
                way._replace(fixed=0)
                for way in ways
                if re.fullmatch(r"{[^{}]*}(?: min| h| d)?", way.template)
            ]
        elif shown.type == "number":
            ways = [way for way in ways if re.fullmatch(r"-?{[^{}]*}%?", way.template)]
            ways = [way for way in ways if not re.search(r"date:(?:dd|MM|HH|hh|mm)}", way.template)]
            # A number keeps the digits that text would round away.
            exact = (way.rewritten(way.template.replace("n:hours}", "n:exact hours}")) for way in ways)
            ways += [
                way._replace(weight=way.weight - 0.1) for way in exact if "n:exact hours}" in way.template
            ]
        elif shown.type != "text":
            # A typed value is one value, though a date and a time may be two cells.
            ways = [way for way in ways if len(parse(way.template)) <= 3 and not way.fixed]
        return [way for way in ways if all(map(may_explain, way.explanation.columns))]

    def match(self, added: Added, index: Index) -> Match | None:
        table, matches = self.source.table, []
        for at in index.candidates(added):
            record = Record(table.row(at), self.source)
            ways = {name: self._ways(name, shown, record) for name, shown in added.items()}
            score = 0.0
            for name, among in ways.items():
                if from_cells := [way for way in among if way.explanation.columns]:
                    best, length = from_cells[0], sum(map(str.isalnum, added[name].text))
                    score += min(length, 8) * max(0, 1 - best.fixed / (length or 1)) / (1 + best.weight / 50)
            matches.append(Match(at, record, ways, score))
        matches.sort(key=lambda match: -match.score)
        if not matches or matches[0].score < 2.5:
            return None
        return replace(matches[0], certain=len(matches) == 1 or matches[1].score < matches[0].score)

    def _plausible(self, name: str, shown: Sequence[Shown], ways: list[Way]) -> list[Way]:
        """Without what advice, the header or the target's earlier rows speak against."""
        earlier = [text for text in self.earlier.get(name, ()) if text][-50:]
        if len(earlier) > 2 and {*earlier, *(one.text for one in shown)} == {shown[0].text}:
            ways = [way for way in ways if way.explanation.cost < ex.PART]

        def patterns(way: Way) -> list[str]:
            return [
                how.argument for slot in slots(way.template) for how in slot.filters if how.kind == "date"
            ]

        def writes_earlier(way: Way) -> bool:
            return len(parse(way.template)) > 1 or all(
                any(format_date(moment, pattern) == text for moment in readings.values())
                for pattern in patterns(way)
                for text in earlier
                if (readings := date_readings(text))
            )

        letters = _DATE_LETTERS.get(fold(name), "")
        for fits in (
            lambda way: all(fold(column) in self.advice.heed for column in way.explanation.columns or ["?"]),
            lambda way: all(re.search(letters, pattern) for pattern in patterns(way)),
            writes_earlier,
        ):
            least = min((way.fixed for way in ways), default=0)
            ways = (
                [way for way in ways if fits(way)]
                if any(fits(w) and w.fixed == least for w in ways)
                else ways
            )
        return ways

    def _advised(self, template: str, shown: Shown) -> str:
        """Without the filters that advice waives, and with those that a typed cell needs."""
        waived = {*(CASES if "case" in self.advice.ignore else ())}
        waived |= {"date", "number"} if "format" in self.advice.ignore and shown.type == "text" else set()
        parts = [
            part
            if isinstance(part, str)
            else part._replace(filters=tuple(f for f in part.filters if f.kind not in waived))
            for part in parse(template)
        ]
        if len(parts) == 1 and isinstance(slot := parts[0], Slot) and not slot.filters and not self.own_ids:
            # The filter is what has a later sheet's date order or decimal mark settled.
            cells = self.source.table.cells.get(slot.name, [])
            if shown.type == "date" and len(shown.text) == len("2024-03-05") and ":" not in "".join(cells):
                return str(Slot(slot.name, (Filter("date", "yyyy-MM-dd"),)))
            if shown.type == "number" and all(
                number_readings(c) and not re.match(r"0\d|.*%", c) for c in cells
            ):
                return str(Slot(slot.name, (Filter("number", "1234.5"),)))
        return "".join(literal(part) if isinstance(part, str) else str(part) for part in parts)

    def _may_be_chance(self, name: str, text: str, way: Way) -> bool:
        short = len(text) == 1 or (len(text) == 2 and way.explanation.cost >= ex.PART)
        vouched = any(is_named(name, c) or fold(c) in self.advice.heed for c in way.explanation.columns)
        vouched |= "|duration:" in way.template and is_named(name, "Duration")
        return short and not vouched and bool(way.explanation.columns) and way.explanation.codes is None

    def fitting(self, examples: Sequence[Added], matches: Sequence[Match], name: str) -> list[Way]:
        chooser = Chooser(self.source, CellInputs, [match.record.cells for match in matches])
        offered = (way for match in matches for way in match.ways[name])
        return chooser.fitting(offered, [added[name].spellings for added in examples])

    def only_counts(self, examples: Sequence[Added], matches: Sequence[Match], name: str) -> bool:
        """For a number that follows the one above it: whether the record has it only by chance, if at all."""
        ways = [way for way in self.fitting(examples, matches, name) if way.template.endswith("}")]
        return all(self._may_be_chance(name, examples[0][name].text, way) for way in ways)

    def learn(self, examples: Sequence[Added], matches: Sequence[Match]) -> Learned:
        table = self.source.table
        chooser = Chooser(self.source, CellInputs, [match.record.cells for match in matches], self.ask)
        fallback = Fallback(self.source, self.advice, chooser.shown)
        offers: dict[Move, list[Way]] = {}
        for name in (
            name for name in examples[0] if fold(name) not in self.advice.ignore or name in table.columns
        ):
            shown = [added[name] for added in examples]
            if not any(one.text for one in shown):
                ways = fallback.by_name(name)
            else:
                ways = self._plausible(name, shown, self.fitting(examples, matches, name))
                ways = [way for way in ways if way.fixed == min(other.fixed for other in ways)]
                ignored = fold(name) in self.advice.ignore
                ways = ways or ([] if ignored else [fallback.way(name, shown, self.earlier.get(name, ()))])
            if ways:
                names = [name, *kin_of(name, table.columns)]
                offers[Move("fill", [], values=[max((one.text for one in shown), key=len)], names=names)] = (
                    ways
                )
        believed = believe({move: [way.explanation for way in ways] for move, ways in offers.items()})
        steps: list[Fill] = []
        for move, ways in offers.items():
            name, shown = move.names[0], [added[move.names[0]] for added in examples]
            best = lightest([way for way in ways if way.explanation in believed[move]])
            if len({one.text for one in shown}) == 1 and self._may_be_chance(name, move.value, best[0]):
                # Where another field is named after that column, it is chance.
                is_claimed = any(best[0].explanation.columns[0] in other.names[1:] for other in offers)
                best = [*best * (not is_claimed), Way(Explanation(literal(move.value), ex.CONSTANT), 0)]
            best = self._second_of_a_pair(name, best, ways, steps)
            typed = next((one for one in shown if one.text), shown[0])
            best = [way.rewritten(self._advised(way.template, typed)) for way in best]
            value, *rivals = chooser.settle(name, best, way_out=_WAY_OUT)
            codes = best[0].explanation.codes
            steps.append(Fill(fill=literal(name), value=value, rivals=rivals, codes=codes and dict(codes)))
            if not slots(value):
                chooser.notes.append(f'{name} is always "{move.value}": nothing in the record explains it.')
        return Learned(steps, chooser.columns(table.columns), list(matches), chooser.notes)

    def _second_of_a_pair(self, name: str, best: list[Way], ways: list[Way], steps: list[Fill]) -> list[Way]:
        """Of two columns that both show an event's day, the second may be for its last day."""
        taken = "{Date" in best[0].template and any(step.value == best[0].template for step in steps)
        if not (self.source.of_events and taken) or any(
            is_named(name, c) for c in best[0].explanation.columns
        ):
            return best
        end = best[0].template.replace("{Date", "{End date")
        return [way for way in ways if way.template == end] or best
