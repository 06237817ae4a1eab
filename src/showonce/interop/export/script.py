"""A whole script: its heading, the job, and the helpers that the job needs."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from showonce.errors import BadInput
from showonce.interop.export.code import INDENT, PAGE, ROW, Code, Inexpressible, block, call, literal
from showonce.interop.export.linking import link
from showonce.interop.export.steps import Writer
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.template import TODAY, slots
from showonce.runner.secrets import variable
from showonce.runner.traits import reads_values

_OPTIONS, _ROWS = Code("options"), Code("rows")
_CONVENTIONS = {"date": ("dates", "settle_dates"), "number": ("decimal", "settle_numbers")}
_CHOICES = {"dates": ["day first", "month first"], "decimal": ["point", "comma"]}


def _row_checks(program: Program) -> Iterator[Code]:
    """What parks a row before any page is touched."""
    columns = program.columns
    if columns.not_shown:
        yield call("park_if_filled", ROW, *columns.not_shown)
    yield from (call("park_unless", ROW, name, said) for name, said in columns.left_alone.items())
    arrays = dict.fromkeys(
        step.for_each_of for step in s.walk(program.steps) if isinstance(step, s.ForEachOf)
    )
    known = dict.fromkeys([*(slot.name for slot in program.slots()), *arrays, *columns.unused])
    for array in arrays:
        yield call(
            "park_if_other_keys", ROW, array, *(name for name in known if name.startswith(f"{array}."))
        )


def _opening(part: str, program: Program, writer: Writer) -> list[str]:
    if part == "steps":
        return [line for check in _row_checks(program) for line in check.lines(1)]
    first = getattr(program, part)[0]
    if part == "after" and isinstance(first, s.Aimed) and not slots(first.words + (first.section or "")):
        try:
            missing = writer.locate(first).call("count").after("if not ")
        except Inexpressible:
            return []
        return block(missing, call("go", PAGE, Code("session.home")).lines(2), 1)
    return []


def _settlements(program: Program) -> Iterator[tuple[str, Code]]:
    taught: dict[str, Mapping[str, str]] = {
        "dates": program.columns.dates,
        "decimal": program.columns.decimals,
    }
    uses = dict.fromkeys((how.kind, slot.name) for slot in program.slots() for how in slot.filters)
    for kind, name in uses:
        if kind in _CONVENTIONS and name != TODAY and name not in program.picks():
            option, settle = _CONVENTIONS[kind]
            usual = Code(f"options.{option}")
            usual = usual.then(" or ", literal(taught[option][name])) if name in taught[option] else usual
            yield option, call(settle, _ROWS, name, usual)


def _main(program: Program, parts: list[str], writer: Writer) -> Iterator[Code]:
    parser, columns = Code("parser"), program.needed_columns()
    settlements = list(_settlements(program)) if columns else []
    yield call("parser = command_line")
    if not program.start:
        yield parser.call("add_argument", "--start", required=True, metavar="URL", help="the first address")
    if columns:
        yield parser.call(
            "add_argument", "rows", type=Code("Path"), metavar="ROWS", help="a CSV, xlsx or JSON file"
        )
        yield parser.call(
            "add_argument", "--sheet", metavar="NAME", help="the worksheet, if there are several"
        )
    for option in dict(settlements):
        yield parser.call(
            "add_argument", f"--{option}", choices=_CHOICES[option], help="where no cell proves it"
        )
    if program.login:
        yield parser.call("add_argument", "--session", required=True, metavar="FILE", help="a kept sign-in")
    yield parser.call("parse_args").after("options = ")
    if program.secrets():
        yield call("require_secrets", *program.secrets())
    if columns:
        optional = [*program.columns.not_shown, *program.columns.left_alone]
        rows = Code("options.rows"), Code("COLUMNS")
        yield call("rows = read_rows", *rows, optional=optional or None, sheet=Code("options.sheet"))
    yield from (settlement for _, settlement in settlements)
    if program.dismiss:
        notices = [writer.locate(step).after("lambda page: ") for step in program.dismiss]
        yield literal(notices).after("session.notices = ")
    downloads = any(isinstance(step, s.Click) and step.download is not None for step in program.every_step())
    yield call(
        "run",
        _OPTIONS,
        Code("START" if program.start else "options.start"),
        Code("steps"),
        *[_ROWS] * bool(columns),
        picks=[*program.picks(), *["download"] * downloads] if reads_values(program) else None,
        hidden=sorted(program.secret_columns()) or None,
        **{part: Code(part) for part in parts if part != "steps"},
    )


def _job(program: Program) -> tuple[list[str], list[str]]:
    """The constants and functions that a maintainer edits, and the refusals."""
    writer = Writer(program)
    parts = [part for part in ("sign_in", "before", "steps", "after") if getattr(program, part)]
    # The kept sign-in stands in for the steps that led up to it.
    parts = [part for part in parts if part != "sign_in" or not program.login]
    constants = literal(program.start).after("START = ").lines() if program.start else []
    if columns := program.needed_columns():
        constants += literal(columns).after("COLUMNS = ").lines()
    pieces = [constants] if constants else []
    for part in parts:
        steps = getattr(program, part)
        if part != "steps" and any(isinstance(step, s.Pick) for step in s.walk(steps)):
            writer.refusals.append(f"`{part}`: a `pick` outside `steps`")
        body = _opening(part, program, writer) + writer.write(steps)
        if part == "sign_in":
            # Nothing is saved here, and the script tells a refusal by the fields that are still there.
            writer.unchecked = False
            body = [line for line in body if not line.startswith(f"{INDENT}read_back(")]
        pieces.append(block(Code(f"def {part}(page: Page, row: Row) -> None"), body, 0))
    try:
        main = [line for statement in _main(program, parts, writer) for line in statement.lines(1)]
        pieces.append(block(Code("def main() -> None"), main, 0))
    except Inexpressible as what:
        writer.refusals.append(f"`dismiss`: {what}")
    return ["\n".join(lines) for lines in pieces], writer.refusals


def _file_name(name: str) -> str:
    """It stands in the docstring, which nothing else from outside gets into."""
    return re.sub(r"[^\w.-]", "_", name)


def _together(definitions: list[str]) -> str:
    """Two empty lines around a function or a class, and none between constants."""
    text, was_code = "", True
    for definition in definitions:
        is_code = bool(re.search(r"^(def|class) |r\"\"\"$", definition, re.MULTILINE))
        text += ("\n\n\n" if is_code or was_code else "\n") + definition
        was_code = is_code
    return text.lstrip("\n")


def script_for(program: Program, *, source: str, name: str) -> str:
    """Raises `BadInput`, which names each step that a script cannot do."""
    if program.into:
        raise BadInput(
            f"{source} works on a {program.into.kind} (`into`) and opens no browser, so it has no Playwright "
            "script. Use showonce run."
        )
    job, refusals = _job(program)
    if refusals:
        listed = "".join(f"\n  {refusal}" for refusal in dict.fromkeys(refusals))
        raise BadInput(
            f"{source} was not exported, because a script cannot do:{listed}\n"
            "Use showonce run, or take that out of a copy of the program."
        )
    linked = link("\n\n".join([*job, "exit_on_bad_input(main)"]))
    template = Path(__file__).with_name("script.py.jinja").read_text(encoding="utf-8")
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    return environment.from_string(template).render(
        source=_file_name(source),
        name=_file_name(name),
        rows=bool(program.needed_columns()),
        saves=s.any_commit([*program.before, *program.steps, *program.after]),
        loops=any(isinstance(step, s.ForEach) for step in program.every_step()),
        starts=bool(program.start),
        login=bool(program.login),
        secrets=[variable(one) for one in program.secrets()],
        libraries=sorted(linked.libraries, key=lambda library: library != "playwright"),
        imports=linked.imports,
        job="\n\n\n".join(job),
        helpers=_together(linked.definitions),
    )
