"""Every rule that chooses the shown record, likeliest first.

1. Each parameter may be a name in a field of the record (`keys`), a threshold, or the name of a field.
2. A superlative may be about any field in which the record is at one end of those that the names keep.
3. A rule is better the more of the question it explains, and then the more the question speaks of its fields.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from showonce.engine.findings import Findings
from showonce.engine.inputs import Inputs
from showonce.engine.rules import Ruling
from showonce.engine.shelf import Shelf
from showonce.engine.stops import Parked
from showonce.learn.questions.keys import keys_for
from showonce.learn.questions.wording import PLACES, Term, Wording, is_superlative, opposites
from showonce.meaning.names import Names, direction_for, implied
from showonce.page.records.catalogue import Field
from showonce.page.records.reading import text_of
from showonce.page.snapshot import Node
from showonce.program.lists import FieldPath
from showonce.program.rules import Direction, Match, Rule
from showonce.program.template import literal
from showonce.values.quantities import Column, Incomparable
from showonce.values.text import fold

# How strongly the question speaks of a field. Words right beside the superlative add NEAR.
BY_PARAMETER, BY_WORDS, IMPLIED, BY_PLACE, NEAR, PICKED = 4.0, 3.0, 3.0, 2.5, 1.5, 1.0
# A field that few records fill, such as an old price, is less likely meant than its full neighbour.
_FULL = 0.8
_KEYS_TRIED = 2
_OTHER: dict[Direction, Direction] = {"most": "least", "least": "most"}


class _Ref(NamedTuple):
    """One way to speak of a field."""

    template: str
    field: Field
    evidence: float
    term: Term | None = None
    guessed: bool = False
    """The parameter's value is not what the page calls the field."""


class _Filter(NamedTuple):
    match: Match
    refs: tuple[_Ref, ...]
    term: Term
    kept: frozenset[int]


@dataclass
class Fit:
    rule: Rule
    fields: dict[str, FieldPath]
    chosen: list[int]
    explained: int
    """How much of the question it explains. Only this counts between lists."""
    evidence: float
    roles: dict[str, tuple[str, Field | None]] = field(default_factory=dict)
    """The kind of each parameter that it uses, and the field concerned."""


