"""A sentence with parameters, and what another sentence was taken to say in its terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from showonce.meaning.names import Name, Names

Role = Literal["name", "heading", "word", "option", "number", "text"]
"""A name that the page will check; what a value is called; one of a few words of the sentence itself, such as
"most" and "least"; a tab, link or option; a number; anything else."""
Asks = Literal["amount", "time", "place", "name"]


@dataclass(frozen=True, eq=False)
class Parameter:
    role: Role
    values: Sequence[Name] = ()
    """Those that are known. Only those of a "word" are all that there are."""
    example: str = ""

    @cached_property
    def names(self) -> Names:
        return Names(self.values or [self.example], headings=self.role == "heading")


@dataclass(frozen=True, eq=False)
class Wording:
    """Keep one for many sentences: it is analysed once."""

    text: str
    """A template, such as "How many {stat} did {player} have?"."""
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    things: Sequence[str] = ()
    """Words for what the records are, such as the heading of their names."""
    about: Name = ()
    """The heading that is compared or else read, if it is always the same one."""
    total: str | None = None
    """If it adds records up: count, sum or average."""
    acts: bool | None = None
    """Whether it is an instruction. By default it is, unless it reads like a question."""


@dataclass(frozen=True)
class Reading:
    index: int
    """Which of the wordings."""
    values: Mapping[str, str]
    """A name or a text in the person's own words, and anything else as it is listed."""
    cost: float
    exact: bool = False
    """The sentence is the wording, word for word."""
    unknown: tuple[str, ...] = ()
    """The parameters whose values are not among the known ones."""
    asks: Asks | None = None
    """What kind of answer the sentence wants, where its wording differs."""
