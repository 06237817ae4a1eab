"""The programs that may be asked a question, each with its wording."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from weakref import WeakKeyDictionary

from showonce.api.programs import Program, load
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


def repertoire(
    programs: Program | str | Path | Iterable[Program | str | Path],
) -> tuple[list[Entry], list[str]]:
    """The macros among the programs, and a note on each file of a folder that could have been one."""
    given = [programs] if isinstance(programs, Program | str | Path) else list(programs)
    found, notes = list[Program](), []
    for one in given:
        if isinstance(one, Program):
            found.append(one)
        elif (path := Path(one).expanduser()).is_dir():
            for file in sorted(file for file in path.iterdir() if file.suffix.lower() in (".yaml", ".yml")):
                try:
                    found.append(_load(file))
                except BadInput as error:
                    notes.append(f"Left out: {error}")
        else:
            found.append(_load(path))
    entries = []
    for program in dict.fromkeys(found):
        definition = program.definition
        if definition.question and s.any_commit([*definition.before, *definition.steps, *definition.after]):
            notes.append(f"Left out: {program.path or 'a program'} saves something, which asking never does.")
        elif definition.question:
            entries.append(Entry(program, _wording(program)))
    if not entries:
        where = f"in {given[0]}" if len(given) == 1 and not isinstance(given[0], Program) else "here"
        advice = "Teach one with: showonce teach URL --question QUESTION -o PROGRAM.yaml"
        raise BadInput(" ".join([f"There is no program {where} that answers a question.", *notes, advice]))
    return entries, notes


def _load(path: Path) -> Program:
    try:
        found = path.stat()
    except OSError:
        return load(path)
    return _load_version(path, (found.st_dev, found.st_ino, found.st_ctime_ns, found.st_size))


@lru_cache(maxsize=256)
def _load_version(path: Path, version: tuple[int, ...]) -> Program:
    """Reading YAML takes longer than answering, so a file is read again only when it has changed."""
    return load(path)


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
