"""Which program a sentence asks for, and with which values.

1. A sentence in a taught wording is read by that. Only if none of those fits the page is it read as another
   way of saying one.
2. Where several programs fit the sentence, the page decides: the first step must find its element.
3. Then the wording that spells out most wins, and then the program that finds most of its elements.
4. Programs that are still level must do the same, or else nothing is done.
"""

import json
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass

from showonce.api.programs import Program
from showonce.engine.fitting import Fit, fit, steps_taken
from showonce.engine.inputs import Inputs
from showonce.errors import ShowonceError
from showonce.meaning.deeds import Job
from showonce.meaning.rephrasing import Rephrasing, by_alignment, by_gist, word_for_word
from showonce.meaning.sentences import fixed_length, read, runs_on
from showonce.page.request import endpoint, same_site
from showonce.page.snapshot import Snapshot
from showonce.program.instructions import Instruction
from showonce.program.steps import ForEachOf
from showonce.program.template import Slot, slots
from showonce.values.ordinals import parse_count
from showonce.values.spoken import split_spoken

Look = Callable[[], Awaitable[Snapshot | None]]
"""Gives the page, if there is one."""


class Unclear(ShowonceError):
    """Several programs fit, and they would do different things."""


@dataclass
class Choice:
    program: Program
    wording: Instruction
    values: dict[str, str]
    closeness: float

    @property
    def cells(self) -> dict[str, str]:
        """Every cell that the program uses. Those of other wordings stay empty."""
        given = self.wording.sets | self.values
        for name, value in self.values.items():
            if self.wording.kinds.get(name) == "number" and value.isalpha():
                given[name] = str(parse_count(value))
        steps = self.program.definition.every_step()
        for name in {step.for_each_of for step in steps if isinstance(step, ForEachOf)} & given.keys():
            given[name] = json.dumps(split_spoken(given[name]), ensure_ascii=False)
        return {name: given.get(name, "") for name in self.program.definition.needed_columns()}


def _wordings(programs: Sequence[Program]) -> list[tuple[Program, Instruction]]:
    return [(program, wording) for program in programs for wording in program.definition.instructions]


def as_taught(programs: Sequence[Program], sentence: str) -> Iterator[Choice]:
    for program, wording in _wordings(programs):
        if (found := read(sentence, wording)) is not None:
            values = {name: span.text for name, span in found.items()}
            yield Choice(program, wording, values, fixed_length(wording))


def _job(program: Program, wording: Instruction) -> Job:
    definition = program.definition
    alike = tuple(one.says for one in definition.instructions if one.sets == wording.sets)
    steps = steps_taken(definition.steps, Inputs(dict(wording.sets)))
    return Job(wording, alike, tuple(step.words for step in steps if not slots(step.words)))


def _takes_prose_for_a_name(choice: Choice) -> bool:
    """A message is no recipient, though both are only typed."""
    bare = (value for name, value in choice.values.items() if f'"{Slot(name)}"' not in choice.wording.says)
    return any(" " in value and value.endswith((".", "!", "?")) for value in bare)


def reworded(programs: Sequence[Program], sentence: str, snapshot: Snapshot | None) -> Choice | None:
    """Raises `Unclear`."""
    known = _wordings(programs)
    jobs = [_job(*pair) for pair in known]

    def best_of(readings: Sequence[Rephrasing]) -> Choice | None:
        choices = (Choice(*known[one.place], one.values, one.closeness) for one in readings)
        whole = (choice for choice in choices if not runs_on(sentence, choice.wording, choice.values))
        return best([choice for choice in whole if not _takes_prose_for_a_name(choice)], snapshot)

    texts = [node.own_text for node in snapshot.nodes if node.own_text] if snapshot else []
    found = best_of(by_gist(sentence, jobs, texts)) or best_of(by_alignment(sentence, jobs))
    return found or best_of(word_for_word(sentence, jobs)) or best_of(by_gist(sentence, jobs, None))


def _fit(choice: Choice, snapshot: Snapshot | None) -> Fit:
    definition = choice.program.definition
    inputs = Inputs(choice.cells, definition.columns.dates, definition.columns.decimals)
    start = definition.start
    if snapshot is None or start is None or endpoint(start) == endpoint(snapshot.url):
        found = fit(definition, inputs, snapshot)
        return found._replace(begins=found.begins or bool(definition.sign_in or definition.before))
    # It begins on a page of its own, and this one says only which site is meant.
    elsewhere = fit(definition, inputs, None)
    return elsewhere._replace(share=float(same_site(start, snapshot.url)), acts=elsewhere.acts | {(start,)})


def best(choices: Sequence[Choice], snapshot: Snapshot | None) -> Choice | None:
    """None if none can begin on the page. Raises `Unclear`."""
    fits = [(choice, found) for choice in choices if (found := _fit(choice, snapshot)).begins]
    if not fits:
        return None

    def rank(pair: tuple[Choice, Fit]) -> tuple[float, float]:
        return pair[0].closeness, pair[1].share

    level = [pair for pair in fits if rank(pair) == max(map(rank, fits))]
    sites = {None if snapshot else choice.program.definition.start for choice, _ in level}
    if len({found.acts for _, found in level}) > 1 or len(sites) > 1:
        ways = (f'{c.program.path.name if c.program.path else "one"} ("{c.wording.says}")' for c, _ in level)
        raise Unclear(
            f"The instruction can be read in several ways: {', '.join(dict.fromkeys(ways))}. "
            "Nothing was done. Name one program, or say it as it was taught."
        )
    # One that has met a notice knows more of the site.
    return max((choice for choice, _ in level), key=lambda choice: len(choice.program.definition.dismiss))


async def choose(
    programs: Sequence[Program], sentence: str, look: Look, *, insist: bool = True
) -> Choice | None:
    """None if no program fits. Raises `Unclear`. With `insist`, its wording fits though the page does not."""
    exact = list(as_taught(programs, sentence))
    if not _wordings(programs):
        return None
    snapshot = await look()
    if found := best(exact, snapshot):
        return found
    # What is missing may still be on its way, or on another page. If not, the run says what it is.
    return reworded(programs, sentence, snapshot) or best(exact if insist else [], None)
