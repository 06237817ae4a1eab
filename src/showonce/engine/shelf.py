"""The records of a list, with each field read once, however many questions are asked of it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from showonce.meaning.names import Names
from showonce.page.records import Record
from showonce.page.records.calling import Called, items_of, value_names
from showonce.page.records.catalogue import Field, fields_named
from showonce.page.snapshot import Node
from showonce.program.lists import FieldPath
from showonce.values.quantities import Column, read_column
from showonce.values.text import fold

_Result = TypeVar("_Result")


class Shelf:
    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self._memo: dict[Hashable, Any] = {}

    def _once(self, key: Hashable, work: Callable[[], _Result]) -> _Result:
        if key not in self._memo:
            self._memo[key] = work()
        result: _Result = self._memo[key]
        return result

    @cached_property
    def fields(self) -> list[Field]:
        return fields_named(self.records)

    def headings(self, taught: Mapping[str, FieldPath], known: Sequence[Called]) -> tuple[list[Field], Names]:
        """The page's fields, with the names that teaching gave them.

        A `known` field that has left the page stays, without a path: its name must not pass to another.
        """

        def work() -> tuple[list[Field], Names]:
            fields = list(self.fields)
            for name, path in taught.items():
                own = Field((name,), (path,))
                at = next((at for at, one in enumerate(fields) if self.is_same(one, own)), len(fields))
                rest = fields[at] if at < len(fields) else own
                others = [_without(one, name) for one in fields]
                names = rest.names if fold(name) in map(fold, rest.names) else (*rest.names, name)
                fields = [*others[:at], replace(rest, names=names), *others[at + 1 :]]
            fields = [one for one in fields if one.names]
            present = {fold(name) for one in fields for name in one.names}
            fields += [Field(names, ()) for names in known if present.isdisjoint(map(fold, names))]
            return fields, Names([one.names for one in fields], headings=True)

        return self._once(("headings", *taught.items(), *known), work)

    def field_at(self, path: FieldPath, names: Called) -> Field:
        """With the paths to it in other records, whose label may be in the plural."""
        alike = (one.paths for one in self.fields if path.label and path in one.paths)
        return Field(names, tuple(dict.fromkeys([path, *next(alike, ())])))

    def is_same(self, one: Field, other: Field) -> bool:
        if other.paths[0] in one.paths:
            return True
        if one.paths[0].column != other.paths[0].column:
            return False
        return any(self.nodes(one)) and self.nodes(one) == self.nodes(other)

    def nodes(self, field: Field) -> list[Node | None]:
        return self._once(("nodes", field.paths), lambda: list(map(field.node, self.records)))

    def texts(self, field: Field) -> list[str]:
        return self._once(("texts", field.paths), lambda: list(map(field.text, self.nodes(field))))

    def names(self, field: Field) -> Names:
        return self._once(("names", field.paths), lambda: Names(list(map(value_names, self.nodes(field)))))

    def bearers(self, field: Field) -> Mapping[str, list[int]]:
        """For each folded name, the records that have it, also beside a badge or a footnote."""

        def work() -> dict[str, list[int]]:
            places: dict[str, list[int]] = {}
            for at, texts in enumerate(self.names(field).texts):
                for text in texts:
                    places.setdefault(fold(text), []).append(at)
            return places

        return self._once(("bearers", field.paths), work)

    def items(self, field: Field) -> tuple[Names, list[int]]:
        """Every value of a field that holds several, and the record that each belongs to."""

        def work() -> tuple[Names, list[int]]:
            runs = bool(field.paths and field.paths[0].label)
            pairs = [
                (item, at) for at, node in enumerate(self.nodes(field)) for item in items_of(node, runs=runs)
            ]
            return Names([item for item, _ in pairs]), [at for _, at in pairs]

        return self._once(("items", field.paths), work)

    def column(self, field: Field) -> Column:
        """Raises `Incomparable` if the field holds no numbers or dates."""
        return self._once(("column", field.paths), lambda: read_column(self.texts(field)))

    def describe(self, record: Record) -> dict[str, str]:
        texts = ((field.name, field.text(field.node(record))) for field in reversed(self.fields))
        return dict(reversed([(name, text) for name, text in texts if text]))


def _without(field: Field, name: str) -> Field:
    """What was shown settles which of two fields a name means."""
    names = tuple(one for one in field.names if fold(one) != fold(name))
    return replace(field, names=names)
