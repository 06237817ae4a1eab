"""Holding a trained planner to its instruction, by what its examples showed.

A small model drops a clause or misspells a name without any sign of doubt. So:

1. A value is entered only if the instruction holds it, or has a word that always came with that very step,
   as "cheapest" does with `choose "Lowest price" in Sort`.
2. It goes only into a field that the words beside it allow; see `cues.py`.
3. The job is done only when each word of the instruction is in a step, or was in none in the examples
   either and has had the steps that always came with it.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from showonce.agent.cues import cues_of
from showonce.agent.examples import DONE, Example, spelled, ungrouped, unused, words_of
from showonce.agent.phrases import is_tick, value_in
from showonce.agent.vocabulary import stems
from showonce.errors import BadInput
from showonce.meaning.names.terms import FILLERS
from showonce.values.text import fold

FILE = "planner.json"
_FILLERS = frozenset(stems(" ".join(FILLERS))) | {"and", "then"}


def holds(instruction: str, value: str, *, exactly: bool) -> bool:
    """Whether the value is in the instruction: letter for letter, or else each of its words."""
    if not exactly:
        return set(words_of(value)) <= set(words_of(instruction))
    # "500" is no value of "7,500", nor "ada" of "ada@example.com".
    whole = re.compile(rf"(?<!\w)(?<!\w[.,@-]){re.escape(fold(value))}(?![.,@-]?\w)")
    said = fold(instruction)
    return bool(value.strip() and (whole.search(said) or whole.search(ungrouped(said))))


def _is_stated(sentence: str, instruction: str) -> bool:
    entered = value_in(sentence)
    return entered is None or holds(instruction, entered[0], exactly=entered[1])


class Habits(BaseModel):
    format: Literal[1] = 1
    page_tokens: int = Field(gt=0)
    asks_for: dict[str, list[str]]
    """For each word that was no value, the ticks and the unstated values that always came with it."""
    endings: list[str]
    """The sub-instructions after which nothing more was ever done."""
    cues: dict[str, list[str]]

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Habits":
        asks_for: dict[str, set[str]] = {}
        ends = [example for example in examples if example.next == DONE]
        for end in ends:
            # Both "no tolls" and "avoid tolls" ask for `tick Avoid tolls`, whatever its own words.
            asked = [one for one in end.history if is_tick(one) or not _is_stated(one, end.instruction)]
            steps = set(map(fold, asked))
            for word in unused(end.instruction, (one for one in end.history if not is_tick(one))):
                asks_for[word] = asks_for.get(word, steps) & steps
        followed = {(fold(one.history[-1]), one.next == DONE) for one in examples if one.history}
        return cls(
            page_tokens=max(example.page_tokens for example in examples),
            asks_for={word: sorted(sentences) for word, sentences in sorted(asks_for.items())},
            endings=sorted(sentence for sentence, _ in followed if (sentence, False) not in followed),
            cues=cues_of(ends),
        )

    def allows(self, sentence: str, instruction: str) -> bool:
        asked = (self.asks_for.get(word, ()) for word in words_of(instruction))
        return _is_stated(sentence, instruction) or any(fold(sentence) in sentences for sentences in asked)

    def ends_with(self, sentence: str) -> bool:
        return fold(sentence) in self.endings

    def left_out(self, instruction: str, history: Sequence[str]) -> list[str]:
        """The words of the instruction that these sub-instructions do not account for, as it spells them."""
        done = set(map(fold, history))
        missing = {
            word
            for word in unused(instruction, history)
            if word not in _FILLERS and not (word in self.asks_for and done.issuperset(self.asks_for[word]))
        }
        return list(dict.fromkeys(spelled(missing, instruction)))


def save_habits(folder: Path, examples: Sequence[Example]) -> None:
    (folder / FILE).write_text(Habits.of(examples).model_dump_json(indent=1), encoding="utf-8")


def load_habits(folder: Path) -> Habits:
    try:
        return Habits.model_validate_json((folder / FILE).read_bytes())
    except OSError:
        cause = f"it has no {FILE} that can be read" if folder.is_dir() else "there is no such folder"
    except ValidationError:
        cause = f"its {FILE} is damaged, or from a newer showonce"
    raise BadInput(
        f"{folder} is no trained planner: {cause}. Give a folder that showonce train finetune has finished. "
        "For a model of that name on a server, add --model-url."
    )
