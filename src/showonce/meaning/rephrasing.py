"""Reading an instruction that is not in a taught wording."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from showonce.meaning.aligning import alignments
from showonce.meaning.deeds import Job
from showonce.meaning.gist import gists
from showonce.meaning.outstanding import outstanding
from showonce.meaning.sentences import is_of_kind
from showonce.meaning.wording import Parameter, Wording, readings
from showonce.meaning.wording.model import Role
from showonce.program.instructions import Kind
from showonce.program.template import Slot

_ROLES: dict[Kind, Role] = {"name": "name", "number": "number", "ordinal": "number"}


class Rephrasing(NamedTuple):
    place: int
    """Which of the jobs."""
    values: dict[str, str]
    closeness: float


@lru_cache(maxsize=1024)
def _wording(says: str, kinds: tuple[tuple[str, Kind], ...]) -> Wording:
    return Wording(says, {name: Parameter(_ROLES.get(kind, "text")) for name, kind in kinds}, acts=True)


def by_gist(sentence: str, jobs: Sequence[Job], texts: Sequence[str] | None) -> list[Rephrasing]:
    """`texts` are those of the page, if it is to confirm the names."""
    return [Rephrasing(place, values, 0) for place, values in gists(sentence, jobs, texts)]


def by_alignment(sentence: str, jobs: Sequence[Job]) -> list[Rephrasing]:
    found = ((place, one) for place, job in enumerate(jobs) for one in alignments(sentence, job))
    return [Rephrasing(place, values, score) for place, (values, score) in found]


def _is_a_value(sentence: str, value: str, name: str, job: Job) -> bool:
    """No page checks what is only typed, so it must stand out, or stand where the wording has it."""
    kind = job.wording.kinds.get(name, "text")
    standing_out = [span.text for span in outstanding(sentence, ())]
    if kind != "text":
        is_the_verb = kind == "name" and sentence.startswith(value) and value not in standing_out
        return is_of_kind(value, kind) and not is_the_verb
    before = re.search(rf"(\w+)\W*{re.escape(str(Slot(name)))}", job.wording.says)
    in_place = before and re.search(rf"\b{before[1]}\W*{re.escape(value)}", sentence, re.IGNORECASE)
    return value in standing_out or bool(in_place and not any(one in value for one in standing_out))


def word_for_word(sentence: str, jobs: Sequence[Job]) -> list[Rephrasing]:
    """The readings in which every word is a value, a filler, or a synonym of one in the wording."""
    kinds = [{name: job.wording.kinds.get(name, "text") for name in job.wording.parameters} for job in jobs]
    wordings = [_wording(job.wording.says, tuple(own.items())) for job, own in zip(jobs, kinds, strict=True)]
    return [
        Rephrasing(reading.index, dict(reading.values), -round(reading.cost, 1))
        for reading in readings(sentence, wordings)
        if all(
            _is_a_value(sentence, value, name, jobs[reading.index]) for name, value in reading.values.items()
        )
    ]
