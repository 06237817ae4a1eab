"""The programs that may be asked a question, each with its wording."""

from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

from showonce.api.programs import Program, Programs, gather
from showonce.errors import BadInput
from showonce.meaning.wording import Parameter, Wording
from showonce.meaning.wording.model import Role
from showonce.program import steps as s
from showonce.program.model import Program as Definition
from showonce.program.question import Kind
from showonce.program.template import slots

_ROLES: dict[Kind, Role] = {
    "order": "word",
    "total": "word",
    "field": "heading",
    "record": "name",
    "control": "option",
    "number": "number",
    "text": "text",
}
_WORDINGS: "WeakKeyDictionary[Program, tuple[Definition, Wording]]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Entry:
    program: Program
    wording: Wording


def repertoire(programs: Programs) -> tuple[list[Entry], list[str]]:
    """The macros among the programs, and a note on each file of a folder that could have been one."""
    notes: list[str] = []
    found = gather(programs, broken=lambda error: notes.append(f"Left out: {error}"))
    entries = []
    for program in found:
        definition = program.definition
        if definition.question and s.any_commit([*definition.before, *definition.steps, *definition.after]):
            notes.append(f"Left out: {program.path or 'a program'} saves something, which asking never does.")
        elif definition.question:
            entries.append(Entry(program, _wording(program)))
    if not entries:
        where = f"in {programs}" if isinstance(programs, str | Path) else "here"
        advice = "Teach one with: showonce teach URL --question QUESTION -o PROGRAM.yaml"
        raise BadInput(" ".join([f"There is no program {where} that answers a question.", *notes, advice]))
    return entries, notes


def _wording(program: Program) -> Wording:
    kept = _WORDINGS.get(program)
    if kept is None or kept[0] is not program.definition:
        kept = _WORDINGS[program] = program.definition, wording_of(program.definition)
    return kept[1]


def wording_of(definition: Definition) -> Wording:
    question, steps = definition.question, list(s.walk(definition.steps))
    assert question is not None
    rules = [step.rule for step in steps if isinstance(step, s.ForEach) and step.rule]
    picks = [step for step in steps if isinstance(step, s.Pick)]
    paths = [definition.target_of(pick).path for pick in picks if not pick.field]
    read = [name for path in paths if path for name in (path.column, path.label) if isinstance(name, str)]
    compared = [rule.by for rule in rules if rule.by]
    keys = [match.field for rule in rules for match in rule.where if match.test == "equals"]
    totals = [pick.total for pick in picks if pick.total]
    about = [name for name in compared or read if not slots(name)]
    return Wording(
        question.asks,
        {
            name: Parameter(_ROLES[one.kind], one.names(), one.example)
            for name, one in question.parameters.items()
        },
        things=[name for name in (*keys, *(read if compared else ())) if not slots(name)],
        about=about if len(about) == 1 else (),
        total=totals[0] if totals else None,
        acts=False,
    )
