"""Applying a rule to the records of a list. Learning tries its candidates with the same code."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from showonce.engine.findings import Findings, Unsure, parameter_in
from showonce.engine.inputs import Inputs
from showonce.engine.shelf import Shelf
from showonce.engine.stops import Parked
from showonce.meaning.names import Names, direction_for, direction_of
from showonce.page.records.catalogue import Field
from showonce.program.lists import FieldPath
from showonce.program.question import Question
from showonce.program.rules import Direction, Match, Rule, chosen_words
from showonce.program.template import slots
from showonce.values.quantities import Column, Incomparable, read_column
from showonce.values.text import fold

_LISTED = re.compile(r",? (?:and|or) |[,;] ")
_COMPARISONS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    "at_least": operator.ge,
    "at_most": operator.le,
    "above": operator.gt,
    "below": operator.lt,
}


@dataclass
class Ruling:
    """One list, and the row that is asked of it."""

    shelf: Shelf
    taught: Mapping[str, FieldPath]
    inputs: Inputs
    findings: Findings
    question: Question | None = None

    def _headings(self, template: str) -> tuple[list[Field], Names]:
        parameter = self.question and self.question.parameters.get(parameter_in(template) or "")
        return self.shelf.headings(self.taught, parameter.names() if parameter else ())

    def field(self, template: str) -> Field:
        said = self.inputs.render(template)
        if not slots(template) and said in self.taught:
            return self.shelf.field_at(self.taught[said], (said,))
        fields, names = self._headings(template)
        first, *others = self.findings.resolve(template, said, names, what="field")
        if others:
            raise Unsure(
                f'More than one field is called "{said}".', parameter=parameter_in(template), ambiguous=True
            )
        return fields[first]

    def choose(self, rule: Rule) -> list[int]:
        """The places of the records that the rule chooses. Raises `Parked` where that is not sure."""
        chosen = self._by(rule)
        for rival in rule.rivals:
            if self._by(rival) != chosen:
                own = rule.model_copy(update={"rivals": []})
                raise Unsure(
                    f"It could be {chosen_words(own)} or {chosen_words(rival)}, and here they differ. "
                    "Show this case with teach --extend, or remove the wrong rule from the program.",
                    parameter=None,
                    ambiguous=True,
                )
        return chosen[:1] if rule.several == "first" else chosen

    def _by(self, rule: Rule) -> list[int]:
        kept = self._kept(rule)
        if rule.order is None or not kept:
            return kept
        if rule.by is None:
            return kept[:1] if self.direction(rule, None) == "least" else kept[-1:]
        by = self.field(rule.by)
        best = self.column(by).extreme(self.direction(rule, by), kept)
        if not best:
            raise Parked(f"None of these records has a value for {by.name}.")
        return best

    def _kept(self, rule: Rule) -> list[int]:
        passing = [set(self._passing(match, groups=rule.several == "all")) for match in rule.where]
        return sorted(set.intersection(*passing)) if passing else list(range(len(self.shelf.records)))

    def column(self, field: Field) -> Column:
        try:
            return self.shelf.column(field)
        except Incomparable as error:
            raise Parked(f"The values of {field.name} cannot be compared: {error}") from None

    def _passing(self, match: Match, *, groups: bool) -> Sequence[int]:
        """Where a name stands for a group of records, "Ada and Bo" stands for those of both."""
        key, said = self.field(match.field), self.inputs.render(match.value)
        if match.is_by_name:
            everyone = range(len(self.shelf.records))
            names, owners = (
                self.shelf.items(key) if match.test == "has" else (self.shelf.names(key), everyone)
            )
            several = _LISTED.split(said) if groups and not names.find(said).indices else [said]
            several = several if all(names.find(one).indices for one in several) else [said]
            places = [self.findings.resolve(match.value, one, names, what=key.name) for one in several]
            if parameter := parameter_in(match.value):
                self.findings.readings[parameter] = ", ".join(names.shown(one[0]) for one in places)
            bearers = self.shelf.bearers(key) if groups and match.test == "equals" else {}
            more = [at for one in places for at in bearers.get(fold(names.shown(one[0])), ())]
            return [*(owners[at] for one in places for at in one), *more]
        *values, limit = self._beside(key, said, parameter_in(match.value))
        compare = _COMPARISONS[match.test]
        if limit is None:
            raise Unsure(f'"{said}" cannot be compared with {key.name}.', parameter=parameter_in(match.value))
        return [at for at, value in enumerate(values) if value is not None and compare(value, limit)]

    def _beside(self, key: Field, said: str, parameter: str | None) -> Sequence[Decimal | None]:
        """The field's values, and last the threshold, read as one of them."""
        own = self.column(key)
        try:
            both = read_column([*self.shelf.texts(key), said])
        except Incomparable:
            return [*own.values, None]
        if parameter:
            self.findings.readings[parameter] = said
        return both.values if both.values[:-1] == own.values else [*own.values, None]

    def direction(self, rule: Rule, by: Field | None) -> Direction:
        word = fold(self.inputs.render(rule.order or ""))
        codes = {fold(code): meant for code, meant in rule.codes.items()}
        alike = [code for code in codes if direction_of(word) and direction_of(code) == direction_of(word)]
        meant: Direction | None
        if not slots(rule.order or ""):
            meant = "most" if word == "most" else "least"
        elif codes:
            word = alike[0] if word not in codes and len(alike) == 1 else word
            meant = codes.get(word)
        else:
            meant = direction_for(word, by.name, self.column(by).kind) if by else None
        parameter = parameter_in(rule.order)
        if meant is None:
            candidates = list(rule.codes) or ["most", "least"]
            raise Unsure(
                f'"{word}" does not say which end is meant.', parameter=parameter, candidates=candidates
            )
        if parameter:
            self.findings.readings[parameter] = word
        return meant

    def is_settled(self, rule: Rule) -> bool:
        """Whether the best come first and are all there, so that no later page matters."""
        if not (rule.is_sorted and rule.by) or rule.rivals:
            return False
        try:
            by = self.field(rule.by)
            column, best = self.column(by), self._by(rule)
            most = self.direction(rule, by) == "most"
        except Parked:
            return False
        values = [value for value in column.values if value is not None]
        in_order = len(set(values)) > 2 and values == sorted(values, reverse=most)
        return in_order and bool(best) and values[-1] != column.values[best[0]]
