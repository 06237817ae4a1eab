"""The question that a program answers. Its parameters are the cells of a row."""

from typing import Literal, Self

from pydantic import Field, model_validator

from showonce.program.base import Part
from showonce.program.template import slots

Kind = Literal["order", "field", "record", "total", "control", "number", "text"]
"""One of two opposites; the name of a field; a name in a record; a count, sum or average; a tab, link or
option; a threshold; something to type."""


class Parameter(Part):
    kind: Kind
    example: str = ""
    values: list[str] = Field(default_factory=list)
    """Those that were seen while teaching. A run looks for names on the page itself."""
    also: dict[str, list[str]] = Field(default_factory=dict)
    """The other names of a value, such as a heading's abbreviation."""

    def names(self) -> list[tuple[str, ...]]:
        return [(value, *self.also.get(value, ())) for value in self.values]


class Question(Part):
    asks: str
    parameters: dict[str, Parameter] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _same_parameters(self) -> Self:
        if odd := {slot.name for slot in slots(self.asks)} ^ self.parameters.keys():
            raise ValueError(f'"{min(odd)}" must be both in braces in `asks` and under `parameters`')
        return self
