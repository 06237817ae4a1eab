"""The rules that choose among the records of a list, and their plain English."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from showonce.program.base import Part
from showonce.program.template import Slot, checked, parse, slots

Template = Annotated[str, AfterValidator(checked)]
Direction = Literal["most", "least"]
TOTALS = ("count", "sum", "average")

_TESTS = {
    "equals": "is",
    "has": "includes",
    "at_least": "is at least",
    "at_most": "is at most",
    "above": "is above",
    "below": "is below",
}


def _one_of(*words: str) -> AfterValidator:
    def check(template: str) -> str:
        if not slots(template) and template not in words:
            raise ValueError(f'write {", ".join(words)}, or a parameter such as "{{{words[0]}/{words[1]}}}"')
        return template

    return AfterValidator(check)


Total = Annotated[str, _one_of(*TOTALS)]


class Match(Part):
    """Keeps the records whose field passes one test."""

    field: Template
    equals: Template | None = Field(default=None, alias="is")
    has: Template | None = None
    """One of several values in the field, as in `Action, Drama`."""
    at_least: Template | None = None
    at_most: Template | None = None
    above: Template | None = None
    below: Template | None = None

    @model_validator(mode="after")
    def _one_test(self) -> Self:
        if sum(getattr(self, test) is not None for test in _TESTS) != 1:
            raise ValueError("a match needs one of: is, has, at_least, at_most, above, below")
        return self

    @property
    def test(self) -> str:
        return next(test for test in _TESTS if getattr(self, test) is not None)

    @property
    def is_by_name(self) -> bool:
        return self.test in ("equals", "has")

    @property
    def value(self) -> str:
        return str(getattr(self, self.test))


class Rule(Part):
    """Chooses records by their fields. A field is named under `lists`, or as the page names it."""

    where: list[Match] = Field(default_factory=list)
    order: Annotated[str, _one_of("most", "least")] | None = None
    by: Template | None = None
    """The field of which the record has most or least. Without one, `least` is the first of the list."""
    codes: dict[str, Direction] = Field(default_factory=dict)
    """What each word of an `order` parameter means."""
    several: Literal["all", "ask", "first"] = "all"
    """With `ask`, records that fit alike must also give the same values."""
    is_sorted: bool = Field(default=False, alias="sorted")
    """A step has sorted the list by that field, so later pages need no reading if the best come first."""
    rivals: list[Rule] = Field(default_factory=list, alias="or")
    """Other rules that fitted as well. Where they choose other records, there is no answer."""

    def templates(self) -> Iterator[str]:
        for match in self.where:
            yield from (match.field, match.value)
        yield from filter(None, (self.order, self.by))
        for rival in self.rivals:
            yield from rival.templates()


def _said(template: str, quote: str = "") -> str:
    parts = parse(template)
    text = "".join(f"<{part.name}>" if isinstance(part, Slot) else part for part in parts)
    return text if slots(template) else f"{quote}{text}{quote}"


def chosen_words(rule: Rule) -> str:
    """Reads on from "Take": "the record whose Team is <team>, with the most Hits"."""
    tests = [f"whose {_said(one.field)} {_TESTS[one.test]} {_said(one.value, chr(34))}" for one in rule.where]
    parts = [" and ".join(tests)] if tests else []
    if rule.order and rule.by:
        parts.append(f"with the {_said(rule.order)} {_said(rule.by)}")
    elif rule.order:
        place = {"least": "first", "most": "last"}.get(rule.order, _said(rule.order))
        parts.append(f"that comes {place} in the list")
    if rule.by and any(word != meant for word, meant in rule.codes.items()):
        parts[-1] += " (" + ", ".join(f"{word} is {meant}" for word, meant in rule.codes.items()) + ")"
    one = rule.several != "all" or rule.order
    text = f"{'the' if one else 'each'} record {', '.join(parts)}".strip()
    rivals = "".join(f", or {chosen_words(rival)}" for rival in rule.rivals)
    return text + rivals + (", asking where they differ" if rivals else "")


def read_words(name: str, field: str | None, total: str | None) -> str:
    """The sentence for a pick whose field is a parameter, or which adds up the chosen records."""
    what = f"the field named by {_said(field)}" if field else None
    if total == "count":
        return f"Count them as {name}"
    if total:
        return f"Give the {_said(total)} of " + (f"{what} as {name}" if what else f"their {name}")
    return f"Read {what} as {name}" if what else f"Read {name}"