@dataclass
class Scene:
    """One record of one list, as the teacher used it."""

    shelf: Shelf
    own: int
    picked: Sequence[Node]
    wording: Wording
    spent: Collection[str] = ()
    """The parameters that earlier steps have used."""
    many: bool = False
    """The teacher asked for every such record, or for a total."""
    guesses: bool = True

    @cached_property
    def _headings(self) -> Names:
        return Names([one.names for one in self.shelf.fields], headings=True)

    def field_of(self, node: Node) -> Field | None:
        """The field that the element is, or is the substance of."""
        pairs = [(one, one.node(self.shelf.records[self.own])) for one in self.shelf.fields]
        around = [(found.index, one) for one, found in pairs if found and found.holds(node)]
        inside = [(0, one) for one, found in pairs if found and node.holds(found) and text_of(found)]
        return max(around or inside[-1:], key=lambda pair: pair[0])[1] if around or inside else None

    @cached_property
    def _picked_fields(self) -> list[Field]:
        return list(filter(None, map(self.field_of, self.picked)))

    @cached_property
    def named(self) -> dict[Term, Field]:
        """The field that each parameter names, if it does."""
        found = {}
        for term in self.wording.parameters:
            other_role = self._keys[term] or term in self.wording.thresholds or is_superlative(term.text)
            hit = self._headings.find(
                term.text, paraphrase=not other_role and term.parameter not in self.spent
            )
            fields = [self.shelf.fields[at] for at in hit.indices]
            if len(fields) == 1:
                found[term] = fields[0]
        return found

    @cached_property
    def mentioned(self) -> dict[Field, Term]:
        return {self.shelf.fields[at]: term for at, term in self.wording.mentions(self._headings).items()}

    @cached_property
    def _keys(self) -> dict[Term, list[_Filter]]:
        many = self.many or bool(self.wording.superlatives)
        return {term: list(self._name_filters(term, many=many)) for term in self.wording.parameters}

    def _name_filters(self, term: Term, *, many: bool) -> Iterator[_Filter]:
        if term in self.wording.thresholds:
            return
        keys = keys_for(self.shelf, self.own, term, many=many)
        for rank, key in enumerate(keys[:_KEYS_TRIED]):
            mentioned = any(self.shelf.is_same(one, key.field) for one in self.mentioned)
            # A number turns up in several columns by chance. A name does not.
            behind = rank and (key.fit != keys[0].fit or not term.text.isdigit())
            evidence = 1.0 - 0.5 * bool(behind) + (mentioned and term.text.isdigit())
            value = term.template if term.parameter else literal(term.text)
            match = Match.model_validate({"field": literal(key.field.name), key.test: value})
            yield _Filter(match, (_Ref(match.field, key.field, evidence),), term, key.kept)

    def _fixed_filters(self) -> list[_Filter]:
        """For "in France", where France is what the shown record and some others have."""
        said = {fold(text) for text in self.shelf.records[self.own].texts} - {
            fold(text_of(n)) for n in self.picked
        }
        names = {term.text for term in self.mentioned.values()}
        terms = [one for one in self.wording.phrases() if one.text in said - names and len(one.text) > 2]
        filters = (next(self._name_filters(term, many=True), None) for term in terms)
        return [
            one
            for one in filters
            if one and len(one.kept) < sum(map(bool, self.shelf.texts(one.refs[0].field)))
        ]

    @cached_property
    def _columns(self) -> dict[Field, Column]:
        columns = {}
        for one in self.shelf.fields:
            try:
                columns[one] = self.shelf.column(one)
            except Incomparable:
                continue
        return {one: column for one, column in columns.items() if column.values[self.own] is not None}

    @property
    def comparable(self) -> list[Field]:
        return list(self._columns)

    def is_a_value(self, term: Term) -> bool:
        """Whether some record has it in a field, so that it is no name for a field."""
        return any(
            self.shelf.names(one).find(term.text, paraphrase=False).indices for one in self.shelf.fields
        )

    def _refs(self, near: Term | None) -> Iterator[_Ref]:
        """The ways to speak of each field that can be compared."""

        def nearness(term: Term) -> float:
            distance = term.at - near.at if near else 0
            return NEAR / distance if distance > 0 else NEAR / (2 - distance)

        hint = self._implied(near) if near else None
        for one, column in self._columns.items():
            filled = sum(value is not None for value in column.values) >= _FULL * len(column.values)
            evidence = PICKED * (one in self._picked_fields) + IMPLIED * (one is hint) + 0.5 * filled
            if one in self.mentioned:
                evidence += BY_WORDS + nearness(self.mentioned[one])
            yield _Ref(literal(one.name), one, evidence)
            for term in self.wording.parameters:
                unknown = term not in self.named and not self._keys[term] and term is not near
                if self.named.get(term) is one:
                    yield _Ref(term.template, one, BY_PARAMETER + nearness(term), term)
                elif self.guesses and unknown and near and term.at == near.at + 1:
                    yield _Ref(term.template, one, PICKED * (one in self._picked_fields), term, guessed=True)

    def _implied(self, term: Term) -> Field | None:
        fields = list(self._columns)
        kinds = [column.kind for column in self._columns.values()]
        for words in (f"{term.text} {self.wording.after(term)}".strip(), term.text):
            if found := implied(words, [one.names for one in fields], kinds):
                return fields[found[0]]
        return None

    def _threshold_filters(self, term: Term, test: str) -> Iterator[_Filter]:
        for ref in sorted(self._refs(term), key=lambda ref: -ref.evidence):
            match = Match.model_validate({"field": ref.template, test: term.template})
            kept = self._simulated(Rule(where=[match]), _paths([ref], self.wording))
            if self.own in kept and not ref.guessed:
                yield _Filter(match, (ref,), term, frozenset(kept))

    def _simulated(self, rule: Rule, fields: dict[str, FieldPath]) -> list[int]:
        try:
            return Ruling(self.shelf, fields, Inputs(dict(self.wording.cells)), Findings()).choose(rule)
        except Parked:
            return []

    def _orders(self, kept: Collection[int]) -> Iterator[tuple[Term | None, _Ref | None, Direction]]:
        for term in self.wording.superlatives or [None]:
            word = fold(term.text) if term else ""
            if word in PLACES and self.own == (min if PLACES[word] == "least" else max)(kept):
                yield term, None, "least" if PLACES[word] == "least" else "most"
            for ref in self._refs(term):
                column = self._columns[ref.field]
                usual = direction_for(word, ref.field.name, column.kind) if word else None
                ends = [end for end in _OTHER if self.own in column.extreme(end, kept)]
                spoken = ref.evidence >= BY_WORDS
                if usual in ends:
                    yield term, ref, usual
                elif len(ends) == 1 and word not in _OTHER and (spoken or (word and usual is None)):
                    yield term, ref, ends[0]

    def fits(self) -> list[Fit]:
        choices: list[Sequence[_Filter | None]] = [
            [*self._keys[term], None] for term in self.wording.parameters
        ]
        choices += [[one, None] for one in self._fixed_filters()[:1]]
        for term, test in self.wording.thresholds.items():
            choices.append([*list(self._threshold_filters(term, test))[:3], None])
        fits = []
        for picked in product(*choices):
            filters = list(filter(None, picked))
            kept = set(range(len(self.shelf.records))).intersection(*(one.kept for one in filters))
            if filters or self.many:
                fits.append(self._fit(filters, kept, None, None, None))
            fits += [self._fit(filters, kept, *order) for order in self._orders(kept)]
        return sorted(filter(None, fits), key=lambda fit: (-fit.explained, -fit.evidence))

    def _fit(
        self,
        filters: list[_Filter],
        kept: set[int],
        term: Term | None,
        by: _Ref | None,
        end: Direction | None,
    ) -> Fit | None:
        refs = [*(ref for one in filters for ref in one.refs), *([by] if by else ())]
        roles: dict[str, tuple[str, Field | None]] = {}
        uses = [
            (one.term, "record" if one.match.test in ("equals", "has") else "number", one.refs[0].field)
            for one in filters
        ]
        for used, kind, about in [
            *uses,
            *((ref.term, "field", ref.field) for ref in refs),
            (term, "order", None),
        ]:
            if used and used.parameter and roles.setdefault(used.parameter, (kind, about))[0] != kind:
                return None
        read = {t.parameter for t, one in self.named.items() if one in self._picked_fields}
        searched = [one for one in filters if one.term.parameter in self.spent]
        if any(roles.get(name or "", ("field",))[0] == "record" for name in read if len(kept) > 1):
            return None
        # What a search has found is not filtered again, unless it is for one record.
        if searched and (end or self.many):
            return None
        if end and not self._needs_order(filters, kept, term, by):
            return None
        rule = Rule(where=[one.match for one in filters], **_order(term, by, end))
        fields = _paths(refs, self.wording)
        chosen = self._simulated(rule, fields)
        if self.own not in chosen:
            return None
        guessed = by is not None and by.guessed
        explained = (
            2 * len({*roles, *read, *self.spent}) - guessed + (term is not None and not term.parameter)
        )
        explained += sum(one.term.parameter is None for one in filters)
        evidence = sum(ref.evidence for ref in refs) + BY_PLACE * (end is not None and by is None)
        return Fit(rule, fields, chosen, explained, evidence, roles)

    def _needs_order(
        self, filters: list[_Filter], kept: set[int], term: Term | None, by: _Ref | None
    ) -> bool:
        """Not so for "the last name of Ada", nor for a record that only happens to be at one end."""
        if term is not None and term.parameter:
            return True
        if term is None:
            return not self.many and not filters and len(kept) > 1
        own_words = (self.mentioned.get(one) for one in self._picked_fields)
        if any(words and term.text in words.text.split() for words in own_words):
            return False
        in_groups = all(
            2 * len(set(texts := self.shelf.texts(one.refs[0].field))) <= len(texts) for one in filters
        )
        return len(kept) > 1 or (in_groups and by is not None and by.evidence >= IMPLIED)


def _paths(refs: Sequence[_Ref], wording: Wording) -> dict[str, FieldPath]:
    """The fields that the program has to keep: those that no name on the page leads to."""
    kept = (ref for ref in refs if ref.term is None or ref.guessed)
    return {ref.term.text if ref.term else ref.field.name: ref.field.paths[0] for ref in kept}


def _order(term: Term | None, by: _Ref | None, end: Direction | None) -> dict[str, object]:
    if end is None:
        return {}
    if term is None or term.parameter is None:
        return {"order": end, "by": by and by.template}
    pair = opposites(term.parameter)
    codes = {word: end if word == fold(term.text) else _OTHER[end] for word in pair}
    if not pair and by is None:
        codes = {word: "least" if meant == "least" else "most" for word, meant in PLACES.items()}
    return {"order": term.template, "by": by and by.template, "codes": codes}
