"""What a page offers, and what a request chooses from it."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["button", "box", "radio", "counter"]
"""A `button` can only be pressed. A `box` goes on and off. A `radio` is one of several in its group, as is an
entry of a drop-down. A `counter` holds a number."""


@dataclass(frozen=True)
class Option:
    """One thing that a page offers."""

    label: str
    group: str = ""
    """The heading of its section, the legend of its radios or the label of its drop-down."""
    texts: tuple[str, ...] = ()
    """Its other names, such as alt text, a title or an accessible name."""
    kind: Kind = "button"
    on: bool = False
    key: object = field(default=None, compare=False)
    """The caller's own handle, such as a node. Matching does not look at it."""


@dataclass(frozen=True)
class Choice:
    """The state in which a request wants an option. The option may be in that state already."""

    option: Option
    on: bool = True
    """False only for a box or a counter."""
    quantity: int | None = None
    """How many were asked for, if the request says. Whoever cannot order that many must ask."""


@dataclass(frozen=True)
class Match:
    """What a request means on one page."""

    choices: tuple[Choice, ...] = ()
    """Together they meet the whole request. Empty if that is not sure."""
    candidates: tuple[Choice, ...] = ()
    """The three likeliest, best first, to highlight or to offer."""
    doubt: str = ""
    """Why nothing is sure, as a sentence for the user."""
    exact: bool = False
    """The request says the chosen labels in their own words, so an option not yet seen is hardly better."""

    @property
    def sure(self) -> bool:
        return bool(self.choices)
