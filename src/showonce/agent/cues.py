"""Noticing that a planner puts a value of the instruction into the wrong field, or takes too much for it.

The word before a value and the word after it are its cues. In "posts about glue by ada", the examples show
"about" before keywords and "by" before authors. Of two cues that disagree, the one with fewer fields counts.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from showonce.agent.examples import Example, ungrouped
from showonce.agent.phrases import entry_in
from showonce.agent.prompts import quoted

Cues = Mapping[str, Sequence[str]]
"""For a cue such as "by _" or "_ bedrooms", the fields that its values went into. "_ on _" is inside one."""

# A word that stood beside a value less often says little about where it can stand.
_FEWEST_SIGHTINGS = 8


def _words(text: str) -> list[str]:
    return re.findall(r"\w+(?:[.@-]\w+)*", ungrouped(text))


def _places(value: str, instruction: str) -> Iterator[list[str]]:
    """The cues of each place at which the instruction has the value."""
    said, wanted = _words(instruction), _words(value)
    for at in range(len(said) if wanted else 0):
        if said[at : (end := at + len(wanted))] == wanted:
            before, after = said[max(at - 1, 0) : at], said[end : end + 1]
            yield [*(f"{word} _" for word in before), *(f"_ {word}" for word in after)]


def cues_of(endings: Iterable[Example]) -> dict[str, list[str]]:
    """`endings` are the last examples of their episodes."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    inside: defaultdict[str, set[str]] = defaultdict(set)
    for end in endings:
        entries = list(filter(None, map(entry_in, end.history)))
        in_values = {word for value, _ in entries for word in _words(value)}
        for value, field in entries:
            for word in words if len(words := _words(value)) > 1 else ():
                inside[f"_ {word} _"].add(field)
            places = list(_places(value, end.instruction))
            for cue in places[0] if len(places) == 1 else ():
                seen[cue][field] += cue.strip("_ ") not in in_values
    beside = {cue: set(fields) for cue, fields in seen.items() if fields.total() >= _FEWEST_SIGHTINGS}
    joins = {cue: fields for cue, fields in inside.items() if cue[:-2] in beside or cue[2:] in beside}
    return {cue: sorted(fields) for cue, fields in sorted((beside | joins).items())}


def objection(sentence: str, instruction: str, cues: Cues) -> str | None:
    """Why the instruction does not seem to mean this step's value for this step's field."""
    if (entry := entry_in(sentence)) is None:
        return None
    value, field = entry
    words = _words(value)
    for at, word in enumerate(words):
        if field in cues.get(f"_ {word} _", ()):
            continue
        if at > 0 and field in cues.get(f"_ {word}", ()):
            return f"{quoted(word)} has always begun the next part of an instruction"
        if at < len(words) - 1 and field in cues.get(f"{word} _", ()):
            return f"{quoted(word)} has always stood before such a value, and never in it"
    meant: Sequence[str] = [field]
    for place in _places(value, instruction):
        known = (cues[cue] for cue in place if cue in cues)
        meant = min(known, key=lambda fields: (len(fields), field not in fields), default=[field])
        if field in meant:
            break
    return None if field in meant else f"the instruction seems to mean {' or '.join(map(quoted, meant))}"
