"""The sentences that a program carries out."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from showonce.program.base import Part
from showonce.program.template import checked, slots

ACTION = "action"
"""The cell that says which branch a sentence asks for, in a program that has several."""

Kind = Literal["text", "name", "list", "number", "ordinal", "date"]
"""A `name` is something that the page shows, and `text` is entered."""


class Instruction(Part):
    """One wording. Its parameters are the cells of a row."""

    says: Annotated[str, AfterValidator(checked)]
    sets: dict[str, str] = Field(default_factory=dict)
    """Cells that follow from the wording itself."""
    kinds: dict[str, Kind] = Field(default_factory=dict)
    """What each parameter is, where that is not `text`."""
    proper: list[str] = Field(default_factory=list)
    """The parameters that were shown as proper names, which no further clause may trail."""

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(slot.name for slot in slots(self.says)))
