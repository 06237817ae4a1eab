"""A demonstration of a sentence, and what the sentence says about its moves."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Literal, NamedTuple

from showonce.learn.aiming import Decided
from showonce.learn.moves import Move
from showonce.meaning.sentences import Span, wording_of
from showonce.page.calling import Way
from showonce.page.snapshot import Node
from showonce.program.instructions import Instruction, Kind
from showonce.program.targets import Fits
from showonce.trace.actions import Action
from showonce.trace.trace import Trace
from showonce.values.text import fold

Role = Literal["value", "end", "words", "key", "nth", "take", "field"]
"""What is entered, and its ending; what is clicked, where, which one and how many; what is read."""

# So many words of the instruction in a row are the page repeating it.
_ECHO_WORDS = 4


@dataclass(eq=False)
class Mention:
    span: Span
    kind: Kind
    sure: bool = True
    """One that is not sure is a fixed word, until another demonstration has another word in its place."""
    name: str = ""
    item: str = ""
    """In a list whose items each take some moves, the one that these moves are for."""

    @property
    def text(self) -> str:
        return self.item or self.span.text


@dataclass(eq=False)
class Said(Decided):
    """A move, with what the sentence says about it."""

    mentions: dict[Role, Mention] = field(default_factory=dict)
    goes_by: Way = "words"
    fits: Fits = "exactly"
    record: Node | None = None
    key: Node | None = None
    """The element that shows the record's key."""
    takes_all: bool = False
    takes_any: bool = False
    opened: Node | None = None
    """One of the controls that were clicked in looking for it."""
    paged: bool = False
    carried: bool = False
    """What it types was read from the page."""
    superlative: str = ""
    """The word, such as "cheapest", by which its record was chosen."""
    repeated: bool = False
    """It was clicked until the next move's element showed."""

    @classmethod
    def like(cls, move: Move) -> Said:
        return cls(**{one.name: getattr(move, one.name) for one in fields(Move)})

    @property
    def sure(self) -> dict[Role, Mention]:
        return {role: mention for role, mention in self.mentions.items() if mention.sure}


class ItemLoop(NamedTuple):
    """The moves for the first item of a list, and those that come only between two items."""

    mention: Mention
    body: list[Said]
    between: list[Said]


@dataclass(eq=False)
class Demo:
    trace: Trace
    sentence: str
    actions: list[Action]
    background: set[str]
    moves: list[Said] = field(default_factory=list)
    loops: list[ItemLoop] = field(default_factory=list)

    def mentions(self) -> Iterator[Mention]:
        return (mention for move in self.moves for mention in move.sure.values())

    def is_free(self, span: Span) -> bool:
        return not any(span.overlaps(one.span) for one in self.mentions())

    def may_share(self, span: Span) -> bool:
        """One value can serve several moves, but no value is a part of another."""
        return all(one.span[:2] == span[:2] for one in self.mentions() if span.overlaps(one.span))

    def is_echo(self, text: str) -> bool:
        return len(text.split()) >= min(_ECHO_WORDS, len(self.sentence.split())) and fold(text) in fold(
            self.sentence
        )

    def cells(self) -> dict[str, str]:
        return {one.name: one.text for one in self.mentions()}

    def instruction(self) -> Instruction:
        kinds: dict[str, Kind] = {}
        for one in self.mentions():
            kinds.setdefault(one.name, one.kind)
        says = wording_of(self.sentence, {one.span: one.name for one in self.mentions()})
        return Instruction(says=says, kinds={name: kind for name, kind in kinds.items() if kind != "text"})
