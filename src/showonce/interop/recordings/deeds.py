"""What both recorders' files come down to."""

from dataclasses import dataclass, field
from typing import Literal

from showonce.errors import BadInput
from showonce.interop.recordings.elements import Element
from showonce.program.steps import Dialog

MOST_STEPS = 2000
_MOST_NAMED = 12

Verb = Literal[
    "go", "close", "click", "double click", "hover", "key", "fill", "choose", "check", "upload",
    "shows", "hides", "says", "holds",
]  # fmt: skip
ENTRIES = ("fill", "choose", "check", "upload")
CHECKS = ("shows", "hides", "says", "holds")
"""That an element is there, that it is not, that the page has a text, and that a field has a value."""


@dataclass(eq=False)
class Deed:
    verb: Verb
    place: str
    """Where the file has it, such as `step 4 (click)`."""
    element: Element | None = None
    """A key without one goes to the field that was worked last."""
    values: list[str] = field(default_factory=list)
    """What was typed or chosen, a key, an address or a text."""
    by_value: bool = False
    """If the field is a select, the value is the option's own, and not its label."""
    template: str | None = None
    """What to enter, where that is settled without the learner."""
    words: str | None = None
    """What to call it, where the element is only one option of a group."""
    arrives_at: str | None = None
    """The page that it led to. Empty if one was loaded, but its address is not known."""
    dialogs: list[Dialog] = field(default_factory=list)
    hover: Element | None = None
    tabs: int = 0
    in_list: bool = False
    """The choice is made in a custom drop-down."""
    searched: bool = False
    """Its values were typed to search that list, and may be only a part of an option."""

    @property
    def value(self) -> str:
        return self.values[-1] if self.values else ""

    @property
    def on(self) -> Element:
        assert self.element is not None
        return self.element

    def is_on(self, element: Element | None) -> bool:
        return self.element is not None and element is not None and self.element.is_same(element)

    def is_key(self, *keys: str) -> bool:
        return self.verb == "key" and self.value in keys


@dataclass
class Recording:
    name: str
    deeds: list[Deed] = field(default_factory=list)
    idle: list[str] = field(default_factory=list)
    """The commands that a run has no need of, such as scrolling."""
    refused: list[str] = field(default_factory=list)

    def refuse(self, place: str, reason: str) -> None:
        self.refused.append(f"{place}: {reason}")

    def check(self) -> None:
        """Raise `BadInput` if anything was refused. No reason quotes a value: it could be a password."""
        if self.refused:
            more = len(self.refused) - _MOST_NAMED
            lines = [*self.refused[:_MOST_NAMED], *[f"and {more:,} more"] * (more > 0)]
            raise BadInput(
                f"{self.name} has commands that are not supported, so nothing was imported:\n"
                + "".join(f"  {line}\n" for line in lines)
                + "Change or remove them in the recorder, or show the job with: showonce teach"
            )
