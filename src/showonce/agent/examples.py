"""What a trained planner reads and writes, and the JSON Lines in which its examples are kept."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Annotated

from pydantic import Field
from pydantic.dataclasses import dataclass

from showonce.agent.vocabulary import stems
from showonce.values.text import fold

DONE = "done"
"""The sub-instruction that ends an episode."""
DEFAULT_PAGE_TOKENS = 500
_ANSWER = re.compile(r"(.*?)((?:\s*@\s*e\d+)*)\s*", re.DOTALL)
_VALUE = re.compile(r'"(.*)"')

_Words = Annotated[str, Field(pattern=r"\S")]


def ungrouped(text: str) -> str:
    """With 7500 for 7,500, and in small letters."""
    return re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", fold(text))


def words_of(text: str) -> list[str]:
    return stems(ungrouped(text))


def unused(instruction: str, sentences: Iterable[str]) -> list[str]:
    """Its words that are in none of the sentences. They are counted: "2 beds, 2 baths" needs two with a 2."""
    used = Counter(word for sentence in sentences for word in words_of(sentence))
    return list(Counter(words_of(instruction)) - used)


def spelled(words: Iterable[str], instruction: str) -> list[str]:
    """Some of its `words_of`, as the instruction has them."""
    wanted = set(words)
    return [one.strip(".,;:!?\"'") for one in instruction.split() if wanted.intersection(words_of(one))]


def prompt_for(instruction: str, history: Sequence[str], page: str) -> str:
    """A small model is poor at telling what is left to do, so it is told. A window cuts the end: the page."""
    left = " ".join(spelled(unused(instruction, history), instruction))
    task = re.sub(r'(?<!\S)(["“$€£])', r"\1 ", f"Task: {instruction} Left: {left}")
    # Brackets and quotes are half of a listing's tokens.
    return task + re.sub(r'[\[\]"]', "", f" History: {'; '.join(history)} Page: {page}").replace("\n", "; ")


def read_answer(text: str) -> tuple[str, list[str]]:
    """The sub-instruction and the references in what a model wrote."""
    found = _ANSWER.fullmatch(" ".join(text.split()))
    assert found is not None
    return _VALUE.sub(lambda value: f'"{value[1].strip()}"', found[1]), re.findall(r"e\d+", found[2])


@dataclass(frozen=True)
class Example:
    """One step of a successful episode."""

    instruction: _Words
    history: tuple[str, ...]
    """The sub-instructions so far."""
    page: str
    """As `overview` lists it."""
    next: _Words
    references: tuple[Annotated[str, Field(pattern=r"^e\d+$")], ...]
    page_tokens: Annotated[int, Field(gt=0)] = DEFAULT_PAGE_TOKENS

    @property
    def prompt(self) -> str:
        return prompt_for(self.instruction, self.history, self.page)

    @property
    def target(self) -> str:
        # A word has other tokens after a quote than after a space, and only the same ones are easy to copy.
        return " @ ".join([_VALUE.sub(r'" \1 "', self.next), *self.references])

    def line(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False) + "\n"
