"""Making parameters of the words of a question, each with a list of values from the page."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from showonce.errors import BadInput
from showonce.learn.questions import asked
from showonce.learn.questions.proposals import ValueList, propose_parameters, propose_values
from showonce.page.snapshot import Snapshot
from showonce.program.template import Slot, literal, parse
from showonce.trace.asked import Asked
from showonce.values.text import fold


@dataclass
class Mark:
    """The words of the question from `start` to `end`."""

    start: int
    end: int
    words: str
    name: str
    lists: list[ValueList] = field(default_factory=list)
    chosen: int | None = None
    """Which of the lists. None for values that are typed."""
    values: list[str] = field(default_factory=list)
    example: str = ""
    edited: bool = False

    def choose(self, chosen: int | None) -> None:
        self.chosen, self.edited = chosen, False
        if "/" in self.name:
            self.chosen, self.values = None, [word.strip() for word in self.name.split("/")]
            self.example = next((one for one in self.values if fold(one) == fold(self.words)), self.values[0])
        elif chosen is None:
            self.values, self.example = [], self.words
        else:
            self.values, self.example = list(self.lists[chosen].values), self.lists[chosen].matched

    def offer(self, lists: list[ValueList]) -> None:
        self.lists = lists
        self.choose(0 if lists else None)

    def edit(self, values: list[str]) -> None:
        self.values, self.edited = list(dict.fromkeys(filter(None, map(str.strip, values)))), True
        if self.values and self.example not in self.values:
            self.example = self.values[0]


class Marking:
    def __init__(self, question: str, example: Mapping[str, str]) -> None:
        """With an `example`, the question names its parameters in braces already."""
        self.text = ""
        self.marks: list[Mark] = []
        self._page = Snapshot([])
        self._by_hand = bool(example)
        if not question.strip():
            raise BadInput("The question is empty. Give one, such as: How many hits did R Devers have?")
        if not example and (named := re.search(r"\{([^{}]+)\}", question)):
            raise BadInput(
                f"Say which value you will show for {named[0]}, with --example '{named[1]}=VALUE'. "
                "Or write the question without braces, and mark its parameters in the panel."
            )
        if example:
            asked(question, example)
        for part in parse(question) if example else [question.strip()]:
            words = part if isinstance(part, str) else example[part.name]
            if isinstance(part, Slot):
                self.marks.append(Mark(len(self.text), len(self.text) + len(words), words, part.name))
                self.marks[-1].choose(None)
            self.text += words

    def look_at(self, page: Snapshot) -> None:
        """The person may have to sign in, or open a page, before the values are there."""
        self._page = page
        if not self._by_hand:
            self.marks = []
            for one in propose_parameters(page, self.text):
                self.marks.append(Mark(one.start, one.end, one.words, one.name))
                self.marks[-1].offer(one.lists)
        for mark in self.marks:
            if not (mark.lists or mark.edited):
                mark.offer(propose_values(page, mark.words))

    def at(self, start: int) -> Mark:
        self._by_hand = True
        return next(mark for mark in self.marks if mark.start == start)

    def _checked(self, name: str, others: list[Mark]) -> str:
        name = " ".join(name.split())
        if not name or set(name) & set("{}|\\"):
            raise BadInput(
                "Give the parameter a plain name, such as player, or most/least for two opposites."
            )
        if any(fold(other.name) == fold(name) for other in others):
            raise BadInput(f'Another parameter is named "{name}". Take another name.')
        return name

    def mark(self, start: int, end: int, name: str) -> None:
        """It takes the place of those that it overlaps."""
        selected = self.text[start:end]
        words = selected.strip()
        if not words:
            raise BadInput("Highlight the words in the question first.")
        start += selected.index(words)
        end = start + len(words)
        others = [other for other in self.marks if other.end <= start or other.start >= end]
        mark = Mark(start, end, words, self._checked(name, others))
        mark.offer(propose_values(self._page, words))
        self.marks, self._by_hand = sorted([*others, mark], key=lambda one: one.start), True

    def unmark(self, start: int) -> None:
        self.marks.remove(self.at(start))

    def rename(self, start: int, name: str) -> None:
        mark = self.at(start)
        was, mark.name = mark.name, self._checked(name, [one for one in self.marks if one is not mark])
        if "/" in was + mark.name:
            mark.offer(mark.lists)

    def parts(self) -> list[str | Mark]:
        ends = [0, *(mark.end for mark in self.marks)]
        pairs = ((self.text[end : mark.start], mark) for end, mark in zip(ends, self.marks, strict=False))
        return [*(part for pair in pairs for part in pair), self.text[ends[-1] :]]

    def asked(self) -> Asked:
        if not self.marks:
            raise BadInput("Highlight at least one part of the question that can change, and name it.")
        wording = "".join(literal(one) if isinstance(one, str) else f"{{{one.name}}}" for one in self.parts())
        question = asked(wording, {mark.name: mark.example for mark in self.marks})
        assert question is not None
        # A list that is the page's own and unchanged is found afresh by every run.
        question.values = {mark.name: mark.values for mark in self.marks if mark.edited or mark.chosen}
        return question
