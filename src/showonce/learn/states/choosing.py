"""Which ways fit every example, and what to do when several do."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from showonce.engine.inputs import Inputs
from showonce.engine.stops import Stop
from showonce.errors import Ask, Question, Unanswered, nobody
from showonce.learn.states.ways import Source, Way, distinct
from showonce.program import english
from showonce.program.model import Columns
from showonce.program.template import slots
from showonce.values.text import squash

_SAMPLE = 500
_MOST_RIVALS = 4


@dataclass
class Chooser:
    source: Source
    kind: type[Inputs]
    shown: Sequence[Mapping[str, str]]
    """The record of each example."""
    ask: Ask = nobody
    notes: list[str] = field(default_factory=list)
    """What the user should know of what was learned."""
    believed: list[Way] = field(default_factory=list)

    def gives(self, way: Way, cells: Mapping[str, str]) -> str | None:
        """None if the row would stop."""
        table, how = self.source.table, way.explanation
        dates = {**dict.fromkeys(how.columns, how.order), **table.dates} if how.order else table.dates
        marks = {**dict.fromkeys(how.columns, how.mark), **table.decimals} if how.mark else table.decimals
        inputs = self.kind(dict(cells), dates, marks, self.source.today)
        try:
            return "" if inputs.is_blank(how.template) else inputs.render(how.template)
        except Stop:
            return None

    def fitting(self, ways: Iterable[Way], wanted: Sequence[Sequence[str]]) -> list[Way]:
        """Those that give each example one of its spellings, best first."""
        return [
            way
            for way in distinct(sorted(ways, key=lambda way: (way.fixed, way.weight)))
            if all(
                (text := self.gives(way, cells)) is not None and squash(text) in map(squash, spellings)
                for cells, spellings in zip(self.shown, wanted, strict=True)
            )
        ]

    def others(self) -> list[dict[str, str]]:
        table = self.source.table
        rows = map(table.row, range(0, len(table.rows), len(table.rows) // _SAMPLE + 1))
        return [row for row in rows if row not in self.shown]

    def settle(self, what: str, ways: Sequence[Way], *, way_out: str) -> list[str]:
        """The template to use, then its rivals. If they differ on most rows, a person has to say."""
        templates = [way.template for way in ways]
        ways = [way for at, way in enumerate(ways) if way.template not in templates[:at]][: 4 * _MOST_RIVALS]
        results = [[self.gives(way, row) for way in ways] for row in self.others()] if len(ways) > 1 else []
        # What cannot be worked out for rows that its rivals manage is not what was meant.
        stops = [sum(row[at] is None for row in results) for at in range(len(ways))]
        kept = [at for at, count in enumerate(stops) if count == min(stops)]
        # Few rivals are kept, so those that give other values than any before them come first.
        outcomes = [[row[at] for row in results] for at in range(len(ways))]
        kept = sorted(kept, key=lambda at: outcomes[at] in outcomes[:at])[:_MOST_RIVALS]
        differing = [row for row in results if len({row[at] for at in kept}) > 1]
        if differing:
            choices = {
                ways[at].template: f'{english.value(ways[at].template)}: "{differing[0][at]}"' for at in kept
            }
            text = (
                f"{what} could be {' or '.join(choices.values())}, to quote one record on which they differ."
            )
            try:
                answer = self.ask(Question(text, choices, way_out))
                kept = [at for at in kept if ways[at].template == answer]
            except Unanswered:
                if 2 * len(differing) > len(results):
                    raise
                self.notes.append(f"{text} Such records are parked. {way_out}")
        self.believed += [ways[at] for at in kept]
        return [ways[at].template for at in kept]

    def columns(self, unused: Iterable[str]) -> Columns:
        """With the date orders and decimal marks that the examples have proved."""
        table, used = self.source.table, {slot.name for way in self.believed for slot in slots(way.template)}
        dates, decimals = {}, {}
        for how in (way.explanation for way in self.believed):
            for slot in slots(how.template):
                kinds = {one.kind for one in slot.filters}
                if "date" in kinds and (order := table.dates.get(slot.name) or how.order):
                    dates[slot.name] = order
                if "number" in kinds and (mark := table.decimals.get(slot.name) or how.mark):
                    decimals[slot.name] = mark
        return Columns(unused=[name for name in unused if name not in used], dates=dates, decimals=decimals)


def lightest(ways: Sequence[Way]) -> list[Way]:
    best = min((way.fixed, round(way.weight, 2)) for way in ways)
    return [way for way in ways if (way.fixed, round(way.weight, 2)) == best]
