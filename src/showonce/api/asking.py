"""`ask`: choose the macro that a free question means, fill its parameters and run it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from showonce.api.macros import Macro, Reply
from showonce.api.programs import Program
from showonce.api.repertoire import Entry, repertoire
from showonce.errors import BadInput
from showonce.meaning.names.terms import words_of
from showonce.meaning.wording import LONGEST, Reading, readings, rivals
from showonce.meaning.wording.asking import is_answer_to
from showonce.program.template import Slot, parse
from showonce.runner.settings import DEFAULT_TIMEOUT_S, Observer

if TYPE_CHECKING:
    from playwright.async_api import Page

# Each costs a page load. They are spent only on names that no program knew when it was taught.
_MOST_RUNS = 8
_NEAREST = 3


@dataclass
class Answer:
    """The answer to a question, or why there is none."""

    text: str | None = None
    """None when unsure. The records of a tie are joined by "; "."""
    reading: str = ""
    """The macro's own question, with the values that were understood."""
    parameters: dict[str, str] = field(default_factory=dict)
    program: Path | None = None
    url: str = ""
    records: list[dict[str, str]] = field(default_factory=list)
    """The records on the page that the answer comes from."""
    problem: str = ""
    candidates: list[str] = field(default_factory=list)
    """When unsure, the nearest names or questions."""
    notes: list[str] = field(default_factory=list)


async def ask(
    programs: Program | str | Path | Iterable[Program | str | Path],
    question: str,
    page: "Page | None" = None,
    timeout_s: float = DEFAULT_TIMEOUT_S,
    *,
    observer: Observer | None = None,
) -> Answer:
    """Answer a question with a program, or with the fitting one of a folder or a list.

    Not knowing the answer does not raise. A program that saves anything is never run.

    >>> answer = await showonce.ask("macros/", "Who hit the most homers?")
    >>> answer.text, answer.reading
    ('S Perez', 'Who had the most Home Runs?')
    """
    if not isinstance(question, str) or not question.strip():
        raise BadInput('The question is empty. Give one, such as "Who had the most hits?".')
    if len(question) > LONGEST:
        raise BadInput(f"A question may be {LONGEST:,} characters long, and this one has {len(question):,}.")
    entries, notes = repertoire(programs)
    found = readings(question, [entry.wording for entry in entries])[:_MOST_RUNS]
    answer = None
    while found:
        alike, outcomes = rivals(found), []
        found = [reading for reading in found if reading not in alike]
        for reading in alike:
            entry = entries[reading.index]
            async with Macro.open(entry.program, page, timeout_s, observer=observer) as macro:
                reply = await macro.answer(reading.values)
            # After a namesake or a failed step, another program's answer would be a guess.
            lacks_the_name = reply.unsure is not None and not reply.ambiguous
            outcomes.append((_answer(entry, reading, reply), lacks_the_name))
        if settled := [outcome for outcome, lacks in outcomes if not lacks]:
            answer = _agreed(settled)
            break
        # Another program's page may have that name. If none has, the best reading says what is missing.
        answer = answer or (outcomes[0][0] if _names_a_stranger(alike[0], entries) else None)
    answer = answer or _unfit(question, entries)
    return replace(answer, notes=notes + answer.notes)


def _filled(entry: Entry, values: dict[str, str]) -> str:
    parts = parse(entry.wording.text)
    return "".join(values[part.name] if isinstance(part, Slot) else part for part in parts)


def _answer(entry: Entry, reading: Reading, reply: Reply) -> Answer:
    values = {name: reply.readings.get(name, said) for name, said in reading.values.items()}
    answer = Answer(None, _filled(entry, values), values, entry.program.path, reply.url, notes=reply.notes)
    if reply.problem or reply.text is None:
        return replace(answer, problem=reply.problem, candidates=reply.candidates)
    if not is_answer_to(reading.asks, reply.text):
        problem = f"The nearest question is another one: its answer is no {reading.asks}."
        return replace(answer, problem=problem, candidates=[answer.reading])
    return replace(answer, text=reply.text, records=[source.fields for source in reply.sources])


def _names_a_stranger(reading: Reading, entries: Sequence[Entry]) -> bool:
    """Whether it is a name that is missing, and not a program for what is asked about a known name."""
    parameters = [one for entry in entries for one in entry.wording.parameters.values() if one.role == "name"]
    guesses = [reading.values[name] for name in reading.unknown]
    is_known = any(one.names.find(guess).indices for one in parameters for guess in guesses)
    return not is_known and (reading.exact or not any(t.is_filler for g in guesses for t in words_of(g)))


def _agreed(answers: Sequence[Answer]) -> Answer:
    if len({answer.text for answer in answers}) == 1:
        return answers[0]
    asked = [f"{one.reading} ({one.program.name})" if one.program else one.reading for one in answers]
    return Answer(problem="The question can be read in more than one way.", candidates=asked)


def _unfit(question: str, entries: Sequence[Entry]) -> Answer:
    from rapidfuzz import fuzz, utils

    def likeness(entry: Entry) -> float:
        examples = {name: one.example for name, one in entry.wording.parameters.items()}
        return fuzz.token_set_ratio(question, _filled(entry, examples), processor=utils.default_process)

    nearest = dict.fromkeys(entry.wording.text for entry in sorted(entries, key=likeness, reverse=True))
    return Answer(problem="No program was taught this question.", candidates=list(nearest)[:_NEAREST])
