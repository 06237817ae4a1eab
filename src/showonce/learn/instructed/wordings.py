"""The wordings of a way, and the names of the ways."""

import re
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from itertools import combinations, count

from showonce.learn.instructed.model import Demo
from showonce.meaning.sentences import is_proper_name
from showonce.program import steps as s
from showonce.program.instructions import Instruction, Kind
from showonce.program.template import Slot, slots
from showonce.values.text import fold

_PIECE = re.compile(r"\s*(?:\{\{|\}\}|\{(?:\\.|[^\\{}])*\}|\w+|[^\w\s])")
# Each further clause doubles the wordings.
_MOST_CLAUSES = 4


def _clauses(base: list[str], longer: list[str]) -> list[tuple[int, str]]:
    """What the longer wording adds, with where. Nothing if it also differs otherwise."""
    changes = [
        one for one in SequenceMatcher(None, base, longer, autojunk=False).get_opcodes() if one[0] != "equal"
    ]
    added = [(at, "".join(longer[start:end])) for _, at, _, start, end in changes]
    only_adds = all(one[0] == "insert" for one in changes) and all(slots(text) for _, text in added)
    return added if only_adds else []


def _with_clauses_combined(wordings: Sequence[str]) -> list[str]:
    """Clauses that were each shown to be optional may come in any combination."""
    base = _PIECE.findall(min(wordings, key=len))
    found = (clause for one in wordings for clause in _clauses(base, _PIECE.findall(one)))
    clauses = list(dict.fromkeys(found))[:_MOST_CLAUSES]
    combined = []
    for some in (some for size in range(1, len(clauses) + 1) for some in combinations(clauses, size)):
        pieces = [*base, ""]
        for at, text in reversed(some):
            pieces[at] = text + pieces[at]
        names = [slot.name for slot in slots("".join(pieces))]
        combined += ["".join(pieces)] * (len(set(names)) == len(names))
    return list(dict.fromkeys([*wordings, *combined]))


def _without_ending(demo: Demo) -> list[str]:
    """An option that is known by its beginning needs no ending."""
    says = demo.instruction().says
    pairs = [(move.sure["value"], move.sure["end"]) for move in demo.moves if "end" in move.sure]
    clauses = (f"({re.escape(str(Slot(a.name)))}.).*{re.escape(str(Slot(b.name)))}." for a, b in pairs)
    return [re.sub(clause, r"\1", says) for clause in clauses]


def wordings_of(way: Sequence[Demo]) -> list[Instruction]:
    shown = [demo.instruction() for demo in way]
    said = [*(one.says for one in shown), *(says for demo in way for says in _without_ending(demo))]
    kinds: dict[str, set[Kind]] = {}
    for one in shown:
        for name in one.parameters:
            kinds.setdefault(name, set()).add(one.kinds.get(name, "text"))
    agreed = {
        name: "list" if "list" in seen else seen.pop() if len(seen) == 1 else "text"
        for name, seen in kinds.items()
    }
    typed = [one for demo in way for one in demo.mentions() if one.kind == "text"]
    proper = {one.name for one in typed} - {
        one.name for one in typed if one.span.quoted or not is_proper_name(one.text)
    }
    return [
        Instruction.model_validate(
            {
                "says": says,
                "proper": [slot.name for slot in slots(says) if slot.name in proper],
                "kinds": {
                    slot.name: agreed[slot.name] for slot in slots(says) if agreed[slot.name] != "text"
                },
            }
        )
        for says in _with_clauses_combined(list(dict.fromkeys(said)))
    ]


def _words_of(way: Sequence[Demo], steps: Sequence[s.Step]) -> list[str]:
    """Those that are both said and clicked come first."""

    def words(text: str) -> list[str]:
        return re.findall(r"[^\W\d]{4,}", re.sub(r"\{.*?\}", "", fold(text)))

    clicked = words(
        " ".join(text for step in s.walk(steps) if isinstance(step, s.Click) for text in step.templates())
    )
    said = words(" ".join(demo.instruction().says for demo in way))
    return [*(word for word in said if word in clicked), *reversed(clicked), *said]


def action_names(
    ways: Sequence[tuple[Sequence[Demo], Sequence[s.Step]]], taken: Collection[str]
) -> list[str]:
    """For each way, a word of its own: one that it clicks, or else one of its sentences."""
    clicks = [_words_of(*way) for way in ways]
    names: list[str] = []
    for own in clicks:
        telling = (words for words in own if sum(words in other for other in clicks) == 1)
        numbered = (f"way {number}" for number in count(len(names) + 1))
        free = (name for source in (telling, numbered) for name in source if name not in (*names, *taken))
        names.append(next(free))
    return names
