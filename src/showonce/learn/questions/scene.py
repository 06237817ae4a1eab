"""One record of one list as the teacher used it, and what the question says about its fields."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from showonce.engine.shelf import Shelf
from showonce.learn.questions.keys import Key, keys_for
from showonce.learn.questions.wording import Term, Wording, is_superlative
from showonce.meaning.names import Names, implied
from showonce.page.records.catalogue import Field
from showonce.page.records.reading import text_of
from showonce.page.snapshot import Node
from showonce.program.template import literal
from showonce.values.quantities import Column, Incomparable
from showonce.values.text import fold

# How strongly the question speaks of a field. Words right after the superlative add NEAR.
BY_PARAMETER, BY_WORDS, IMPLIED, NEAR, PICKED = 4.0, 3.0, 3.0, 1.5, 1.0
# A field that few records fill, such as an old price, is less likely meant than its full neighbour.
FILLED, _FULL_SHARE = 0.5, 0.8


class Ref(NamedTuple):
    """One way to speak of a field."""

    template: str
    field: Field
    evidence: float
    term: Term | None = None
    """The parameter that names it."""
    guessed: bool = False
    """That parameter's value is not what the page calls the field."""


@dataclass
class Scene:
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
        """The innermost field around the element, or else the last one in it."""
        record = self.shelf.records[self.own]
        # A later pick has a snapshot of its own.
        node = next((one for one in self.picked if one.id == node.id), node)
        pairs = [(one, one.node(record)) for one in self.shelf.fields]
        around = [(found.index, one) for one, found in pairs if found and found.holds(node)]
        inside = [(0, one) for one, found in pairs if found and node.holds(found) and text_of(found)]
        return max(around or inside[-1:], key=lambda pair: pair[0])[1] if around or inside else None

    @cached_property
    def picked_fields(self) -> list[Field]:
        return list(filter(None, map(self.field_of, self.picked)))

    @cached_property
    def picked_names(self) -> list[Field]:
        """The picked fields that are words, as the answer to "who" is."""
        return [one for one in self.picked_fields if one not in self.comparable]

    @cached_property
    def keys(self) -> dict[Term, list[Key]]:
        """The fields in which the record has each parameter's value."""
        many = self.many or bool(self.wording.superlatives)
        found: dict[Term, list[Key]] = {}
        for term in self.wording.parameters:
            keys = [] if term in self.wording.thresholds else keys_for(self.shelf, self.own, term, many=many)
            sought = term.parameter in self.spent
            found[term] = [key for key in keys if not sought or self._is_result(key)]
        return found

    def _is_result(self, key: Key) -> bool:
        """After a search for Bern, neither the page's title nor the mayor "M Bern" marks a result."""
        node = self.shelf.nodes(key.field)[self.own]
        picked = node is not None and any(node.holds(one) or one.holds(node) for one in self.picked)
        return not key.field.paths[0].above and (key.exact or not picked)

    @cached_property
    def named(self) -> dict[Term, Field]:
        """The field that each parameter names, if it does."""
        found = {}
        for term in self.wording.parameters:
            other_role = self.keys[term] or term in self.wording.thresholds or is_superlative(term.text)
            loosely = not other_role and term.parameter not in self.spent
            if (at := self._headings.find(term.text, paraphrase=loosely).index) is not None:
                found[term] = self.shelf.fields[at]
        return found

    @cached_property
    def reading(self) -> set[str | None]:
        """The parameters that name a picked field."""
        return {term.parameter for term, one in self.named.items() if one in self.picked_fields}

    @cached_property
    def mentioned(self) -> dict[Field, Term]:
        """The fields that the fixed words name."""
        return {self.shelf.fields[at]: term for at, term in self.wording.mentions(self._headings).items()}

    @cached_property
    def fixed_words_in_record(self) -> list[Term]:
        """Such as "France" in "the oldest in France", where the record says so."""
        texts = {fold(text).rstrip(":") for text in self.shelf.records[self.own].texts}
        texts -= {fold(text_of(node)) for node in self.picked} | {
            term.text for term in self.mentioned.values()
        }
        return [term for term in self.wording.phrases() if term.text in texts and len(term.text) > 2]

    @cached_property
    def comparable(self) -> dict[Field, Column]:
        """The fields of numbers or dates in which the record has a value."""
        columns = {}
        for one in self.shelf.fields:
            with suppress(Incomparable):
                columns[one] = self.shelf.column(one)
        return {one: column for one, column in columns.items() if column.values[self.own] is not None}

    def holds_places(self, field: Field) -> bool:
        """Whether its values are such as 1, 2, 2, 4."""
        values = sorted(filter(None, self.comparable[field].values))
        return all(
            value in (before, values[0] + at) for at, (before, value) in enumerate(pairwise(values), 1)
        )

    def is_a_value(self, term: Term) -> bool:
        """Whether some record has it in a field, so that it is no name for a field."""
        names = map(self.shelf.names, self.shelf.fields)
        return any(one.find(term.text, paraphrase=False).indices for one in names)

    def refs(self, near: Term | None) -> Iterator[Ref]:
        """The ways to speak of each comparable field, for the superlative or threshold that is `near`."""

        def nearness(term: Term) -> float:
            distance = term.at - near.at if near else 0
            return NEAR / distance if distance > 0 else NEAR / (2 - distance)

        hint = self._implied(near) if near else None
        for one, column in self.comparable.items():
            filled = sum(value is not None for value in column.values) >= _FULL_SHARE * len(column.values)
            picked = PICKED * (one in self.picked_fields)
            evidence = picked + IMPLIED * (one is hint) + FILLED * filled
            if one in self.mentioned:
                evidence += BY_WORDS + nearness(self.mentioned[one])
            yield Ref(literal(one.name), one, evidence)
            for term in self.wording.parameters:
                unknown = self.guesses and term not in self.named and not self.keys[term]
                if self.named.get(term) is one:
                    yield Ref(term.template, one, BY_PARAMETER + nearness(term), term)
                elif unknown and near and term.at == near.at + 1:
                    yield Ref(term.template, one, picked, term, guessed=True)

    def _implied(self, term: Term) -> Field | None:
        fields = list(self.comparable)
        kinds = [column.kind for column in self.comparable.values()]
        for words in (f"{term.text} {self.wording.after(term)}".strip(), term.text):
            if found := implied(words, [one.names for one in fields], kinds):
                return fields[found[0]]
        return None

    def beside(self, superlative: Term) -> list[Field]:
        """The fields that the next words name. "Team" in "the best team" only says what is chosen."""
        spoken = [*self.mentioned.items(), *((one, term) for term, one in self.named.items())]
        return [one for one, term in spoken if term.at == superlative.at + 1 and one not in self.picked_names]

    def is_about_another(self, superlative: Term, field: Field) -> bool:
        """For "the latest date" no other field will do, even if the dates cannot be compared."""
        meant = [*self.beside(superlative), *filter(None, [self._implied(superlative)])]
        return bool(meant) and field not in meant
